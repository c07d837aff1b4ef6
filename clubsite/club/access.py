"""Who is asking, and what they may do."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any, Concatenate, ParamSpec

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.utils.functional import SimpleLazyObject

from clubsite.club.models import Account, Club

P = ParamSpec("P")
View = Callable[Concatenate[HttpRequest, P], HttpResponse]


@dataclass(frozen=True)
class Viewer:
    """A visitor reads; a judge enters games; an organiser also manages the club."""

    account: Account | None = None

    @property
    def is_judge(self) -> bool:
        return self.account is not None

    @property
    def is_organiser(self) -> bool:
        return self.account is not None and self.account.is_organiser

    @property
    def audience(self) -> str:
        """Viewers with the same audience may share a cached page."""
        return f"{self.account.pk}:{self.is_organiser}" if self.account else "public"


VISITOR = Viewer()


def viewer_of(request: HttpRequest) -> Viewer:
    user = getattr(request, "user", None)
    return Viewer(user) if isinstance(user, Account) else VISITOR


def club_of(request: HttpRequest) -> Club:
    """The club's row, read at most once for a request."""
    if "clubsite.club" not in request.META:
        request.META["clubsite.club"] = Club.load()
    club: Club = request.META["clubsite.club"]
    return club


def page_context(request: HttpRequest) -> dict[str, Any]:
    return {
        "club": SimpleLazyObject(lambda: club_of(request)),
        "viewer": SimpleLazyObject(lambda: viewer_of(request)),
    }


def _guarded(view: View[P], allows: Callable[[Viewer], bool]) -> View[P]:
    @wraps(view)
    def guarded(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        viewer = viewer_of(request)
        if viewer.account is None:
            return redirect_to_login(request.get_full_path())
        if not allows(viewer):
            raise PermissionDenied
        return view(request, *args, **kwargs)

    return guarded


def judge_required(view: View[P]) -> View[P]:
    return _guarded(view, lambda viewer: viewer.is_judge)


def organiser_required(view: View[P]) -> View[P]:
    return _guarded(view, lambda viewer: viewer.is_organiser)
