"""Reading a ready seating out of a chat message or a spreadsheet's cells."""

import csv
import re
from collections import Counter, defaultdict
from collections.abc import Mapping

from clubsite.club.rules.messages import Message, Refusal
from clubsite.club.rules.names import name_key, similar_names, tidy_name
from tournaments.rules.seating.request import TABLE_SIZE

#: As name keys, in which “№” is “no”.
_WORDS = {
    "round": "round|game|тур|раунд|игра|гра",
    "table": "table|стол|стіл",
    "seat": "seat|slot|место|місце|слот|бокс|номер|no|#",
    "player": "player|name|nickname|игрок|ник|никнейм|имя|гравець|нік|нікнейм|ім'я",
}
_LEADING = {
    kind: re.compile(
        rf"(?:(?:{words})\s*(?:no|#)?\s*(\d{{1,3}})|(\d{{1,3}})(?:-?[йя])?\s+(?:{words}))\b[\s.,/|–—-]*"
    )
    for kind, words in _WORDS.items()
    if kind in ("round", "table")
}
_NUMBER = re.compile(r"(\d{1,3})(?:[.,]0+|[.)])?")
_NUMBERED = re.compile(r"[№#]?(\d{1,3})(?:\s*[.):–—-]\s*|\s+)(.+)")
_JUDGE = re.compile(r"\(?(?:судья|суддя|судит|веду[щч]\w+|judge)\b")
_RESTING = re.compile(r"(?:отдыха\w+|відпочива\w+|пропуска\w+|resting|byes?)\b")
_MOST_PROBLEMS = 8


def read_seating(text: str, roster: Mapping[str, int]) -> dict[tuple[int, int], list[int]]:
    """Each round and table's players in seat order. `roster` gives a player's id by name."""
    reader = _Reader(roster)
    lines = text.splitlines()
    delimiter = max("\t;,", key=lambda mark: sum(mark in line and not reader.is_name(line) for line in lines))
    for reader.line, line in enumerate(lines, 1):
        whole = delimiter != "\t" and reader.is_name(line)
        cells = [line] if whole else _cells(line, delimiter)
        reader.read([tidy_name(cell) for cell in cells])
    tables = {} if reader.problems else reader.tables()
    if reader.problems:
        raise Refusal(*reader.problems[:_MOST_PROBLEMS])
    return tables


