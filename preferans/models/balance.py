"""What each seat won or lost, stored whenever its game's facts change."""

from collections.abc import Iterable, Iterator, Sequence

from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from clubsite.club.models import Season
from clubsite.club.models.fact import batches
from clubsite.club.writing import LEDGERS, Ledger, Write
from preferans.models.pulya import Pulya, Seat, check_season_is_open


class Balance(models.Model):
    """An annulled or incomplete game has none."""

    seat = models.OneToOneField(
        Seat, models.CASCADE, verbose_name=_("seat in a pulya"), primary_key=True, related_name="balance"
    )
    whists = models.BigIntegerField(_("whists"))
    #: A fraction such as `-20/3`.
    exact = models.CharField(_("whists before rounding"), max_length=64)

    class Meta:
        verbose_name = _("pulya balance")
        verbose_name_plural = _("pulya balances")

    def __str__(self) -> str:
        return f"{self.whists} ({self.exact})"


class BalanceLedger(Ledger):
    watches = (Pulya, Seat)

    def __init__(self, write: Write) -> None:
        super().__init__(write)
        self.touched: set[int] = set()
        self.closed_seasons = list(Season.objects.filter(closed=True))

    def changing(self, rows: Sequence[Pulya | Seat]) -> None:
        keys = {row.pulya_id if isinstance(row, Seat) else row.pk for row in rows}
        unseen = {key for key in keys if key} - self.touched
        self._check_seasons(unseen)
        self.touched |= unseen

    def created(self, rows: Sequence[Pulya | Seat]) -> None:
        self.changing(rows)

    def settle(self) -> None:
        self._check_seasons(self.touched)
        for keys in batches(self.touched):
            _store(keys, list(_derived(keys)))

    @classmethod
    def rebuild(cls, *, check_only: bool) -> list[str]:
        differences = []
        for keys in batches(list(Pulya.objects.order_by("pk").values_list("pk", flat=True))):
            derived = list(_derived(keys))
            found = list(_differences(keys, derived))
            if found and not check_only:
                _store(keys, derived)
            differences += found
        return differences

    def _check_seasons(self, keys: Iterable[int]) -> None:
        if self.closed_seasons:
            for batch in batches(keys):
                for day in Pulya.objects.filter(pk__in=batch).values_list("played_on", flat=True):
                    check_season_is_open(day, self.closed_seasons)


def _derived(keys: list[int]) -> Iterator[Balance]:
    for pulya in Pulya.objects.filter(pk__in=keys).prefetch_related("seats"):
        if (settlement := pulya.settlement()) and not pulya.annulled:
            for seat, whists, exact in zip(
                pulya.seats.all(), settlement.result, settlement.exact, strict=True
            ):
                yield Balance(seat_id=seat.pk, whists=whists, exact=str(exact))


def _store(keys: list[int], balances: list[Balance]) -> None:
    Balance.objects.filter(seat__pulya__in=keys).delete()
    Balance.objects.bulk_create(balances)


def _differences(keys: list[int], derived: list[Balance]) -> Iterator[str]:
    stored = {balance.pk: str(balance) for balance in Balance.objects.filter(seat__pulya__in=keys)}
    due = {balance.pk: str(balance) for balance in derived}
    for key, pulya, number in Seat.objects.filter(pulya__in=keys).values_list("pk", "pulya", "number"):
        if stored.get(key) != due.get(key):
            yield gettext("Pulya %(pulya)s, seat %(number)s: stored %(stored)s, should be %(due)s.") % {
                "pulya": pulya,
                "number": number,
                "stored": stored.get(key, "—"),
                "due": due.get(key, "—"),
            }


LEDGERS.append(BalanceLedger)
