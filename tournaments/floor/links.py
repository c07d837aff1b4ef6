"""The pages that give out judges' links, and the door through which those links lead."""

from django.contrib import messages
from django.db import models
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from clubsite.club.access import judge_required, viewer_of
from clubsite.club.models import Link
from clubsite.club.writing import writing
from tournaments.entry import rights
from tournaments.entry.new_game import number_in
from tournaments.models import Event, Placement, RosterPlace
from tournaments.models.game import NUMBER_LIMIT
from tournaments.organise.pages import changing, managing, page
from tournaments.rules.protocol import SEATS
from tournaments.views.lookup import event_at


def table_links(event: Event) -> dict[int, Link | None]:
    """Every table that the seating or else the roster needs, and any other that has a link."""
    count = Placement.objects.filter(stage__event=event).aggregate(last=models.Max("table"))["last"]
    count = count or RosterPlace.objects.filter(stage=event.stages.first()).count() // len(SEATS) or 1
    links: dict[int, Link | None] = dict.fromkeys(range(1, count + 1))
    for link in Link.working().filter(scope__startswith=rights.table_scope(event, "")):
        links[rights.table_of(link, event) or 0] = link
    return dict(sorted(links.items()))


@require_safe
def judging(request: HttpRequest, pk: int) -> HttpResponse:
    event = get_object_or_404(Event, pk=pk)
    if table := number_in(request.GET.dict(), "table"):
        return redirect(reverse("tournaments:game_new", args=[event.slug]) + f"?table={table}")
    return redirect("tournaments:evening", event.slug)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@managing
def judge_links(request: HttpRequest, event: Event) -> HttpResponse:
    if request.method == "POST":
        _change_links(request, event)
        return redirect(request.path)
    links = table_links(event)
    context = {"links": links.items(), "missing": None in links.values(), "another": max(links) + 1}
    return page(request, event, "judge_links", title=_("Judges' links"), **context)


def _change_links(request: HttpRequest, event: Event) -> None:
    account, table = viewer_of(request).account, number_in(request.POST.dict(), "table")
    if "table" in request.POST and not (table and table <= NUMBER_LIMIT):
        messages.error(request, _("There is no such table."))
    elif table and "revoke" in request.POST:
        Link.revoke(rights.table_scope(event, table), by=account)
    else:
        with changing(request, event):
            missing = [number for number, link in table_links(event).items() if link is None]
            for number in [table] if table else missing:
                rights.issue_table_link(event, number, account)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@judge_required
def evening_link(request: HttpRequest, slug: str) -> HttpResponse:
    event, account = event_at(slug), viewer_of(request).account
    if not event.is_evening:
        raise Http404
    scope = rights.evening_scope(event)
    if request.method == "POST":
        with writing(account):
            if "revoke" in request.POST:
                Link.revoke(scope)
            elif "renew" in request.POST or not Link.current(scope):
                rights.issue_evening_link(event, account)
        return redirect(request.path)
    context = {"event": event, "link": Link.current(scope)}
    return render(request, "tournaments/floor/evening_link.html", context)
