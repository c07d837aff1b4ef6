from operator import itemgetter
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse

from clubsite.club.live import polled, render_live
from clubsite.club.models import Season
from clubsite.club.tables import searched
from preferans.leaderboard import leaderboard, seasons_played, usual_convention
from preferans.leaderboard_table import LeaderboardTable, records
from preferans.models import Pulya

ALL_TIME = "all"


@polled
def leaders(request: HttpRequest) -> HttpResponse:
    convention = request.GET.get("convention") or usual_convention()
    if convention not in Pulya.ConventionName.values:
        raise Http404
    seasons = seasons_played()
    season = _season_asked(request, seasons)
    context = {
        "conventions": Pulya.ConventionName.choices,
        "convention": convention,
        "seasons": seasons if season is None or season in seasons else [season, *seasons],
        "season": season,
        "keep": {"convention": convention, "season": season.pk if season else ALL_TIME},
    }

    def build() -> dict[str, Any]:
        rows = searched(request, records(leaderboard(convention, season)), itemgetter("key"))
        return {"table": LeaderboardTable(rows).for_request(request)}

    return render_live(
        request, "preferans/leaderboard.html", "preferans/leaderboard_live.html", context, build
    )


def _season_asked(request: HttpRequest, played: list[Season]) -> Season | None:
    """The latest season with games, unless another is asked for. None means all time."""
    asked = request.GET.get("season")
    if not asked:
        return next(iter(played), None)
    season = next((season for season in Season.objects.all() if str(season.pk) == asked), None)
    if season is None and asked != ALL_TIME:
        raise Http404
    return season
