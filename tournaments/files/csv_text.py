"""CSV as spreadsheets write and open it."""

import csv
import io
from collections.abc import Iterable

from clubsite.club.spreadsheets.writing.as_csv import FORMULA


def from_text(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell


def write_csv(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()
