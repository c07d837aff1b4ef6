"""Finding what a request names, or saying what was not found."""

from django.utils.translation import gettext as _
from ninja.errors import HttpError

from clubsite.club.models import Player, Season
from clubsite.club.rules.names import name_key


def missing(message: str, name: object) -> HttpError:
    return HttpError(404, message % {"name": str(name)[:100]})


def player_at(name: str) -> Player:
    """By slug, even a merged duplicate's, or else by nickname or alias, as people type it to a bot."""
    players = Player.objects.all()
    found = players.filter(slug=name).first() or players.filter(merged__slug=name).first()
    if player := found or Player.named(name):
        return player
    raise missing(_("No player has the slug or nickname “%(name)s”."), name)


def season_named(name: str) -> Season:
    if season := Season.objects.filter(key=name_key(name)).first():
        return season
    raise missing(_("No season has the name “%(name)s”."), name)
