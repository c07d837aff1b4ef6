"""What each seat won or lost, stored whenever its game's facts change."""

from collections.abc import Iterable, Iterator, Sequence

from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from clubsite.club.models import Season
from clubsite.club.models.fact import batches
from clubsite.club.writing import LEDGERS, Ledger, Write
from preferans.models.deal import DealRecord
from preferans.models.pulya import Pulya, Seat, check_season_is_open
from preferans.rules.deals import Concession, Contract, Manual, Misere
from preferans.rules.replay import Game
from preferans.rules.settlement import settle

COUNTERS = ("deals", "contracts_bid", "contracts_made", "miseres_bid", "miseres_made")


class Balance(models.Model):
    """An annulled or incomplete game has none. A running game has: totals must leave it out."""

    seat = models.OneToOneField(
        Seat, models.CASCADE, verbose_name=_("seat in a pulya"), primary_key=True, related_name="balance"
    )
    whists = models.BigIntegerField(_("whists"))
    #: A fraction such as `-20/3`.
    exact = models.CharField(_("whists before rounding"), max_length=64)
    #: The whists after each deal and manual entry.
    course = models.JSONField(_("whists after each deal"), default=list)
    #: The table's deals, those sat out included.
    deals = models.PositiveIntegerField(_("deals played"), default=0)
    #: A concession is a contract bid and not made.
    contracts_bid = models.PositiveIntegerField(_("contracts bid"), default=0)
    contracts_made = models.PositiveIntegerField(_("contracts made"), default=0)
    miseres_bid = models.PositiveIntegerField(_("misères bid"), default=0)
    miseres_made = models.PositiveIntegerField(_("misères made"), default=0)

    class Meta:
        verbose_name = _("pulya balance")
        verbose_name_plural = _("pulya balances")

    def __str__(self) -> str:
        return f"{self.whists} ({self.exact})"

    def in_full(self) -> str:
        figures = {name: getattr(self, name) for name in (*COUNTERS, "course")}
        return " ".join([str(self), *(f"{name}={value}" for name, value in figures.items() if value)])


class BalanceLedger(Ledger):
    watches = (Pulya, Seat, DealRecord)

    def __init__(self, write: Write) -> None:
        super().__init__(write)
        self.touched: set[int] = set()
        self.closed_seasons = list(Season.objects.filter(closed=True))

    def changing(self, rows: Sequence[Pulya | Seat | DealRecord]) -> None:
        keys = {row.pk if isinstance(row, Pulya) else row.pulya_id for row in rows}
        unseen = {key for key in keys if key} - self.touched
        self._check_seasons(unseen)
        self.touched |= unseen

    def created(self, rows: Sequence[Pulya | Seat | DealRecord]) -> None:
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
    for pulya in Pulya.objects.filter(pk__in=keys).prefetch_related("seats", "deals"):
        if (game := pulya.game()) and not pulya.annulled:
            settlement = settle(game.sheet, game.convention)
            results = [settle(step.sheet, game.convention).result for step in game.steps]
            for index, seat in enumerate(pulya.seats.all()):
                yield Balance(
                    seat_id=seat.pk,
                    whists=settlement.result[index],
                    exact=str(settlement.exact[index]),
                    course=[result[index] for result in results],
                    **_counters(game, index),
                )


def _counters(game: Game, seat: int) -> dict[str, int]:
    deals = [step.deal for step in game.steps if not isinstance(step.deal, Manual)]
    contracts = [d.is_made for d in deals if isinstance(d, Contract | Concession) and d.declarer == seat]
    miseres = [d.is_made for d in deals if isinstance(d, Misere) and d.declarer == seat]
    counts = (len(deals), len(contracts), sum(contracts), len(miseres), sum(miseres))
    return dict(zip(COUNTERS, counts, strict=True))


def _store(keys: list[int], balances: list[Balance]) -> None:
    Balance.objects.filter(seat__pulya__in=keys).delete()
    Balance.objects.bulk_create(balances)


def _differences(keys: list[int], derived: list[Balance]) -> Iterator[str]:
    stored = {balance.pk: balance.in_full() for balance in Balance.objects.filter(seat__pulya__in=keys)}
    due = {balance.pk: balance.in_full() for balance in derived}
    for key, pulya, number in Seat.objects.filter(pulya__in=keys).values_list("pk", "pulya", "number"):
        if stored.get(key) != due.get(key):
            yield gettext("Pulya %(pulya)s, seat %(number)s: stored %(stored)s, should be %(due)s.") % {
                "pulya": pulya,
                "number": number,
                "stored": stored.get(key, "—"),
                "due": due.get(key, "—"),
            }


LEDGERS.append(BalanceLedger)
