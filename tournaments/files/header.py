"""Finding the header of a sheet with a row for each seat."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from clubsite.club.rules.messages import Message
from clubsite.club.spreadsheets.grid import Cell, Grid, cell_text
from tournaments.files.cells import COLUMNS, REQUIRED, column_hinted, column_named
from tournaments.files.records import Layout, LayoutColumn

#: How many filled rows a header is looked for in.
TITLE_ROWS = 50
_MOST_COLUMNS = 500
_SAMPLES = 3


def headings_in(cells: Sequence[Cell]) -> dict[int, str]:
    texts = {index: cell for index, cell in enumerate(cells[:_MOST_COLUMNS]) if isinstance(cell, str)}
    named = {index: name for index, text in texts.items() if (name := column_named(text))}
    for index, text in texts.items():
        if (name := column_hinted(text)) and name not in named.values():
            named[index] = name
    return named


@dataclass
class Header:
    grid: Grid
    row: int
    #: The meaning of each column that has one.
    columns: dict[int, str]

    @classmethod
    def of(cls, grid: Grid, corrections: Mapping[int, str] | None = None) -> "Header":
        top = list(islice((index for index, cells in enumerate(grid.rows) if any(cells)), TITLE_ROWS))
        if not top:
            return cls(grid, 0, {})

        def likeness(index: int) -> tuple[int, int]:
            cells = grid.rows[index]
            return len(set(headings_in(cells).values())), len(set(cells) - {None})

        row = max(top, key=likeness)
        cells = grid.rows[row]
        columns = {
            index: name
            for index, name in headings_in(cells).items()
            if not (index and (row, index) in grid.filled and cells[index] == cells[index - 1])
        }
        given = {index: name for index, name in (corrections or {}).items() if index >= 0}
        # A meaning that the organiser gives to one column is taken from the others.
        columns = {index: name for index, name in columns.items() if name not in given.values()} | given
        return cls(grid, row, {index: name for index, name in sorted(columns.items()) if name in COLUMNS})

    @property
    def missing(self) -> list[str]:
        return [name for name in REQUIRED if name not in self.columns.values()]

    @property
    def problem(self) -> Message | None:
        if self.missing:
            return Message("The header lacks columns: %(names)s.", names=", ".join(self.missing))
        if repeated := [name for name, times in Counter(self.columns.values()).items() if times > 1]:
            return Message("The header repeats columns: %(names)s.", names=", ".join(repeated))
        return None

    def layout(self) -> Layout:
        """Every column that has a heading or a value."""
        rows = self.grid.rows
        headings = dict(enumerate(rows[self.row])) if rows else {}
        samples: list[list[Cell]] = [[] for _ in range(min(max(map(len, rows), default=0), _MOST_COLUMNS))]
        for cells in islice(rows, self.row + 1, None):
            for found, cell in zip(samples, cells, strict=False):
                if cell is not None and len(found) < _SAMPLES and cell not in found:
                    found.append(cell)
        columns = [
            LayoutColumn(
                index,
                cell_text(headings.get(index))[:60],
                tuple(cell_text(cell)[:60] for cell in found),
                self.columns.get(index, ""),
            )
            for index, found in enumerate(samples)
            if found or headings.get(index)
        ]
        return Layout(self.grid.sheet_name, "rows", columns)
