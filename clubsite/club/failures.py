"""The answer to a request that failed. It asks nothing of the database, which may be the cause."""

import errno
import sys

from django.core.exceptions import BadRequest, SuspiciousOperation
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, UnreadablePostError
from django.template.loader import render_to_string
from django.views import defaults


def server_error(request: HttpRequest) -> HttpResponse:
    if _is_outage(sys.exception()):
        return _page(request, "503.html", 503)
    return _page(request, "500.html", 500)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    # Django blames the request when a session cannot be stored.
    if _is_outage(exception):
        return _page(request, "503.html", 503)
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


def _page(request: HttpRequest, template: str, status: int) -> HttpResponse:
    # Without the request, whose context processors lead to the database.
    text = render_to_string(template, {"typed": _typed(request), "is_reading": request.method == "GET"})
    headers = {"Cache-Control": "no-store"} | ({"Retry-After": "10"} if status == 503 else {})
    return HttpResponse(text, status=status, headers=headers)


def _typed(request: HttpRequest) -> list[tuple[str, str]]:
    """The form's fields, to be sent again. Its CSRF token is among them: a forged form gains no true one."""
    if request.content_type != "application/x-www-form-urlencoded":
        return []
    try:
        fields = [(name, value) for name, values in request.POST.lists() for value in values]
    except (BadRequest, SuspiciousOperation, UnreadablePostError):
        return []
    return [] if any("password" in name for name, _value in fields) else fields
