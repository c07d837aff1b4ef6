"""The answer to a request that failed. It asks nothing of the database, which may be the cause."""

import errno
import sys

from django.core.exceptions import BadRequest, SuspiciousOperation
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, UnreadablePostError
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views import defaults

from clubsite.club.api.problems import is_for_api, problem


def server_error(request: HttpRequest) -> HttpResponse:
    if _is_outage(sys.exception()):
        return _unavailable(request)
    return _answer(request, 500, _("Something broke on the site. The cause is in its log."))


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    # Django blames the request when a session cannot be stored.
    if _is_outage(exception):
        return _unavailable(request)
    if is_for_api(request):
        return problem(400, _("The request could not be read") + ".")
    return defaults.bad_request(request, exception)


def _is_outage(error: BaseException | None) -> bool:
    """Whether the database was out of reach, locked or full, so that the same request may work later."""
    while error:
        if isinstance(error, OperationalError | InterfaceError):
            return True
        if isinstance(error, OSError) and error.errno == errno.ENOSPC:
            return True
        error = error.__context__
    return False


def _unavailable(request: HttpRequest) -> HttpResponse:
    response = _answer(request, 503, _("The database is unavailable. Try again in a minute."))
    response["Retry-After"] = "10"
    return response


def _answer(request: HttpRequest, status: int, in_short: str) -> HttpResponse:
    if is_for_api(request):
        response = problem(status, in_short)
    else:
        # Without the request, whose context processors lead to the database.
        context = {"typed": _typed(request), "is_reading": request.method == "GET"}
        response = HttpResponse(render_to_string(f"{status}.html", context), status=status)
    response["Cache-Control"] = "no-store"
    return response


def _typed(request: HttpRequest) -> list[tuple[str, str]]:
    """The form's fields, to be sent again. Its CSRF token is among them: a forged form gains no true one."""
    if request.content_type != "application/x-www-form-urlencoded":
        return []
    try:
        fields = [(name, value) for name, values in request.POST.lists() for value in values]
    except (BadRequest, SuspiciousOperation, UnreadablePostError):
        return []
    return [] if any("password" in name for name, _value in fields) else fields
