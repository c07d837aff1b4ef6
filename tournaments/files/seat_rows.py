"""The reader of a games file: a header, then one row per seat."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import Any

from clubsite.club.rules.messages import Message, Refusal
from clubsite.club.rules.names import name_key
from clubsite.club.text_files import read_text
from tournaments.files.cells import COLUMNS, REQUIRED, column_named
from tournaments.files.csv_text import TITLE_ROWS, read_csv
from tournaments.files.records import GameKey, GameRecord, Reading, SeatRecord, at, place_in
from tournaments.models import MAIN_STAGE
from tournaments.rules.presets import AMOUNT_LIMIT

_OF_THE_SEAT = ("player", "team", "role", "auto_bonus", "fouls", "removed", "forfeit")
#: These may stand on any or all of a game's rows, but must agree.
_OF_THE_GAME = ("stage", "season", "judge", "rated", "winner")


@dataclass
class _Row:
    number: int
    #: Of the cells that are not empty, by column.
    values: dict[str, Any] = field(default_factory=dict)
    problems: dict[str, Message] = field(default_factory=dict)

    @property
    def game(self) -> GameKey | None:
        if self.problems.keys() & set(GameKey._fields):
            return None
        cell = self.values.get
        return GameKey(cell("date"), name_key(cell("stage", MAIN_STAGE)), cell("round", 0), cell("table", 1))


def read_games_file(path: Path) -> Reading:
    return read_seat_rows(read_csv(read_text(path), str(path), _headings_in), str(path))


def read_seat_rows(table: Sequence[Sequence[str]], source: str) -> Reading:
    """The games in a table of cells, in the order of their first rows."""
    top = table[:TITLE_ROWS] or [[]]
    start = max(range(len(top)), key=lambda index: _headings_in(top[index]))
    header = top[start]
    columns = _columns(header, source)
    reading = Reading()
    for index, heading in enumerate(header):
        if index not in columns and any(
            "".join(cells[index : index + 1]).strip() for cells in table[start + 1 :]
        ):
            unknown = Message(
                "The column “%(name)s” is unknown, and was left out.", name=heading.strip()[:40]
            )
            reading.warnings.append(at(source, unknown))

    games: dict[GameKey, list[_Row]] = defaultdict(list)
    for row in _rows(table, start, columns):
        if key := row.game:
            games[key].append(row)
        else:
            reading.unreadable.append(_problems([row], source))
    for key, rows in games.items():
        record = _record(key, rows, source)
        if problems := _problems(rows, source):
            reading.unreadable.append(problems)
        else:
            reading.games.append(record)
    if not reading.games and not reading.unreadable:
        raise Refusal(at(source, Message("There are no games under the header.")))
    return reading


def _headings_in(cells: Sequence[str]) -> int:
    return len(set(map(column_named, cells)) - {None})


def _columns(header: Sequence[str], source: str) -> dict[int, str]:
    columns = {index: name for index, cell in enumerate(header) if (name := column_named(cell))}
    times = Counter(columns.values())
    if missing := [name for name in REQUIRED if name not in times]:
        raise Refusal(at(source, Message("The header lacks columns: %(names)s.", names=", ".join(missing))))
    if repeated := [name for name in times if times[name] > 1]:
        raise Refusal(
            at(source, Message("The header repeats columns: %(names)s.", names=", ".join(repeated)))
        )
    return columns


def _rows(table: Sequence[Sequence[str]], start: int, columns: dict[int, str]) -> Iterator[_Row]:
    header = table[start]
    width = max(len(header), Counter(map(len, table[start:])).most_common(1)[0][0])
    # A file repeats a few values many times.
    readers = [(index, name, cache(COLUMNS[name].read)) for index, name in columns.items()]
    for number, cells in enumerate(table[start + 1 :], start + 2):
        if cells == header:
            continue
        row = _Row(number)
        for index, name, read in readers:
            if index < len(cells) and (text := cells[index].strip()):
                try:
                    row.values[name] = read(text)
                except Refusal as refusal:
                    row.problems[name] = refusal.messages[0]
        if not row.values and not row.problems:
            continue
        # Even an empty surplus cell may mean that an unquoted “0,3” has shifted its neighbours.
        if len(cells) > width or "".join(cells[len(header) :]).strip():
            row.problems[""] = Message(
                "The row has more cells than the header. Put “0,3” in quotation marks."
            )
        for name in ("round", "seat"):
            if name not in row.values:
                row.problems.setdefault(name, Message("The cell is empty."))
        yield row


def _problems(rows: Sequence[_Row], source: str) -> list[Message]:
    return [
        at(place_in(source, row.number, column), problem)
        for row in rows
        for column, problem in row.problems.items()
    ]


def _record(key: GameKey, rows: Sequence[_Row], source: str) -> GameRecord:
    """The game. What is wrong with it is noted on its rows."""
    shared = {name: value for name in _OF_THE_GAME if (value := _agreed(rows, name)) is not None}
    seats = sorted(map(_seat, rows), key=lambda seat: seat.number)
    return GameRecord(
        tuple(seats), key.round, key.table, date=key.date, source=source, **shared, **_first_night(rows)
    )


def _agreed(rows: Sequence[_Row], column: str) -> Any:
    given = [row for row in rows if row.values.get(column, "") != ""]
    if not given:
        return None
    value = given[0].values[column]
    for row in given:
        other = row.values[column]
        if other != value and name_key(str(other)) != name_key(str(value)):
            row.problems[column] = Message(
                "Row %(row)s of the same game says otherwise.", row=given[0].number
            )
            break
    return value


def _seat(row: _Row) -> SeatRecord:
    values, zero = row.values, Decimal(0)
    bonus = values.get("bonus", zero)
    penalty = abs(values.get("penalty", zero)) + max(-bonus, zero)
    if penalty >= AMOUNT_LIMIT:
        row.problems["penalty"] = Message(
            "The number must be from 0 to 999, with at most four decimal places."
        )
    own = {name: values[name] for name in _OF_THE_SEAT if name in values}
    return SeatRecord(values.get("seat", 0), bonus=max(zero, bonus), penalty=penalty, row=row.number, **own)


def _first_night(rows: Sequence[_Row]) -> dict[str, Any]:
    marked = [row for row in rows if row.values.get("first_killed")]
    killed, others = next(iter(marked), None), marked[1:]
    for row in rows:
        if killed and row in others:
            row.problems["first_killed"] = Message(
                "Only one player is killed first, and row %(row)s already has one.", row=killed.number
            )
        elif row is not killed and "first_killed" not in row.problems:
            for column in ("best_move", "best_move_blacks"):
                if row.values.get(column):
                    row.problems[column] = Message("A best move belongs on the row of the first killed.")
    values = killed.values if killed else {}
    return {
        "first_killed": values.get("seat"),
        "best_move": values.get("best_move", frozenset()),
        "best_move_blacks": values.get("best_move_blacks"),
        "best_move_void": any(row.values.get("best_move_void") for row in rows),
    }
