"""The club rating of a season, or of all time, ranked on reading from the stored counters."""

from dataclasses import dataclass
from datetime import date

from django.db.models import Sum

from clubsite.club.models import Player, Season
from tournaments.models import SeasonOutcome, SeasonTotal
from tournaments.results.rating_days import counters_by, outcomes_by_day, rated_games
from tournaments.rules.club_rating import Counters, Outcomes, Rating, default_min_games, rank_ratings, rate


@dataclass(frozen=True)
class RatingRow:
    #: None below the minimum of games.
    place: int | None
    player: Player
    figures: Rating


@dataclass(frozen=True)
class ClubRating:
    season: Season | None
    outcomes: Outcomes
    min_games: int
    rows: list[RatingRow]

    def row_of(self, player: Player) -> RatingRow | None:
        return next((row for row in self.rows if row.player == player), None)


def stored_outcomes(season: Season | None) -> Outcomes:
    stored = SeasonOutcome.objects.filter(season=season) if season else SeasonOutcome.objects.all()
    return Outcomes(*map(sum, zip(*stored.values_list("games", "red_wins", "black_wins"), strict=True)))


def stored_counters(season: Season | None) -> tuple[dict[int, Counters], Outcomes]:
    """Each player's counters and the club's outcomes, as they are now."""
    period = {"season": season} if season else {}
    outcomes = stored_outcomes(season)
    totals = SeasonTotal.objects.filter(**period).values_list("player").annotate(*map(Sum, Counters._fields))
    # PostgreSQL sums big integers into decimals.
    return {player: Counters(*map(int, figures)) for player, *figures in totals}, outcomes


def take_back(counters: dict[int, Counters], player: int, later: Counters) -> None:
    """Remove later games from a player's counters, and a player who is left with none."""
    # A save between two queries can show games that the counters do not hold yet.
    counters[player] = counters.get(player, Counters()).plus(later, -1)
    if counters[player].games <= 0:
        del counters[player]


def games_needed(season: Season | None, counters: dict[int, Counters]) -> int:
    return season.min_games if season and season.min_games is not None else default_min_games(counters)


def counters_until(season: Season | None, until: date | None) -> tuple[dict[int, Counters], Outcomes]:
    """As at the end of a day: the stored figures less the later games. A game with no date always counts."""
    counters, outcomes = stored_counters(season)
    if until:
        later = rated_games(season).filter(date__gt=until)
        for (player,), since in counters_by(later, "player").items():
            take_back(counters, player, since)
        for day in outcomes_by_day(later).values():
            outcomes = outcomes.plus(day, -1)
    return counters, outcomes


def club_rating(season: Season | None = None, until: date | None = None) -> ClubRating:
    counters, outcomes = counters_until(season, until)
    return ranked(season, counters, outcomes, Player.objects.in_bulk(counters))


def ranked(
    season: Season | None, counters: dict[int, Counters], outcomes: Outcomes, players: dict[int, Player]
) -> ClubRating:
    min_games = games_needed(season, counters)
    by_name = sorted(counters.keys() & players.keys(), key=lambda key: players[key].key)
    ratings = {key: rate(counters[key], outcomes) for key in by_name}
    rows = [RatingRow(place, players[key], ratings[key]) for place, key in rank_ratings(ratings, min_games)]
    return ClubRating(season, outcomes, min_games, rows)
