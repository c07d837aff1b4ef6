"""The club rating of a season, or of all time, ranked on reading from the stored counters."""

from dataclasses import dataclass

from django.db.models import Sum

from clubsite.club.models import Player, Season
from tournaments.models import SeasonOutcome, SeasonTotal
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


def club_rating(season: Season | None = None) -> ClubRating:
    period = {"season": season} if season else {}
    by_season = SeasonOutcome.objects.filter(**period).values_list("games", "red_wins", "black_wins")
    outcomes = Outcomes(*map(sum, zip(*by_season, strict=True)))
    totals = SeasonTotal.objects.filter(**period).values_list("player").annotate(*map(Sum, Counters._fields))
    # PostgreSQL sums big integers into decimals.
    counters = {player: Counters(*map(int, figures)) for player, *figures in totals}
    players = sorted(Player.objects.in_bulk(counters).values(), key=lambda player: player.key)
    by_key = {player.pk: player for player in players}

    min_games = season.min_games if season and season.min_games is not None else default_min_games(counters)
    ratings = {key: rate(counters[key], outcomes) for key in by_key}
    rows = [RatingRow(place, by_key[key], ratings[key]) for place, key in rank_ratings(ratings, min_games)]
    return ClubRating(season, outcomes, min_games, rows)
