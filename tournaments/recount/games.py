"""A game's own derived columns: its season, whether it counts, and the blacks that its best move named."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from typing import NamedTuple

from django.db import models

from clubsite.club.models import Season
from clubsite.club.models.fact import batches
from tournaments.models import Game, Seat, Stage
from tournaments.models.game import seat_facts
from tournaments.recount.storage import difference


class Derived(NamedTuple):
    season_id: int | None
    counted: bool
    in_rating: bool
    named_blacks: int


class Calendar:
    def __init__(self) -> None:
        self.seasons = list(Season.objects.exclude(starts_on=None))

    def season_of(self, named: int | None, day: date | None) -> int | None:
        if named or day is None:
            return named
        return next((season.pk for season in self.seasons if season.covers(day)), None)


def games_in_the_wrong_season() -> Iterator[int]:
    calendar = Calendar()
    for pk, named, day, season in Game.objects.values_list("pk", "named_season", "date", "season"):
        if calendar.season_of(named, day) != season:
            yield pk


def derive_games(keys: Iterable[int]) -> list[str]:
    calendar, differences = Calendar(), []
    unrated_stages = set(Stage.objects.filter(event__counts_in_rating=False).values_list("pk", flat=True))
    # A plain queryset: derived columns are not facts, and must not be noted as a change.
    rows: models.QuerySet[Game] = models.QuerySet(Game)
    for batch in batches(keys):
        seats = defaultdict(list)
        for game_id, *values in Seat.objects.filter(game__in=batch).values_list("game", *Seat.FACTS):
            seats[game_id].append(seat_facts(*values))
        stale = defaultdict(list)
        for game in Game.objects.filter(pk__in=batch):
            protocol = game.protocol(seats[game.pk])
            counted = game.status == Game.Status.FINISHED and game.rated and not protocol.problems()
            season = calendar.season_of(game.named_season_id, game.date)
            right = Derived(
                season, counted, counted and game.stage_id not in unrated_stages, protocol.named_blacks
            )
            stored = Derived(game.season_id, game.counted, game.in_rating, game.named_blacks)
            if stored != right:
                stale[right].append(game.pk)
                differences.append(difference(Game, {"id": game.pk}, stored, right))
        for right, games in stale.items():
            rows.filter(pk__in=games).update(**right._asdict())
    return differences
