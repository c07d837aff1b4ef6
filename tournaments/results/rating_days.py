"""What games put into the rating's counters, summed by the database, so that the past needs no replay."""

from datetime import date
from typing import Any

from django.db import models
from django.db.models import Count, F, Q, Sum
from django.db.models.functions import Cast, Round

from clubsite.club.models import Season
from tournaments.models import Game, Seat
from tournaments.rules.club_rating import RATING_RULES, UNIT, Counters, Outcomes
from tournaments.rules.protocol import Role, Winner

IS_RED = Q(role__in=[role.value for role in Role if role.is_red])
RED_WIN = IS_RED & Q(game__winner=Winner.RED.value)
BLACK_WIN = ~IS_RED & Q(game__winner=Winner.BLACK.value)


def rated_games(season: Season | None) -> models.QuerySet[Game]:
    games = Game.objects.filter(in_rating=True).order_by()
    return games.filter(season=season) if season else games


def in_units(column: str) -> Cast:
    """An amount as a whole number of `UNIT`s, which any database adds exactly."""
    return Cast(Round(F(column) * int(1 / UNIT)), models.BigIntegerField())


def _priced(*prices: tuple[Q, Any]) -> models.Case:
    cases = (models.When(condition, then=int(price / UNIT)) for condition, price in prices)
    return models.Case(*cases, default=0, output_field=models.BigIntegerField())


def counters_by(games: models.QuerySet[Game], *columns: str) -> dict[tuple[Any, ...], Counters]:
    """`counters_of` in SQL, for the games' seats grouped by these columns."""
    rules = RATING_RULES
    moved = IS_RED & Q(number=F("game__first_killed"), game__best_move_void=False)
    best_move = _priced(
        *((moved & Q(game__named_blacks=blacks), paid) for blacks, paid in enumerate(rules.best_move) if paid)
    )
    conduct = _priced((Q(forfeit=True), rules.forfeit_penalty), (Q(removed=True), rules.removal_penalty))
    seats = Seat.objects.filter(game__in=games, player__isnull=False).order_by()
    rows = seats.values_list(*columns).annotate(
        played=Count("id"),
        as_red=Count("id", filter=RED_WIN),
        as_black=Count("id", filter=BLACK_WIN),
        moves=Sum(best_move),
        bonuses=Sum(in_units("bonus")),
        penalties=Sum(in_units("penalty") + conduct),
    )
    split = len(columns)
    return {row[:split]: Counters(*map(int, row[split:])) for row in rows}


def outcomes_by_day(games: models.QuerySet[Game]) -> dict[date, Outcomes]:
    """The earliest day first. Games without a date are left out."""
    wins = {side.value: Count("id", filter=Q(winner=side.value)) for side in (Winner.RED, Winner.BLACK)}
    rows = games.exclude(date=None).values_list("date").annotate(played=Count("id"), **wins).order_by("date")
    return {day: Outcomes(*figures) for day, *figures in rows}
