"""Preferans's part in merging two players."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from clubsite.club.merging import Column, Obstacle
from clubsite.club.models import Player, Season
from preferans.models import Pulya, Seat

COLUMNS = [Column(Seat)]


def obstacles(duplicate: Player, kept: Player) -> Iterator[Obstacle]:
    shared = Pulya.objects.filter(seats__player=duplicate).filter(seats__player=kept)
    yield Obstacle(
        _("Both sat in the same pulya. If that is a slip, correct it:"),
        [(str(pulya), pulya.get_absolute_url()) for pulya in shared],
    )


def seasons_of(player: Player) -> list[Season]:
    days = set(Pulya.objects.filter(seats__player=player).values_list("played_on", flat=True))
    return [season for season in Season.objects.all() if any(map(season.covers, days))]
