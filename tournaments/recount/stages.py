"""Totals per player and stage."""

from collections.abc import Collection
from typing import Any

from django.db import models

from clubsite.club.access import ALL_SEEING
from tournaments.facts import EventFacts
from tournaments.models import Event, StageTotal
from tournaments.recount.storage import difference, store
from tournaments.rules.event import Scorer


def recount_event(event: Event) -> list[str]:
    scorer = EventFacts(event, viewer=ALL_SEEING).scorer()
    differences = _store(StageTotal.objects.filter(stage__event=event), scorer)
    if (layout := _ci_layout(scorer)) != event.ci_layout:
        rows: models.QuerySet[Event] = models.QuerySet(Event)
        rows.filter(pk=event.pk).update(ci_layout=layout)
        differences.append(difference(Event, {"slug": event.slug}, event.ci_layout, layout))
    return differences


def recount_players(event: Event, stages: Collection[int], players: Collection[int]) -> None:
    """Recount some players after their games in some stages changed, or everyone if others are affected."""
    facts = EventFacts(event, viewer=ALL_SEEING)
    if not facts.is_entangled:
        seats = facts.counted_seats()
        totals = StageTotal.objects.filter(stage__event=event, player__in=players)
        if not facts.rules.ci_cap:  # Only Ci reaches from one stage into another.
            seats, totals = seats.filter(game__stage__in=stages), totals.filter(stage__in=stages)
        scorer = facts.scorer(seats, players)
        if _ci_layout(scorer) == event.ci_layout:
            _store(totals, scorer)
            return
    recount_event(event)


def _ci_layout(scorer: Scorer) -> list[list[Any]]:
    if not scorer.rules.ci_cap:
        return []
    return [[stage, distance, distance in scorer.started] for stage, distance in scorer.distance.items()]


def _store(scope: models.QuerySet[StageTotal], scorer: Scorer) -> list[str]:
    wanted = {credit: (tally.as_json(),) for credit, tally in scorer.tallies().items()}
    return store(scope, ("stage_id", "player_id", "team_id"), ("figures",), wanted)
