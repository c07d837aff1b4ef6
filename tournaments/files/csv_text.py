"""CSV as spreadsheets write and open it."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence

from clubsite.club.rules.messages import Message, Refusal
from tournaments.files.records import at, place_in

DELIMITERS = ",;\t|"
#: How far down a header is looked for.
TITLE_ROWS = 30
# Apostrophes that a name really starts with are escaped too, so that reading can undo it exactly.
_FORMULA = re.compile(r"'*[=+\-@]")


def as_text(name: str) -> str:
    """A user's text as a cell that no spreadsheet runs as a formula."""
    return f"'{name}" if _FORMULA.match(name) else name


def from_text(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def write_csv(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def read_csv(text: str, source: str, headings_in: Callable[[Sequence[str]], int]) -> list[list[str]]:
    """The rows, split by whichever delimiter brings out the most headings."""
    top = [line[:2000] for line in text[:100_000].splitlines()[:TITLE_ROWS]]

    def headings(delimiter: str) -> int:
        return max((headings_in(line.replace('"', "").split(delimiter)) for line in top), default=0)

    lines = io.StringIO(text, newline="")
    rows: list[list[str]] = []
    try:
        for row in csv.reader(
            lines, delimiter=max(DELIMITERS, key=headings), skipinitialspace=True, strict=True
        ):
            rows.append(row)
    except csv.Error:
        problem = Message("A quotation mark is out of place, or a cell is far too long.")
        raise Refusal(at(place_in(source, len(rows) + 1), problem)) from None
    return rows
