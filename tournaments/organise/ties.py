"""Ties that no tie-break settles, and the lots that do."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from django import forms
from django.db import models
from django.utils.translation import gettext as _

from clubsite.club.access import VISITOR, Viewer
from tournaments.models import Event, Lot
from tournaments.results.standings import StandingRow, Standings
from tournaments.rules.standings import Step


@dataclass(frozen=True)
class FullTie:
    #: `player` or `team`: the column of `Lot` that holds them.
    column: str
    rows: list[StandingRow]

    @property
    def key(self) -> str:
        holders = sorted(row.holder.pk for row in self.rows)
        return "-".join(map(str, [self.column, self.rows[0].reached.pk, *holders]))

    @property
    def places(self) -> range:
        return range(self.rows[0].place, self.rows[0].place + len(self.rows))

    @property
    def drawn(self) -> bool:
        return len({row.place for row in self.rows}) == len(self.rows)

    def lots(self) -> models.QuerySet[Lot]:
        holders = {f"{self.column}__in": [row.holder for row in self.rows]}
        return Lot.objects.filter(stage=self.rows[0].reached, **holders)


def full_ties(event: Event, viewer: Viewer = VISITOR) -> list[FullTie]:
    standings = Standings(event, viewer=viewer)
    return [*ties_among("player", standings.players()), *ties_among("team", standings.teams())]


def ties_among(column: str, rows: list[StandingRow]) -> Iterator[FullTie]:
    level: list[StandingRow] = []
    for row in rows:
        level.append(row)
        if not any(tie.ahead and tie.step in (Step.SHARED, Step.LOT) for tie in row.ties):
            # Those who have not played yet are level, but there is nothing to settle.
            if len(level) > 1 and any(member.tally.games for member in level):
                yield FullTie(column, level)
            level = []


def idle_lots(event: Event, ties: list[FullTie]) -> list[Lot]:
    """Recorded lots whose tie is no longer in the standings."""
    tied = {(row.reached.pk, row.holder) for tie in ties for row in tie.rows}
    lots = Lot.objects.filter(stage__event=event).select_related("stage", "player", "team")
    # A lot of a stage whose cut is made still says who went through.
    stages = event.stages.annotate(size=models.Count("roster")).order_by("position", "id")
    lots = lots.exclude(stage__in=[stage.pk for stage, after in pairwise(stages) if after.size])
    return [
        lot for lot in lots.order_by("stage", "order") if (lot.stage_id, lot.player or lot.team) not in tied
    ]


class LotForm(forms.Form):
    def __init__(self, tie: FullTie, data: Any = None) -> None:
        super().__init__(data, auto_id=f"{tie.column}_%s")
        self.tie = tie
        for row in tie.rows:
            self.fields[f"place_{row.holder.pk}"] = forms.TypedChoiceField(
                label=row.holder.name,
                choices=[("", "—"), *((place, str(place)) for place in tie.places)],
                coerce=int,
                initial=row.place if tie.drawn else None,
            )

    def clean(self) -> dict[str, Any] | None:
        if len(set(self.cleaned_data.values())) < len(self.cleaned_data):
            raise forms.ValidationError(_("A lot gives each place to one only."))
        return super().clean()

    def save(self) -> None:
        for row in self.tie.rows:
            order = {"order": self.cleaned_data[f"place_{row.holder.pk}"]}
            holder: dict[str, Any] = {self.tie.column: row.holder}
            Lot.objects.update_or_create(order, stage=row.reached, **holder)
