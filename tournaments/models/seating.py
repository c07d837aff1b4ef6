"""Who is to sit where, and what the seating must respect. What was really played is in `Game`."""

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from clubsite.club.models import Fact, Player
from tournaments.models.event import Event, Stage
from tournaments.rules.protocol import SEATS

_FROM_ONE = [MinValueValidator(1)]


class Placement(Fact):
    """A player's planned seat. It names the player on the roster, even while a substitute plays."""

    stage = models.ForeignKey(Stage, models.CASCADE, verbose_name=_("stage"), related_name="placements")
    round = models.PositiveSmallIntegerField(_("round"), validators=_FROM_ONE)
    table = models.PositiveSmallIntegerField(_("table"), validators=_FROM_ONE)
    seat = models.PositiveSmallIntegerField(_("seat"), validators=[*_FROM_ONE, MaxValueValidator(SEATS[-1])])
    player = models.ForeignKey(Player, models.PROTECT, verbose_name=_("player"), related_name="+")

    part_of = "stage"

    class Meta(Fact.Meta):
        verbose_name = _("place in a seating")
        verbose_name_plural = _("seatings")
        ordering = ["stage_id", "round", "table", "seat"]
        constraints = [
            models.UniqueConstraint(fields=["stage", "round", "table", "seat"], name="one_placement_per_seat")
        ]

    def __str__(self) -> str:
        return f"{self.round}/{self.table}/{self.seat}: {self.player}"


class TableJudge(Fact):
    event = models.ForeignKey(Event, models.CASCADE, verbose_name=_("event"), related_name="table_judges")
    table = models.PositiveSmallIntegerField(_("table"), validators=_FROM_ONE)
    judge = models.ForeignKey(Player, models.PROTECT, verbose_name=_("judge"), related_name="+")

    class Meta(Fact.Meta):
        verbose_name = _("judge of a table")
        verbose_name_plural = _("judges of tables")
        ordering = ["event_id", "table"]
        constraints = [models.UniqueConstraint(fields=["event", "table"], name="one_judge_per_table")]

    def __str__(self) -> str:
        return f"{self.table}: {self.judge}"


class Wish(Fact):
    """Keeps a player away from another, whether that one plays or judges."""

    event = models.ForeignKey(Event, models.CASCADE, verbose_name=_("event"), related_name="wishes")
    player = models.ForeignKey(Player, models.CASCADE, verbose_name=_("player"), related_name="+")
    other = models.ForeignKey(
        Player, models.CASCADE, verbose_name=_("never at one table with"), related_name="+"
    )

    class Meta(Fact.Meta):
        verbose_name = _("seating wish")
        verbose_name_plural = _("seating wishes")
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["event", "player", "other"], name="one_wish_per_pair")]

    def __str__(self) -> str:
        return f"{self.player} — {self.other}"

    def clean(self) -> None:
        if self.player_id and self.player_id == self.other_id:
            raise ValidationError({"other": _("Choose two different people.")})


class Withdrawal(Fact):
    """A player has dropped out. They stay on the roster and keep their points, so Ci does not restart."""

    stage = models.ForeignKey(Stage, models.CASCADE, verbose_name=_("stage"), related_name="withdrawals")
    player = models.ForeignKey(Player, models.CASCADE, verbose_name=_("player"), related_name="+")
    from_round = models.PositiveSmallIntegerField(_("from round"), default=1, validators=_FROM_ONE)

    class Meta(Fact.Meta):
        verbose_name = _("drop-out")
        verbose_name_plural = _("drop-outs")
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["stage", "player"], name="one_withdrawal_per_player")]

    def __str__(self) -> str:
        return f"{self.player}, {self.stage}"
