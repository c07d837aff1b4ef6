from django.core.validators import MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from clubsite.club.models import Fact
from tournaments.models.event import Event


class Ceremony(Fact):
    """How far the prize-giving has got. The projector shows it for as long as this row exists."""

    event = models.OneToOneField(Event, models.CASCADE, verbose_name=_("event"), related_name="+")
    places = models.PositiveSmallIntegerField(
        _("places to announce"), default=10, validators=[MinValueValidator(1)]
    )
    with_nominations = models.BooleanField(_("begin with the nominations"), default=True)
    step = models.PositiveSmallIntegerField(_("steps taken"), default=0)

    class Meta(Fact.Meta):
        verbose_name = _("ceremony")
        verbose_name_plural = _("ceremonies")

    def __str__(self) -> str:
        return str(self.event)
