"""What can happen in a deal, and its form in a pulya file. Whether it is possible is for `checks`."""

import re
from collections.abc import Callable
from dataclasses import MISSING, dataclass, fields
from fractions import Fraction
from functools import partial
from typing import Any, ClassVar

from clubsite.club.rules.messages import Message
from preferans.rules import values
from preferans.rules.sheet import Cell

TRICKS = 10
LEVELS = (6, 7, 8, 9, 10)
WHIST, HALF, PASS = "whist", "half", "pass"

#: One call for each seat; None for the declarer and for a dealer who keeps out.
Calls = tuple[str | None, ...]

_CELL = re.compile(r"(pool|mountain)\.([0-9])|(whists)\.([0-9])\.([0-9])")


@dataclass(frozen=True, kw_only=True)
class _AnyDeal:
    #: Matters to the score only with four players.
    dealer: int | None = None
    #: The pool target when this was played, if the game's has changed since.
    target: int | None = None


@dataclass(frozen=True)
class Contract(_AnyDeal):
    kind: ClassVar[str] = "contract"
    declarer: int
    level: int
    calls: Calls
    #: None when the deal was not played.
    tricks: tuple[int, ...] | None = None
    talon_tricks: int = 0

    @property
    def undertricks(self) -> int:
        return max(0, self.level - self.tricks[self.declarer]) if self.tricks else 0

    @property
    def is_made(self) -> bool:
        return not self.undertricks


@dataclass(frozen=True)
class Misere(_AnyDeal):
    kind: ClassVar[str] = "misere"
    declarer: int
    taken: int

    @property
    def is_made(self) -> bool:
        return not self.taken


@dataclass(frozen=True)
class Concession(_AnyDeal):
    kind: ClassVar[str] = "concession"
    is_made: ClassVar[bool] = False
    declarer: int
    level: int


@dataclass(frozen=True)
class AllPass(_AnyDeal):
    kind: ClassVar[str] = "allpass"
    tricks: tuple[int, ...]


@dataclass(frozen=True)
class Manual(_AnyDeal):
    kind: ClassVar[str] = "manual"
    cell: Cell
    amount: Fraction
    reason: str


Deal = Contract | Misere | Concession | AllPass | Manual
KINDS: dict[str, type[Deal]] = {
    Contract.kind: Contract,
    Misere.kind: Misere,
    Concession.kind: Concession,
    AllPass.kind: AllPass,
    Manual.kind: Manual,
}


def read_deal(value: object, place: str, count: int) -> Deal:
    """A deal at a table of `count`, from parsed JSON. `place` is what refusals call it."""
    readers = _readers(count)
    given = values.read_object(value, place, ("kind", *readers))
    values.require(given, place, "kind")
    kind = KINDS[values.read_choice(given["kind"], f"{place}.kind", KINDS)]
    values.read_object(given, place, ("kind", *(field.name for field in fields(kind))))
    values.require(given, place, *(field.name for field in fields(kind) if field.default is MISSING))
    return kind(**{key: readers[key](item, f"{place}.{key}") for key, item in given.items() if key != "kind"})


def deal_as_json(deal: Deal) -> dict[str, object]:
    document: dict[str, object] = {"kind": deal.kind}
    for field in fields(deal):
        if (value := getattr(deal, field.name)) != field.default:
            document[field.name] = str(value) if isinstance(value, Cell) else values.as_json(value)
    return document


def _readers(count: int) -> dict[str, Callable[[object, str], Any]]:
    seat = partial(_read_between, least=0, most=count - 1)
    return {
        "dealer": seat,
        "declarer": seat,
        "level": partial(_read_between, least=min(LEVELS), most=max(LEVELS)),
        "calls": partial(_read_calls, count=count),
        "tricks": partial(_read_tricks, count=count),
        "talon_tricks": partial(_read_between, least=0, most=3),
        "taken": partial(_read_between, least=0, most=TRICKS),
        "cell": partial(_read_cell, count=count),
        "amount": values.read_number,
        "reason": _read_reason,
        "target": partial(values.read_whole, least=1),
    }


def _read_between(value: object, place: str, least: int, most: int) -> int:
    number = values.read_number(value, place)
    if number.denominator != 1 or not least <= number <= most:
        problem = Message(
            "A whole number from %(least)s to %(most)s is needed, not “%(value)s”.",
            least=least,
            most=most,
            value=values.as_json(number),
        )
        raise values.refusal_at(place, problem)
    return int(number)


def _read_calls(value: object, place: str, count: int) -> Calls:
    return tuple(
        None if call is None else values.read_choice(call, f"{place}[{seat}]", (WHIST, HALF, PASS))
        for seat, call in enumerate(values.read_by_seat(value, place, count))
    )


def _read_tricks(value: object, place: str, count: int) -> tuple[int, ...]:
    # A null can pass for none only where the total of ten would betray a forgotten figure.
    return tuple(
        0 if taken is None and count > 2 else _read_between(taken, f"{place}[{seat}]", 0, TRICKS)
        for seat, taken in enumerate(values.read_by_seat(value, place, count))
    )


def _read_cell(value: object, place: str, count: int) -> Cell:
    if not isinstance(value, str) or not (found := _CELL.fullmatch(value.strip().lower())):
        raise values.refusal_at(place, Message("Name a cell like pool.0, mountain.1 or whists.1.0."))
    column, *seats = filter(None, found.groups())
    return Cell(column, *(_read_between(seat, place, 0, count - 1) for seat in seats))


def _read_reason(value: object, place: str) -> str:
    if not isinstance(value, str):
        raise values.refusal_at(place, Message("A manual entry needs a reason."))
    return value.strip()
