from typing import Any

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from clubsite.club.access import Viewer, viewer_of
from clubsite.club.live import polled, render_live
from clubsite.club.rules.names import name_key
from preferans.games import with_results
from preferans.history import history_of
from preferans.models import Pulya, Seat
from preferans.tables import PulyaTable
from preferans.working import Working


@require_safe
@polled
def index(request: HttpRequest) -> HttpResponse:
    def build() -> dict[str, Any]:
        games = Pulya.visible_to(viewer_of(request))
        if wanted := name_key(request.GET.get("q", "")[:100]):
            seats = Seat.objects.filter(Q(player__key__contains=wanted) | Q(guest_key__contains=wanted))
            games = games.filter(pk__in=seats.values("pulya"))
        return {"table": PulyaTable(with_results(games)).for_request(request)}

    return render_live(request, "preferans/index.html", "preferans/index_live.html", {}, build)


@require_safe
@polled
def pulya_page(request: HttpRequest, key: int) -> HttpResponse:
    viewer = viewer_of(request)
    pulya = get_object_or_404(with_results(Pulya.visible_to(viewer)), pk=key)
    return render_live(
        request,
        "preferans/pulya.html",
        "preferans/pulya_live.html",
        {"pulya": pulya},
        lambda: {"working": _working(pulya, viewer), "history": history_of(pulya, viewer)},
    )


def _working(pulya: Pulya, viewer: Viewer) -> Working | None:
    if (settlement := pulya.settlement()) is None:
        return None
    seats = pulya.seats.all()
    urls = [seat.player.get_absolute_url() if seat.player else "" for seat in seats]
    return Working(settlement, [seat.name for seat in seats], pulya.price_for(viewer), urls)
