"""A running game for spectators and the projector: only what the table itself knows."""

from hashlib import sha256
from typing import Any, NamedTuple

from django.core.cache import cache
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language, pgettext
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from clubsite.club.access import club_of, viewer_of
from clubsite.club.live import SEEN
from tournaments.live import judging
from tournaments.live.hand_over import state_of
from tournaments.live.story import period, result_in_words
from tournaments.models import Event, GameLog
from tournaments.rules.live.course import Course, play, public
from tournaments.rules.live.state import Exit, State, Step
from tournaments.rules.protocol import SEATS

#: Red can win once three have left, and the moment at which a game stops tells who won.
SAFE_EXITS = 2
_SPEECHES = {Step.SPEECH, Step.TIE_SPEECH, Step.LAST_WORDS, Step.BEST_MOVE, Step.FREE}
_DIGEST = "DIGEST"


class PublicSeat(NamedTuple):
    number: int
    name: str
    fouls: int
    #: How the player left, in words.
    left: str
    speaks: bool

    @property
    def foul_marks(self) -> str:
        return "●" * self.fouls


def leave_for(request: HttpRequest, address: str) -> HttpResponse:
    return HttpResponseClientRedirect(address) if HtmxDetails(request) else redirect(address)


@never_cache
@require_safe
def watch(request: HttpRequest, pk: int) -> HttpResponse:
    log = GameLog.objects.select_related("game__stage__event", "game__judge").filter(game=pk).first()
    is_poll, is_panel = bool(HtmxDetails(request)), "panel" in request.GET
    if log is None or not log.game.is_draft or log.game.event.closed:
        if is_panel:  # The projector drops it with the club's next revision.
            return HttpResponse(status=204)
        if log:
            return leave_for(request, (log.game.event if log.game.is_draft else log.game).get_absolute_url())
        if is_poll:
            return leave_for(request, "/")
        raise Http404

    key = f"course:{log.key}:{log.length}:{club_of(request).revision}:{get_language()}:{is_panel}"
    if (shown := cache.get(key)) is None:
        cache.set(key, shown := _rendered(log, is_panel=is_panel))
    digest, html = shown
    if is_poll:
        return HttpResponse(status=204) if request.GET.get(SEEN) == digest else HttpResponse(html)
    viewer, game = viewer_of(request), log.game
    context = {
        "game": game,
        "event": game.event,
        "course": SafeString(html),
        "is_judge": judging.judges(viewer, game),
        "may_take_over": judging.may_take_over(viewer, game),
    }
    return render(request, "tournaments/live/watch.html", context)


def _rendered(log: GameLog, *, is_panel: bool) -> tuple[str, str]:
    """Polls compare a digest of what is shown, since a count of moves would betray the secret ones."""
    context = {
        "game": log.game,
        "course": public_course(log),
        "takeovers": log.takeovers.select_related("by__player"),
        "poll": f"{log.get_absolute_url()}?{'panel&' if is_panel else ''}{SEEN}={_DIGEST}",
    }
    html = render_to_string(f"tournaments/live/{'panel' if is_panel else 'course'}.html", context)
    digest = sha256(html.encode()).hexdigest()[:16]
    return digest, html.replace(_DIGEST, digest, 1)


def public_course(log: GameLog) -> dict[str, Any]:
    state, is_cut = (
        _opening(log) if log.game.event.hidden == Event.Hidden.STANDINGS else (state_of(log), False)
    )
    state = public(state)
    names = {seat.number: seat.occupant for seat in log.game.seats.select_related("player")}
    exits = {
        Exit.VOTED: pgettext("how a player left", "voted out"),
        Exit.SHOT: pgettext("how a player left", "shot"),
        Exit.REMOVED: pgettext("how a player left", "removed"),
        Exit.FORFEIT: pgettext("how a player left", "forfeit"),
    }
    speaker = state.turn if state.step in _SPEECHES and not is_cut else None
    seats = [
        PublicSeat(
            seat.number,
            names.get(seat.number, "—"),
            seat.fouls,
            exits[seat.out_how] if seat.out_how else "",
            seat.number == speaker,
        )
        for seat in state.seats
    ]
    if is_cut:
        return {"seats": seats, "doing": _("The rest is hidden until the prize-giving.")}
    is_timeless = state.switches.light or state.step in (Step.ROLES, Step.OVER)
    return {
        "seats": seats,
        "period": "" if is_timeless else period(state.phase, state.day),
        "doing": _doing(state),
        "nominees": [nomination.seat for nomination in state.nominees],
    }


def _opening(log: GameLog) -> tuple[State, bool]:
    """The last state that says nothing of the winner, and whether the game has gone beyond it."""
    moves, course, safe = log.bodies(), Course(log.switches), 0
    for count, move in enumerate(moves, 1):
        course.add(move)
        if course.state.step != Step.OVER and len(SEATS) - len(course.state.living) <= SAFE_EXITS:
            safe = count
    return play(log.switches, moves[:safe]), safe < len(moves)


def _doing(state: State) -> str:
    if state.step == Step.OVER:
        return f"{_('The game is over.')} {result_in_words(state)}"
    speaks = _("No. %(seat)s speaks")
    doings = {
        Step.ROLES: _("The roles are being dealt"),
        Step.SPEECH: speaks,
        Step.FREE: speaks,
        Step.VOTE: _("Voting on no. %(seat)s"),
        Step.TIE_SPEECH: _("A tie: no. %(seat)s speaks"),
        Step.LIFT: _("Voting on a lift"),
        Step.NO_VOTE: _("The vote is cancelled by a removal."),
        Step.LAST_WORDS: _("Last words of no. %(seat)s"),
        Step.BEST_MOVE: _("Best move of no. %(seat)s"),
    }
    return doings.get(state.step, _("The town sleeps")) % {"seat": state.turn}
