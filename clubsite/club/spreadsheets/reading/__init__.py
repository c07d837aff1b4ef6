"""Grids from CSV, XLSX and pasted cells."""

import csv
import io

from clubsite.club.spreadsheets.grid import Grid
from clubsite.club.text_files import decode


def grids_in(name: str, data: bytes) -> list[Grid]:
    text = decode(data)
    delimiter = max(",;\t", key=text.count)
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)
    return [Grid(name, "", [[cell.strip() or None for cell in row] for row in rows], delimiter=delimiter)]
