"""The club rating's counters per player and season."""

from collections import Counter, defaultdict
from collections.abc import Collection

from django.db import models

from tournaments.facts import repeated_plays
from tournaments.models import Game, SeasonOutcome, SeasonTotal, Seat
from tournaments.recount.storage import store
from tournaments.rules.club_rating import Counters, counters_of
from tournaments.rules.protocol import Winner


def recount_season(season: int | None, players: Collection[int] | None = None) -> list[str]:
    """Recount a season, or the games outside any, for some players or for all."""
    seats = Seat.objects.filter(game__season=season, game__in_rating=True, player__isnull=False)
    totals = SeasonTotal.objects.filter(season=season)
    if players is not None:
        seats, totals = seats.filter(player__in=players), totals.filter(player__in=players)
    counters: dict[tuple[int | None, int], Counters] = defaultdict(Counters)
    for (player,), play, times in repeated_plays(seats, "player"):
        counters[season, player] = counters[season, player].plus(counters_of(play), times)

    games = Game.objects.filter(season=season, in_rating=True)
    wins = Counter(dict(games.values_list("winner").annotate(models.Count("id"))))
    outcomes = {(season,): (wins.total(), wins[Winner.RED], wins[Winner.BLACK])} if wins else {}
    return store(totals, ("season_id", "player_id"), Counters._fields, counters) + store(
        SeasonOutcome.objects.filter(season=season),
        ("season_id",),
        ("games", "red_wins", "black_wins"),
        outcomes,
    )
