"""The columns of a games file, and how a cell of each is read. An empty cell never gets here."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import date, datetime, timedelta
from decimal import Decimal
from typing import Any, NamedTuple, TypeVar
from zoneinfo import ZoneInfo

from clubsite.club.models.named import KEY_LENGTH
from clubsite.club.rules.messages import Message, Refusal
from clubsite.club.rules.names import NAME_LENGTH, name_key, tidy_name
from clubsite.club.rules.numbers import parse_decimal
from clubsite.club.spreadsheets.grid import Cell, cell_text
from tournaments.files.csv_text import from_text
from tournaments.models.game import NUMBER_LIMIT
from tournaments.rules.presets import AMOUNT_LIMIT, PLACES
from tournaments.rules.protocol import BEST_MOVE_SEATS, REMOVAL_FOULS, SEATS, Role, Winner

T = TypeVar("T")

_TIME = r"(?:[ T]\d\d?:\d\d(?::\d\d(?:\.\d+)?)?)?"
_DATES = (
    re.compile(r"(?P<year>\d{4})[-./](?P<month>\d\d?)[-./](?P<day>\d\d?)" + _TIME),
    re.compile(r"(?P<day>\d\d?)\.(?P<month>\d\d?)\.(?P<year>\d{4})" + _TIME),
)
_SCIENTIFIC = re.compile(r"[+-]?[0-9]([.,][0-9]{1,20})?[Ee](-[0-9]{1,2}|\+?0{1,2})")
_SPREADSHEET_ERROR = re.compile(
    r"#(N/A|Н/Д|NAME\?|ИМЯ\?|(VALUE|REF|DIV/0|NUM|ERROR|ЗНАЧ|ССЫЛКА|ДЕЛ/0|ЧИСЛО)!)"
)


def _date(text: str) -> date:
    for pattern in _DATES:
        if match := pattern.fullmatch(text):
            with suppress(ValueError):
                return date(int(match["year"]), int(match["month"]), int(match["day"]))
    raise Refusal(Message("“%(text)s” is not a date such as 2025-03-08 or 08.03.2025.", text=text[:40]))


def _name(text: str) -> str:
    name = tidy_name(from_text(text))
    if _SPREADSHEET_ERROR.fullmatch(text):
        raise Refusal(Message("“%(text)s” is a spreadsheet's error, not a name.", text=text))
    if len(name) > NAME_LENGTH or len(name_key(name)) > KEY_LENGTH:
        raise Refusal(Message("A name has at most %(limit)s characters.", limit=NAME_LENGTH))
    return name if name_key(name) else ""


def whole(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        with suppress(Refusal):
            number = parse_decimal(text)
            # “1,000” is a thousand to some spreadsheets, and one to others.
            if least <= number <= most and number == int(number) and number.as_tuple().exponent != -3:
                return int(number)
        message = Message(
            "“%(text)s” is not a whole number from %(least)s to %(most)s.",
            text=text[:40],
            least=least,
            most=most,
        )
        raise Refusal(message)

    return read


_seat = whole(SEATS[0], SEATS[-1])


def _seats(text: str) -> frozenset[int]:
    return frozenset(map(_seat, filter(None, re.split(r"[\s,;]+", text))))


def _points(text: str) -> Decimal:
    amount = Decimal(text.replace(",", ".")) if _SCIENTIFIC.fullmatch(text) else parse_decimal(text)
    kept = round(amount, PLACES)
    # A spreadsheet may save 0.1 + 0.2 as 0.30000000000000004.
    if abs(kept) >= AMOUNT_LIMIT or abs(amount - kept) > Decimal("1e-9"):
        raise Refusal(Message("The number must be from 0 to 999, with at most four decimal places."))
    return kept


def _one_of(words: Mapping[T, str]) -> Callable[[str], T]:
    """Reads any of each value's words. Messages offer the first."""
    meaning = {word: value for value, spellings in words.items() for word in spellings.split(", ")}
    known = ", ".join(spellings.split(", ")[0] for spellings in words.values())

    def read(text: str) -> T:
        if (word := name_key(text)) not in meaning:
            raise Refusal(Message("“%(text)s” is none of: %(known)s.", text=text[:40], known=known))
        return meaning[word]

    return read


_flag = _one_of({True: "1, 1.0, 1,0, true, yes, да, истина", False: "0, 0.0, 0,0, false, no, нет, ложь"})
_role = _one_of(
    {
        Role.CIVILIAN: "civilian, мирный, мирный житель",
        Role.SHERIFF: "sheriff, шериф",
        Role.MAFIA: "mafia, мафия",
        Role.DON: "don, дон",
    }
)
_winner = _one_of(
    {
        Winner.RED: "red, красные, мирные, город",
        Winner.BLACK: "black, черные, мафия",
        Winner.DRAW: "draw, ничья",
    }
)


class Column(NamedTuple):
    read: Callable[[str], Any]
    russian: tuple[str, ...]


#: In the order in which they are exported.
COLUMNS = {
    "date": Column(_date, ("дата",)),
    "season": Column(_name, ("сезон",)),
    "rated": Column(_flag, ("рейтинговая",)),
    "stage": Column(_name, ("этап",)),
    "round": Column(whole(1, NUMBER_LIMIT), ("тур", "игра")),
    "table": Column(whole(1, NUMBER_LIMIT), ("стол",)),
    "seat": Column(_seat, ("место",)),
    "player": Column(_name, ("игрок", "ник")),
    "team": Column(_name, ("команда",)),
    "judge": Column(_name, ("судья", "ведущий")),
    "role": Column(_role, ("роль",)),
    "winner": Column(_winner, ("победа", "победитель")),
    "first_killed": Column(_flag, ("пу",)),
    "best_move": Column(_seats, ("лх",)),
    "best_move_blacks": Column(whole(0, BEST_MOVE_SEATS), ("черных в лх",)),
    "bonus": Column(_points, ("доп",)),
    "penalty": Column(_points, ("штраф",)),
    "auto_bonus": Column(_flag, ("автодоп",)),
    "fouls": Column(whole(0, REMOVAL_FOULS), ("фолы",)),
    "removed": Column(_flag, ("удаление",)),
    "forfeit": Column(_flag, ("ппк",)),
    "best_move_void": Column(_flag, ("лх не засчитан",)),
}
REQUIRED = ("round", "seat", "player", "role", "winner")


def _letters(heading: str) -> str:
    return "".join(filter(str.isalnum, name_key(heading[:100])))


_HEADINGS = {_letters(word): name for name, column in COLUMNS.items() for word in (name, *column.russian)}


def column_named(heading: str) -> str | None:
    return _HEADINGS.get(_letters(heading))


def read_cell(meaning: str, cell: Cell, zone: ZoneInfo | None = None, epoch: date = date(1899, 12, 30)) -> Any:
    """The value of a cell that is not empty, under a key of `COLUMNS`. Raises `Refusal`."""
    return COLUMNS[meaning].read(cell_text(cell))
