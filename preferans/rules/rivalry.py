"""Two players' results in the games where both sat."""

from collections.abc import Sequence
from typing import NamedTuple


class Rivalry(NamedTuple):
    games: int
    #: Games that the first player finished above the second, and below.
    ahead: int
    behind: int
    own_whists: int
    their_whists: int


def rivalry(results: Sequence[tuple[int, int]]) -> Rivalry:
    return Rivalry(
        len(results),
        sum(own > theirs for own, theirs in results),
        sum(own < theirs for own, theirs in results),
        sum(own for own, _ in results),
        sum(theirs for _, theirs in results),
    )
