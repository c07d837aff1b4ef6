"""A game's page for those from whom its result, or its bonuses, are hidden."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from clubsite.club.access import viewer_of
from clubsite.club.live import render_live
from tournaments.hiding import without_bonuses
from tournaments.live.story import story_of
from tournaments.models import Event, Game
from tournaments.results.seats import score_game

#: Whatever is not named here stays out, notes and protests too: they often quote a bonus.
_PUBLIC = (
    *("id", "stage", "date", "round", "table", "judge", "status", "rated", "counted", "hidden", "winner"),
    *("first_killed", "best_move", "best_move_blacks", "best_move_void", "named_blacks"),
)


def hidden_game_page(request: HttpRequest, pk: int) -> HttpResponse | None:
    """None unless the game is hidden from the viewer."""
    viewer = viewer_of(request)
    hidden = Game.objects.exclude(hidden="").exclude(status=Game.Status.DRAFT)
    stored = hidden.select_related("stage__event", "judge").filter(pk=pk).first()
    if stored is None or Game.objects.visible_to(viewer).filter(pk=pk).exists():
        return None

    def build() -> dict[str, Any]:
        if stored.hidden != Event.Hidden.BONUSES:
            return {}
        game = Game(**{name: getattr(stored, name) for name in _PUBLIC})
        seats = without_bonuses(stored.seats.select_related("player"))
        scores = score_game(game, seats, viewer) if game.counted else {}
        return {
            "game": game,
            "rows": [(seat, scores.get(seat.number)) for seat in seats],
            "many_stages": game.event.stages.count() > 1,
            "story": story_of(game, seats),
        }

    context = {"title": str(stored), "event": stored.event}
    return render_live(
        request, "tournaments/hidden_game.html", "tournaments/hidden_game_live.html", context, build
    )
