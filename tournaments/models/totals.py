"""Figures that are derived on save. `recalculate` can always make them anew."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from clubsite.club.models import Player, Season
from tournaments.models.event import Stage
from tournaments.models.participants import Team


class StageTotal(models.Model):
    stage = models.ForeignKey(Stage, models.CASCADE, verbose_name=_("stage"), related_name="totals")
    player = models.ForeignKey(Player, models.CASCADE, verbose_name=_("player"), null=True, related_name="+")
    team = models.ForeignKey(Team, models.CASCADE, verbose_name=_("team"), null=True, related_name="+")
    #: A `Tally`, with exact fractions as text.
    figures = models.JSONField(_("figures"))

    class Meta:
        verbose_name = _("total in a stage")
        verbose_name_plural = _("totals in stages")

    def __str__(self) -> str:
        return f"{self.player or self.team}, {self.stage}"


class SeasonTotal(models.Model):
    """A player's `Counters`. Games that belong to no season have rows of their own."""

    season = models.ForeignKey(Season, models.CASCADE, verbose_name=_("season"), null=True, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, verbose_name=_("player"), related_name="+")
    games = models.PositiveIntegerField(_("games"))
    red_wins = models.PositiveIntegerField(_("red wins"))
    black_wins = models.PositiveIntegerField(_("black wins"))
    best_move = models.BigIntegerField(_("best moves, in ten-thousandths"))
    bonus = models.BigIntegerField(_("bonuses, in ten-thousandths"))
    penalty = models.BigIntegerField(_("penalties, in ten-thousandths"))

    class Meta:
        verbose_name = _("total in a season")
        verbose_name_plural = _("totals in seasons")

    def __str__(self) -> str:
        return f"{self.player}, {self.season or '—'}"


class SeasonOutcome(models.Model):
    """The club's `Outcomes`, from which the two coefficients come."""

    season = models.ForeignKey(Season, models.CASCADE, verbose_name=_("season"), null=True, related_name="+")
    games = models.PositiveIntegerField(_("games"))
    red_wins = models.PositiveIntegerField(_("red wins"))
    black_wins = models.PositiveIntegerField(_("black wins"))

    class Meta:
        verbose_name = _("outcomes of a season")
        verbose_name_plural = _("outcomes of seasons")

    def __str__(self) -> str:
        return str(self.season or "—")
