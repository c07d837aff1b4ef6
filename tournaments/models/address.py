"""The addresses that events had before, so that links to them keep working."""

from collections.abc import Sequence

from django.db import models
from django.utils.translation import gettext_lazy as _

from clubsite.club.writing import LEDGERS, Ledger, Write
from tournaments.models.event import Event


class FormerAddress(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="former_addresses", verbose_name=_("event"))
    slug = models.SlugField(_("address"), max_length=64, unique=True)

    class Meta:
        verbose_name = _("former address")
        verbose_name_plural = _("former addresses")

    def __str__(self) -> str:
        return self.slug


class AddressLedger(Ledger):
    watches = (Event,)

    def __init__(self, write: Write) -> None:
        super().__init__(write)
        self.before: dict[int, str] = {}

    def changing(self, rows: Sequence[Event]) -> None:
        # The stored version comes first.
        for row in rows:
            if row.pk:
                self.before.setdefault(row.pk, row.slug)

    def settle(self) -> None:
        for key, slug in Event.objects.filter(pk__in=self.before).values_list("pk", "slug"):
            if slug != self.before[key]:
                FormerAddress.objects.update_or_create(slug=self.before[key], defaults={"event_id": key})


LEDGERS.append(AddressLedger)
