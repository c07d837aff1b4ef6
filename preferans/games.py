"""Recording club games and reading them back."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from fractions import Fraction

from django.db import models

from clubsite.club.access import Viewer
from clubsite.club.models import Account, Player
from clubsite.club.rules.messages import Message, Refusal
from clubsite.club.rules.numbers import fixed
from clubsite.club.writing import writing
from preferans.models import Pulya, Seat
from preferans.models.pulya import DIGITS, PLACES, WHIST_COLUMNS
from preferans.rules.sheet import Sheet


def record_sheet(
    convention: str,
    players: Sequence[Player | str],
    sheet: Sheet,
    played_on: date,
    *,
    price: Decimal | None = None,
    by: Account | None = None,
) -> Pulya:
    """Save a finished sheet as a club game, or raise a `Refusal`. A string in `players` is a guest's name."""
    with writing(by):
        pulya = Pulya(convention=convention, played_on=played_on, price=price)
        pulya.convention = pulya.rules().name
        pulya.save()
        replace_sheet(pulya, players, sheet)
    return pulya


def replace_sheet(pulya: Pulya, players: Sequence[Player | str], sheet: Sheet) -> None:
    """Replace a saved game's seats as a set."""
    if len(players) != len(sheet.seats):
        raise Refusal(Message("Pool, mountain and whists must each have one entry for every player."))
    with writing():
        # Seats keep their keys, which a page open in the admin refers to.
        keys = dict(Seat.objects.filter(pulya=pulya).values_list("number", "pk"))
        Seat.objects.filter(pulya=pulya, number__gt=len(players)).delete()
        for index, player in enumerate(players):
            Seat(
                pk=keys.get(index + 1),
                pulya=pulya,
                number=index + 1,
                player=None if isinstance(player, str) else player,
                guest_name=player if isinstance(player, str) else "",
                pool=_stored(sheet.pool[index]),
                mountain=_stored(sheet.mountain[index], signed=True),
                **dict(zip(WHIST_COLUMNS, map(_stored, sheet.whists[index]), strict=False)),
            ).save()


def _stored(figure: Fraction, *, signed: bool = False) -> Decimal:
    if figure < 0 and not signed:
        raise Refusal(Message("Only a mountain may be negative."))
    units = figure * 10**PLACES
    if units.denominator != 1 or abs(units) >= 10**DIGITS:
        raise Refusal(Message("“%(value)s” has too many digits.", value=figure))
    return Decimal(fixed(figure, PLACES))


def with_results(games: models.QuerySet[Pulya]) -> models.QuerySet[Pulya]:
    """Fetch each game's seats, with their players and balances, in one more query."""
    seats = Seat.objects.select_related("player", "balance")
    return games.prefetch_related(models.Prefetch("seats", seats))


def latest_games(viewer: Viewer, limit: int = 5) -> list[Pulya]:
    """The newest finished games. `preferans/game_list.html` shows them, given as `pulyas`."""
    return list(with_results(Pulya.counted_for(viewer))[:limit])