def _cells(line: str, delimiter: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error:  # A cell too long for the csv module.
        return line.split(delimiter)


def _number(cell: str) -> int | None:
    return int(found[1]) if (found := _NUMBER.fullmatch(cell)) else None


def _column_kind(cell: str) -> str | None:
    return next((kind for kind, words in _WORDS.items() if re.fullmatch(words, name_key(cell))), None)


class _Reader:
    def __init__(self, roster: Mapping[str, int]) -> None:
        self.names = {player: name for name, player in roster.items()}
        self.known = {name_key(name): player for name, player in roster.items()}
        self.line = 0
        self.problems: list[Message] = []
        self.unknown: set[str] = set()
        self.seats: dict[tuple[int, int], list[tuple[int | None, int]]] = defaultdict(list)
        #: From a header such as `round, table, seat, player`.
        self.columns: dict[str, int] = {}
        #: The headings in force, for rounds and for tables: the number that starts at each column.
        self.headings: dict[str, dict[int, int]] = {}
        self.resting = False

    def is_name(self, text: str) -> bool:
        return name_key(self._unnumbered(tidy_name(text))[1]) in self.known

    def _unnumbered(self, cell: str) -> tuple[int | None, str]:
        found = None if name_key(cell) in self.known else _NUMBERED.fullmatch(cell)
        return (int(found[1]), found[2]) if found else (None, cell)

    def read(self, cells: list[str]) -> None:
        kinds = {kind: at for at, cell in reversed(list(enumerate(cells))) if (kind := _column_kind(cell))}
        if not any(cells):
            return
        if kinds.keys() >= {"round", "table"} or kinds.keys() >= {"round", "player"}:
            self.columns = kinds
        elif self.columns:
            self._read_record(cells, self.columns)
        elif not self.headings and len(cells) > 3 and all(map(_number, cells[:2])):
            one_seat = {"seat": 2, "player": 3} if sum(map(bool, cells)) < TABLE_SIZE else {}
            self._read_record(cells, {"round": 0, "table": 1, **one_seat})
        else:
            self._read_block(self._without_headings(cells))

    def _read_record(self, cells: list[str], columns: dict[str, int]) -> None:
        """A row that names its round and table, and then one player or all ten."""
        values = {kind: cells[at] if at < len(cells) else "" for kind, at in columns.items()}
        # Merged cells leave a round or a table empty below its first row.
        above = next(reversed(self.seats), (0, 0))
        number = _number(values["round"]) if values["round"] else above[0]
        table = _number(values.get("table", "1")) if values.get("table", "1") else above[1]
        names = [values["player"]] if "player" in values else cells[max(columns.values()) + 1 :]
        if not (number and table):
            if any(map(self.is_name, names)):
                self.problems.append(
                    Message("Line %(line)s: the round and the table must be numbers from 1.", line=self.line)
                )
            return
        for name in filter(None, names):
            self._seat((number, table), _number(values.get("seat", "")), name)

    def _without_headings(self, cells: list[str]) -> list[str]:
        found: dict[str, dict[int, int]] = defaultdict(dict)
        rest = []
        for at, cell in enumerate(cells):
            text = key = name_key(cell).strip("*_=# ") if not self.is_name(cell) else ""
            for kind in ("round", "table", "round"):
                if heading := _LEADING[kind].match(text):
                    found[kind][at], text = int(heading[1] or heading[2]), text[heading.end() :]
            rest.append(cell if text == key else text.lstrip(": "))
        if found:
            self.headings |= found
            self.resting = False
        return rest

    def _read_block(self, cells: list[str]) -> None:
        """Names under headings. What comes before the first heading and names nobody is a title."""
        seat = None
        for at, cell in enumerate(cells):
            key = name_key(cell)
            if not self.is_name(cell):
                self.resting = self.resting or bool(_RESTING.match(key))
                if _JUDGE.match(key):
                    return
                seat = _number(cell) or seat
                is_label = _number(cell) is not None or _column_kind(cell) or not any(map(str.isalnum, key))
                if is_label or not self.headings:
                    continue
            if not self.resting:
                own, name = self._unnumbered(cell) if self.is_name(cell) else (None, cell)
                self._seat((self._under("round", at), self._under("table", at)), own or seat, name)

    def _under(self, kind: str, column: int) -> int:
        headings = self.headings.get(kind, {0: 1})
        return headings[max((at for at in headings if at <= column), default=min(headings))]

    def _seat(self, place: tuple[int, int], seat: int | None, name: str) -> None:
        key = name_key(name)
        if player := self.known.get(key):
            self.seats[place].append((seat, player))
        elif key not in self.unknown and len(self.unknown) < _MOST_PROBLEMS:
            self.unknown.add(key)
            self.problems.append(
                Message("Line %(line)s: “%(name)s” is not on the roster.", line=self.line, name=name[:60])
            )
            known = self.names.values()
            if alike := similar_names(name, known) or similar_names(self._unnumbered(name)[1], known):
                self.problems.append(Message("The roster has: %(names)s.", names=", ".join(alike)))

    def tables(self) -> dict[tuple[int, int], list[int]]:
        if not self.seats:
            self.problems.append(Message("No players were found. See the examples below."))
        tables = {place: self._in_order(place, seats) for place, seats in sorted(self.seats.items())}
        used = {table for _round, table in tables}
        if missing := set(range(1, max(used, default=0))) - used:
            self.problems.append(Message("Nobody sits at table %(table)s.", table=min(missing)))
        sittings = Counter((number, player) for (number, _), players in tables.items() for player in players)
        self.problems += [
            Message("%(name)s sits twice in round %(round)s.", name=self.names[player], round=number)
            for (number, player), count in sittings.items()
            if count > 1
        ]
        return tables

    def _in_order(self, place: tuple[int, int], seats: list[tuple[int | None, int]]) -> list[int]:
        where = {"round": place[0], "table": place[1]}
        numbers = [seat for seat, _player in seats if seat]
        if 0 in place:
            self.problems.append(Message("Rounds and tables are counted from 1."))
        elif len(seats) != TABLE_SIZE:
            self.problems.append(
                Message(
                    "Round %(round)s, table %(table)s: players found: %(count)s, not 10.",
                    count=len(seats),
                    **where,
                )
            )
        elif len(set(numbers)) == TABLE_SIZE:
            seats = sorted(seats)
        elif len(numbers) == TABLE_SIZE and len(set(numbers)) > 1:
            self.problems.append(Message("Round %(round)s, table %(table)s: a seat number repeats.", **where))
        return [player for _seat, player in seats]
