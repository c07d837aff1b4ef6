"""Whether a game may be saved: its own protocol, and its place among the event's other games."""

from collections.abc import Iterator, Sequence

from django.db import models

from clubsite.club.models import Season
from clubsite.club.rules.messages import Message
from tournaments.locks import closed_event, closed_season
from tournaments.models import Game, Seat
from tournaments.rules.protocol import Problem


def game_problems(game: Game, seats: Sequence[Seat]) -> list[Problem]:
    """Why this game, stored or not, cannot be saved with these seats. Call it inside `writing()`."""
    problems = game.protocol(seat.facts() for seat in seats).problems(finished=not game.is_draft)
    stored = Game.objects.filter(pk=game.pk).first() if game.pk else None
    problems += _lock_problems(game, stored)
    if not game.is_annulled:
        # A draft holds no place: its author may never come back to it.
        others = Game.objects.filter(stage=game.stage_id, status=Game.Status.FINISHED).exclude(pk=game.pk)
        problems += _round_problems(game, seats, others)
    return problems


def _lock_problems(game: Game, stored: Game | None) -> Iterator[Problem]:
    if game.event.closed:
        yield Problem("stage", closed_event(game.event))
    seasons = [stored.season] if stored and stored.in_rating else []
    if game.status == Game.Status.FINISHED and game.rated and game.event.counts_in_rating:
        seasons.append(game.named_season or (Season.on(game.date) if game.date else None))
    if locked := next((season for season in seasons if season and season.closed), None):
        yield Problem("date", closed_season(locked))


def _numbers_restart(games: models.QuerySet[Game]) -> bool:
    """Whether each day of the stage counts its rounds from the start, as some imported files do."""
    return games.values("round", "table").annotate(games=models.Count("id")).filter(games__gt=1).exists()


def _round_problems(game: Game, seats: Sequence[Seat], others: models.QuerySet[Game]) -> Iterator[Problem]:
    same_round = others.filter(round=game.round)
    everything = Game.objects.filter(stage=game.stage_id, status=Game.Status.FINISHED)
    if game.event.is_evening or _numbers_restart(everything):
        same_round = same_round.filter(date=game.date)
    if same_round.filter(table=game.table).exists():
        yield Problem(
            "round", Message("“%(game)s” already has a protocol. Check the numbers.", game=str(game))
        )
    elif not game.event.is_evening:
        players = [seat.player_id for seat in seats if seat.player_id]
        busy = Seat.objects.filter(game__in=same_round, player__in=players)
        tables = dict(busy.values_list("player", "game__table"))
        for seat in seats:
            if seat.player_id in tables:
                message = Message(
                    "In this round the player is already at table %(table)s.", table=tables[seat.player_id]
                )
                yield Problem("player", message, seat.number)
