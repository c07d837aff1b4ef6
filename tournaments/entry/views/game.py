"""A game's page, and what a judge can do to a saved game."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from clubsite.club.access import judge_required, viewer_of
from clubsite.club.live import polled, render_live
from clubsite.club.rules.messages import Refusal
from clubsite.club.wording import say
from clubsite.club.writing import writing
from tournaments.entry import rights, saving
from tournaments.entry.history import history
from tournaments.live.judging import running
from tournaments.live.story import story_of
from tournaments.live.watching import leave_for
from tournaments.models import Game
from tournaments.models.game import NOTES_LENGTH, REASON_LENGTH
from tournaments.results.seats import score_game
from tournaments.views.hidden_game import hidden_game_page


def visible_game(request: HttpRequest, pk: int) -> Game:
    games = Game.objects.visible_to(viewer_of(request)).select_related("stage__event", "judge")
    return get_object_or_404(games, pk=pk)


@require_safe
@polled
def game_page(request: HttpRequest, pk: int) -> HttpResponse:
    if (hidden := hidden_game_page(request, pk)) is not None:
        return hidden
    if log := running().filter(game=pk).first():
        return leave_for(request, log.get_absolute_url())
    game = visible_game(request, pk)

    def build() -> dict[str, Any]:
        seats = list(game.seats.select_related("player"))
        scores = score_game(game, seats, viewer_of(request)) if game.counted else {}
        return {
            "rows": [(seat, scores.get(seat.number)) for seat in seats],
            "replay": game.replays.exclude(status=Game.Status.DRAFT).order_by("id").last(),
            "many_stages": game.event.stages.count() > 1,
            "history": history(game),
            "story": story_of(game, seats),
        }

    context = {"game": game, "event": game.event, "reason_length": REASON_LENGTH}
    context |= {"writes": rights.may_write(viewer_of(request), game), "notes_length": NOTES_LENGTH}
    return render_live(
        request, "tournaments/entry/game.html", "tournaments/entry/game_live.html", context, build
    )


@require_POST
@judge_required
def game_annul(request: HttpRequest, pk: int) -> HttpResponse:
    game = visible_game(request, pk)
    replay = "replay" in request.POST
    field = forms.CharField(
        max_length=REASON_LENGTH, required=replay, error_messages={"required": _("Say why it is replayed.")}
    )
    try:
        saving.annul(game, field.clean(request.POST.get("reason")), viewer_of(request).account, replay=replay)
        if replay:
            form = reverse("tournaments:game_new", args=[game.event.slug])
            return redirect(f"{form}?stage={game.stage_id}&round={game.round}&table={game.table}")
    except forms.ValidationError as error:
        messages.error(request, " ".join(error.messages))
    except Refusal as refusal:
        messages.error(request, say(refusal))
    return redirect(game)


@require_POST
@judge_required
def game_ruling(request: HttpRequest, pk: int) -> HttpResponse:
    game = visible_game(request, pk)
    try:
        typed = request.POST.get("outcome", "").replace("\r\n", "\n")
        outcome = forms.CharField(max_length=NOTES_LENGTH, required=False).clean(typed)
        saving.rule_on_protest(game, outcome, viewer_of(request).account)
    except forms.ValidationError as error:
        messages.error(request, " ".join(error.messages))
    except Refusal as refusal:
        messages.error(request, say(refusal))
    return redirect(game)


@require_POST
@judge_required
def game_restore(request: HttpRequest, pk: int) -> HttpResponse:
    game = visible_game(request, pk)
    try:
        saving.restore(game, viewer_of(request).account)
    except Refusal as refusal:
        messages.error(request, say(refusal))
    return redirect(game)


@require_POST
@rights.judge_or_link_required
def draft_discard(request: HttpRequest, pk: int) -> HttpResponse:
    viewer = viewer_of(request)
    with writing(viewer.account):
        game = Game.objects.visible_to(viewer).filter(pk=pk).first()
        # A draft that is gone was discarded by this request's first try. Somebody else's is not gone.
        rights.require(rights.may_write(viewer, game) if game else not Game.objects.filter(pk=pk).exists())
        if game and not game.is_draft:
            messages.error(request, _("This game is already saved. It can be annulled, but not deleted."))
            return redirect(game)
        address = game.event.get_absolute_url() if game else "tournaments:index"
        if game:
            game.delete()
    messages.success(request, _("The draft is deleted."))
    return redirect(address)
