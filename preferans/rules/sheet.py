"""The paper sheet: where a game stands."""

from collections.abc import Iterable
from dataclasses import dataclass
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

    @property
    def seats(self) -> range:
        return range(len(self.pool))


def _exact(figures: Iterable[Exact]) -> BySeat:
    return tuple(Fraction(figure) for figure in figures)
