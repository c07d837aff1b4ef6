"""What a new protocol starts with, so that the judge changes as little as possible."""

from collections.abc import Mapping
from datetime import date

from django.db import models

from clubsite.club.access import Viewer
from tournaments.models import Attendance, Event, Game, Seat, Stage
from tournaments.rules.protocol import Role


def day_of_play(event: Event, today: date) -> date:
    """Today, or the event's nearest day if a protocol is entered early or late."""
    return min(max(today, event.starts_on or today), event.ends_on or date.max)


def next_number(game: Game) -> int:
    """On an evening, games are numbered per table. An annulled game keeps its number."""
    table = Game.objects.filter(stage=game.stage_id, date=game.date, table=game.table)
    return int(table.exclude(status=Game.Status.DRAFT).aggregate(last=models.Max("round"))["last"] or 0) + 1


def number_in(query: Mapping[str, object], name: str) -> int | None:
    text = str(query.get(name, ""))
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else None


def new_game(
    event: Event, viewer: Viewer, today: date, query: Mapping[str, object]
) -> tuple[Game, list[Seat]]:
    """`query` may name the `stage`, `round` and `table`, and the game that this one comes `after`."""
    played = Game.objects.filter(stage__event=event).exclude(status=Game.Status.DRAFT)
    after = played.filter(pk=number_in(query, "after") or 0).first()
    last = after or played.filter(author=viewer.account).order_by("id").last()
    game = Game(
        stage=event.stages.filter(pk=number_in(query, "stage") or 0).first() or _current_stage(event),
        table=number_in(query, "table") or (last.table if last else 1),
        date=day_of_play(event, today),
        judge=last.judge if last else viewer.account.player if viewer.account else None,
        status=Game.Status.DRAFT,
    )
    if event.is_evening:
        game.round = next_number(game)
        return game, _same_players(after) if after else []

    finished = played.filter(stage=game.stage, status=Game.Status.FINISHED)
    latest = finished.filter(table=game.table).aggregate(last=models.Max("round"))["last"] or 0
    game.round = number_in(query, "round") or latest + 1
    if neighbour := finished.filter(round=game.round).first():
        game.date = neighbour.date
    return game, []


def _current_stage(event: Event) -> Stage:
    stages = event.stages.all()
    return stages.filter(games__status=Game.Status.FINISHED).last() or stages[0]


def _same_players(game: Game) -> list[Seat]:
    left = Attendance.objects.filter(event=game.event, left=True).values("player")
    seats = game.seats.exclude(player__in=left).select_related("player")
    return [
        Seat(number=seat.number, player=seat.player, guest=seat.guest, role=Role.CIVILIAN) for seat in seats
    ]
