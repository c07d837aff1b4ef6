"""How far an event has got: its stage, and the games still to be played. It tells no result."""

from datetime import date

from django.db import models

from tournaments.hiding import tables_in
from tournaments.models import Event, Game, Placement, Stage

#: A round and a table.
Place = tuple[int, int]


def day_of_play(event: Event, today: date) -> date:
    """Today, or the event's nearest day if a protocol is entered early or late."""
    return min(max(today, event.starts_on or today), event.ends_on or date.max)


def planned_places(stage: Stage) -> set[Place]:
    return set(Placement.objects.filter(stage=stage, seat=1).values_list("round", "table"))


def awaiting_replay(stage: Stage) -> models.QuerySet[Game]:
    ordered = Game.objects.filter(stage=stage, status=Game.Status.ANNULLED, replay_ordered=True)
    return ordered.exclude(replays__status__in=[Game.Status.FINISHED, Game.Status.ANNULLED])


def replayed_by(game: Game) -> Game | None:
    """The annulled game whose place this one takes."""
    waiting = awaiting_replay(game.stage).filter(round=game.round, table=game.table)
    return (waiting.filter(date=game.date) if game.event.is_evening else waiting).order_by("id").last()


def open_places(stage: Stage) -> list[Place]:
    """In the order of play."""
    due = planned_places(stage) | set(awaiting_replay(stage).values_list("round", "table"))
    return sorted(due - tables_in(stage)) if due else []


def stage_in_play(event: Event) -> Stage | None:
    """The last stage with a game, until its games are all in and the next has a roster."""
    stages = list(event.stages.all())
    if len(stages) < 2:
        return stages[0] if stages else None
    stage = event.stages.filter(games__status=Game.Status.FINISHED).last()
    if stage is None:
        return stages[0]
    following = stage_after(stage)
    return following if following and following.roster.exists() and not open_places(stage) else stage


def stage_after(stage: Stage) -> Stage | None:
    stages = list(stage.event.stages.all())
    return next(iter(stages[stages.index(stage) + 1 :]), None)
