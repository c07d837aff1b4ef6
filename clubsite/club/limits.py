"""Turns away a request that is too large, or whose address no database could look up."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from clubsite.club.access import viewer_of

MEGABYTE = 2**20
LARGEST_FORM = 2 * MEGABYTE
LARGEST_KEY = 2**63 - 1
#: It checks its own addresses, so as to refuse them in JSON.
API = "/api/v1/"


class LimitsMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        has_nul = "\0" in request.path or "%00" in request.META.get("QUERY_STRING", "")
        if has_nul and not request.path.startswith(API):
            raise BadRequest("A NUL in the address")
        length = str(request.META.get("CONTENT_LENGTH", ""))
        if length.isdecimal() and int(length) > LARGEST_FORM:
            # Organisers import whole seasons, as files or as pasted cells.
            limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE if viewer_of(request).is_organiser else LARGEST_FORM
            if int(length) > limit:
                return render(request, "club/too_large.html", {"limit": limit // MEGABYTE}, status=413)
        return self.get_response(request)

    def process_view(self, request: HttpRequest, view: Any, args: Any, parts: dict[str, Any]) -> None:
        too_large = any(isinstance(part, int) and part > LARGEST_KEY for part in parts.values())
        if too_large and not request.path.startswith(API):
            raise Http404
