"""The club rating. Each step rounds, because only so does the source's worked example come out."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from math import ceil
from typing import NamedTuple

from clubsite.club.rules.numbers import round_half_up
from clubsite.club.rules.places import shared_places
from tournaments.rules.presets import PLACES, Rules
from tournaments.rules.protocol import Play
from tournaments.rules.scoring import score_seat

WIN = 2
#: What the rating pays and charges, whatever the event's own rules were.
RATING_RULES = Rules(
    best_move=(Fraction(0), Fraction(0), Fraction("0.25"), Fraction("0.5")),
    best_move_adds_to_bonus=True,
    removal_penalty=Fraction("0.5"),
    forfeit_penalty=Fraction(1),
)
#: Points are counted in whole units of this size, so that a database can add them exactly.
UNIT = Fraction(1, 10**PLACES)


class Counters(NamedTuple):
    """A player's games in a period. The last three are in `UNIT`s."""

    games: int = 0
    red_wins: int = 0
    black_wins: int = 0
    best_move: int = 0
    bonus: int = 0
    penalty: int = 0

    @classmethod
    def sum_of(cls, parts: Iterable["Counters"]) -> "Counters":
        return cls(*map(sum, zip(*parts, strict=True)))

    def plus(self, other: "Counters", times: int = 1) -> "Counters":
        return Counters(*[ours + theirs * times for ours, theirs in zip(self, other, strict=True)])


@lru_cache(maxsize=4096)
def counters_of(play: Play) -> Counters:
    score = score_seat(play, RATING_RULES)
    points = (int(amount / UNIT) for amount in (score.best_move, score.bonus, score.penalty))
    return Counters(1, int(play.won and play.role.is_red), int(play.won and not play.role.is_red), *points)


@dataclass(frozen=True)
class Outcomes:
    """All the club's games in a period, draws included."""

    games: int = 0
    red_wins: int = 0
    black_wins: int = 0

    def plus(self, other: "Outcomes", times: int = 1) -> "Outcomes":
        return Outcomes(
            self.games + other.games * times,
            self.red_wins + other.red_wins * times,
            self.black_wins + other.black_wins * times,
        )

    @cached_property
    def win_units(self) -> tuple[int, int]:
        """What a red and a black win pay, in `UNIT`s."""
        return int(WIN * self.red_coefficient / UNIT), int(WIN * self.black_coefficient / UNIT)

    @property
    def draws(self) -> int:
        return self.games - self.red_wins - self.black_wins

    @cached_property
    def red_coefficient(self) -> Fraction:
        return self._coefficient(self.red_wins, self.black_wins)

    @cached_property
    def black_coefficient(self) -> Fraction:
        return self._coefficient(self.black_wins, self.red_wins)

    def _coefficient(self, wins: int, other_wins: int) -> Fraction:
        if wins >= other_wins:
            return Fraction(1)
        half = Fraction(self.games, 2)
        return round_half_up(1 + (half - wins) / half, 4)


@dataclass(frozen=True)
class Rating:
    games: int
    red_wins: int
    black_wins: int
    best_move: Fraction
    bonus: Fraction
    penalty: Fraction
    red_points: Fraction
    black_points: Fraction
    score: Fraction
    rating: Fraction


def rate(counters: Counters, outcomes: Outcomes) -> Rating:
    games, red_wins, black_wins, *earned = counters
    red, black = outcomes.win_units
    best_move, bonus, penalty, red_points, black_points = map(
        _points, (*earned, red * red_wins, black * black_wins)
    )
    score = Fraction(_score_in_hundredths(counters, outcomes), 100)
    rating = Fraction(rating_in_hundredths(counters, outcomes), 100)
    return Rating(
        games, red_wins, black_wins, best_move, bonus, penalty, red_points, black_points, score, rating
    )


@lru_cache(maxsize=4096)
def _points(units: int) -> Fraction:
    return Fraction(units, UNIT.denominator)


def _score_in_hundredths(counters: Counters, outcomes: Outcomes) -> int:
    _games, red_wins, black_wins, best_move, bonus, penalty = counters
    red, black = outcomes.win_units
    return _nearest(red * red_wins + black * black_wins + best_move + bonus - penalty, 10 ** (PLACES - 2))


def rating_in_hundredths(counters: Counters, outcomes: Outcomes) -> int:
    """100 × score / games + games / 4, in whole numbers, which are quick enough to rank a club day by day."""
    games = counters.games
    return _nearest(100 * _score_in_hundredths(counters, outcomes) + 25 * games * games, games)


def _nearest(numerator: int, denominator: int) -> int:
    whole = (2 * abs(numerator) + denominator) // (2 * denominator)
    return whole if numerator >= 0 else -whole


def default_min_games(counters: Mapping[int, Counters]) -> int:
    """A fifth of the most active player's games: without a minimum, a lucky newcomer always leads."""
    return ceil(Fraction(max((player.games for player in counters.values()), default=0), 5))


def rank_ratings(
    counters: Mapping[int, Counters], outcomes: Outcomes, min_games: int
) -> list[tuple[int | None, int]]:
    """Pairs of place and player, best first. Those short of games follow with no place."""
    merit = {player: (rating_in_hundredths(own, outcomes), own.games) for player, own in counters.items()}
    ordered = sorted(counters, key=merit.__getitem__, reverse=True)
    placed = [player for player in ordered if counters[player].games >= min_games]
    places = shared_places([merit[player] for player in placed])
    unplaced = [(None, player) for player in ordered if counters[player].games < min_games]
    return [*zip(places, placed, strict=True), *unplaced]
