"""A player's places and nominations in several tournaments, from one reading of their stored totals."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from typing import TypeVar

from django.db import models

from clubsite.club.access import VISITOR
from clubsite.club.models import Player, Season
from tournaments.facts import EventFacts
from tournaments.models import (
    Adjustment,
    Event,
    Lot,
    Membership,
    RosterPlace,
    Stage,
    StageTotal,
    Substitution,
)
from tournaments.results.career import played_games
from tournaments.results.standings import Standings
from tournaments.rules.event import Credit, StagePlan
from tournaments.rules.standings import Nomination
from tournaments.rules.tally import Tally

Row = TypeVar("Row", bound=models.Model)


@dataclass(frozen=True)
class Finish:
    event: Event
    games: int
    #: None for an evening, and while the event hides results.
    place: int | None = None
    entrants: int = 0
    total: Fraction = Fraction(0)
    is_final: bool = False
    nominations: tuple[Nomination, ...] = ()


def events_of(player: Player, season: Season | None) -> list[tuple[Event, int]]:
    """The latest first, each with the number of the player's games in it."""
    games = played_games(player, season).order_by()
    counts = dict(games.values_list("stage__event").annotate(models.Count("pk")))
    events = Event.objects.filter(pk__in=games.values("stage__event"))
    latest = events.order_by(models.F("starts_on").desc(nulls_last=True), "-pk")
    return [(event, counts.get(event.pk, 0)) for event in latest]


def finishes(player: Player, played: Sequence[tuple[Event, int]], today: date) -> list[Finish]:
    stored = _Stored([event.pk for event, _ in played if not event.hidden and not event.is_evening])
    return [_finish(player, event, games, stored, today) for event, games in played]


class _Stored:
    """All that the standings of some events read, by event."""

    def __init__(self, events: list[int]) -> None:
        self.stages = _by_event(Stage.objects.all(), "event", events)
        self.members = _by_event(Membership.objects.order_by("id"), "team__event", events)
        self.rosters = _by_event(RosterPlace.objects.all(), "stage__event", events)
        self.substitutions = _by_event(Substitution.objects.all(), "stage__event", events)
        self.adjustments = _by_event(Adjustment.objects.order_by("pk"), "stage__event", events)
        self.lots = _by_event(Lot.objects.order_by("pk"), "stage__event", events)
        self.totals = _by_event(StageTotal.objects.all(), "stage__event", events)


def _by_event(rows: models.QuerySet[Row], path: str, events: list[int]) -> dict[int, list[Row]]:
    grouped = defaultdict(list)
    for row in rows.filter(**{f"{path}__in": events}).annotate(of_event=models.F(path)):
        grouped[vars(row)["of_event"]].append(row)
    return grouped


class _StoredFacts(EventFacts):
    """The facts of a whole event that hides nothing."""

    def __init__(self, event: Event, stored: _Stored) -> None:
        self.event, self.viewer, self.hidden, self._asked = event, VISITOR, "", None
        self.stages = stored.stages[event.pk]
        self.team_of = {row.player_id: row.team_id for row in stored.members[event.pk]}
        self.substitutions = stored.substitutions[event.pk]
        declared = defaultdict(set)
        for row in stored.rosters[event.pk]:
            declared[row.stage_id].add(row.player_id)
        places = self._places({change.stage_id for change in self.substitutions} - declared.keys())
        self.plans = [
            StagePlan(
                stage.pk,
                Fraction(stage.weight),
                stage.carries_over,
                frozenset(declared[stage.pk]),
                places.get(stage.pk),
            )
            for stage in self.stages
        ]


class _StoredStandings(Standings):
    """Ranks as the event's own table does. Its rows' holders have keys but no names."""

    def __init__(self, event: Event, stored: _Stored) -> None:
        self.event, self.facts = event, _StoredFacts(event, stored)
        self.stages = self.facts.stages
        self._index = {stage.pk: index for index, stage in enumerate(self.stages)}
        self.adjustments, self._lots = stored.adjustments[event.pk], stored.lots[event.pk]
        self._totals = {
            Credit(row.stage_id, row.player_id, row.team_id): Tally.from_json(row.figures)
            for row in stored.totals[event.pk]
        }
        keys: Iterable[int] = {credit.player for credit, _ in self._parts if credit.player} | set(
            self._reached
        )
        self._players = [Player(pk=key) for key in keys]


def _finish(player: Player, event: Event, games: int, stored: _Stored, today: date) -> Finish:
    if event.pk not in stored.stages:
        return Finish(event, games)
    standings = _StoredStandings(event, stored)
    rows = standings.players()
    own = next((row for row in rows if row.holder == player), None)
    if own is None:
        return Finish(event, games)
    is_final = event.closed or (event.ends_on or event.starts_on or date.min) < today
    won = tuple(
        nomination
        for nomination, nominees in (standings.nominations() if is_final else {}).items()
        # Where nobody earned anything, the first in the list has won nothing.
        if any(row.place == 1 and row.value > 0 and row.player == player for row in nominees)
    )
    return Finish(event, games, own.place, len(rows), own.tally.total, is_final, won)
