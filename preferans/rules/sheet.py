"""The paper sheet: where a game stands."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction

from clubsite.club.rules.messages import Message, Refusal
from clubsite.club.rules.numbers import Exact

PLAYER_COUNTS = (2, 3, 4)
MOST_PLAYERS = max(PLAYER_COUNTS)

#: One figure for each seat, clockwise.
BySeat = tuple[Fraction, ...]


def check_player_count(count: int) -> None:
    if count not in PLAYER_COUNTS:
        raise Refusal(Message("Preferans takes 2, 3 or 4 players, not %(count)s.", count=count))


POOL, MOUNTAIN, WHISTS = "pool", "mountain", "whists"


@dataclass(frozen=True)
class Cell:
    column: str
    seat: int
    #: The seat that whists are written on.
    on: int | None = None

    def __str__(self) -> str:
        """As a pulya file names it: `pool.0`, `whists.1.0`."""
        return ".".join(str(part) for part in (self.column, self.seat, self.on) if part is not None)


@dataclass(frozen=True)
class Sheet:
    pool: BySeat
    mountain: BySeat
    #: `whists[i][j]` is what seat i wrote on seat j, and so what j owes to i.
    whists: tuple[BySeat, ...]
    #: How many all-passes in a row came last.
    allpass_run: int = 0

    def __post_init__(self) -> None:
        check_player_count(len(self.pool))
        if any(len(row) != len(self.pool) for row in (self.mountain, self.whists, *self.whists)):
            raise Refusal(Message("Pool, mountain and whists must each have one entry for every player."))
        if any(self.whists[seat][seat] for seat in self.seats):
            raise Refusal(Message("Players cannot write whists on themselves."))

    @classmethod
    def of(
        cls, pool: Iterable[Exact], mountain: Iterable[Exact], whists: Iterable[Iterable[Exact]]
    ) -> "Sheet":
        """A sheet from plain lists of integers, decimals or fractions."""
        return cls(_exact(pool), _exact(mountain), tuple(map(_exact, whists)))

    @classmethod
    def blank(cls, count: int) -> "Sheet":
        zeros = [0] * count
        return cls.of(zeros, zeros, [zeros] * count)

    @property
    def seats(self) -> range:
        return range(len(self.pool))

    def __getitem__(self, cell: Cell) -> Fraction:
        if cell.on is not None:
            return self.whists[cell.seat][cell.on]
        return (self.pool if cell.column == POOL else self.mountain)[cell.seat]

    def plus(self, cell: Cell, amount: Fraction) -> "Sheet":
        if cell.on is not None:
            rows = list(self.whists)
            rows[cell.seat] = _plus(rows[cell.seat], cell.on, amount)
            return replace(self, whists=tuple(rows))
        if cell.column == POOL:
            return replace(self, pool=_plus(self.pool, cell.seat, amount))
        return replace(self, mountain=_plus(self.mountain, cell.seat, amount))


def clockwise_from(seat: int, count: int) -> tuple[int, ...]:
    """The other seats, beginning at this one's left hand."""
    return tuple((seat + step) % count for step in range(1, count))


def _plus(figures: BySeat, seat: int, amount: Fraction) -> BySeat:
    return (*figures[:seat], figures[seat] + amount, *figures[seat + 1 :])


def _exact(figures: Iterable[Exact]) -> BySeat:
    return tuple(Fraction(figure) for figure in figures)
