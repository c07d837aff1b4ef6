"""The pages that join the two games: the home page and the players."""

from operator import itemgetter
from typing import Any

from django.db import models
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from clubsite.club.access import VISITOR, club_of, viewer_of
from clubsite.club.live import polled, render_live
from clubsite.club.models import Player
from clubsite.club.tables import CountColumn, NameColumn, SiteTable, searched
from preferans.games import latest_games
from preferans.models import Pulya
from preferans.player_summary import player_summary
from tournaments.models import Event, Game, Seat
from tournaments.results.rating import club_rating
from tournaments.rules.protocol import Role
from tournaments.views.lookup import current_season, listed_games, paged, rated_seasons
from tournaments.views.schedule import COMING, RUNNING, in_phase

#: How many rows a list on the home page has.
GLIMPSE = 5


class PlayersTable(SiteTable):
    name = NameColumn(_("Player"), order_by="key")
    games = CountColumn(_("Mafia"), _("Games played"))
    pulyas = CountColumn(_("Preferans"), _("Games played"))

    def render_name(self, value: str, record: dict[str, Any]) -> str:
        return format_html('<a href="{}">{}</a>', record["player"].get_absolute_url(), value)


@polled
def home(request: HttpRequest) -> HttpResponse:
    def build() -> dict[str, Any]:
        today = club_of(request).playing_day()
        season = current_season(request, rated_seasons())
        return {
            "running": in_phase(RUNNING, today),
            "coming": in_phase(COMING, today)[:1],
            "season": season,
            "leaders": [row for row in club_rating(season).rows[:GLIMPSE] if row.place],
            "games": _played_games()[:GLIMPSE],
            "pulyas": latest_games(viewer_of(request), GLIMPSE),
        }

    return render_live(request, "portal/home.html", "portal/home_live.html", {}, build)


@polled
def players(request: HttpRequest) -> HttpResponse:
    def build() -> dict[str, Any]:
        games = _count_by_player(_played_games())
        pulyas = _count_by_player(Pulya.counted_for(VISITOR))
        records = [
            {
                "player": player,
                "name": player.name,
                "key": player.key,
                "games": games.get(player.pk, 0),
                "pulyas": pulyas.get(player.pk, 0),
            }
            for player in Player.objects.all()
        ]
        # Databases disagree on the order of Cyrillic.
        records.sort(key=itemgetter("key"))
        table = PlayersTable(searched(request, records, itemgetter("key")))
        return {"table": table.for_request(request), "is_empty": not records}

    return render_live(request, "portal/players.html", "portal/players_live.html", {}, build)


@polled
def player(request: HttpRequest, slug: str) -> HttpResponse:
    person = get_object_or_404(Player, slug=slug)

    def build() -> dict[str, Any]:
        season = current_season(request, rated_seasons())
        ratings = [club_rating(period) for period in ([season, None] if season else [None])]
        own_games = _played_games().filter(seats__player=person)
        listing = paged(request, own_games)
        return {
            **listing,
            "ratings": [(rating.season, row) for rating in ratings if (row := rating.row_of(person))],
            "events": _events_of(own_games),
            "games": _with_roles(person, list(listing["page"])),
            "summary": player_summary(person, viewer_of(request)),
        }

    return render_live(request, "portal/player.html", "portal/player_live.html", {"player": person}, build)


def _played_games() -> models.QuerySet[Game]:
    return listed_games(VISITOR).filter(status=Game.Status.FINISHED)


def _count_by_player(games: models.QuerySet[Any]) -> dict[int, int]:
    return dict(games.order_by().values_list("seats__player").annotate(models.Count("pk")))


def _events_of(games: models.QuerySet[Game]) -> dict[str, list[tuple[Event, int]]]:
    """All the tournaments and the latest evenings with these games, each with their number."""
    counts = dict(games.order_by().values_list("stage__event").annotate(models.Count("pk")))
    events = [(event, counts[event.pk]) for event in Event.objects.filter(pk__in=list(counts))]
    return {
        "tournaments": [(event, count) for event, count in events if not event.is_evening],
        "evenings": [(event, count) for event, count in events if event.is_evening][:GLIMPSE],
    }


def _with_roles(person: Player, games: list[Game]) -> list[dict[str, Any]]:
    roles = dict(Seat.objects.filter(game__in=games, player=person).values_list("game", "role"))
    return [
        {"game": game, "role": role, "won": bool(role) and Role(role).side == game.winner}
        for game in games
        for role in [roles.get(game.pk, "")]
    ]
