from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from clubsite.club.access import organiser_required
from clubsite.club.forms import saved
from tournaments.models import Event
from tournaments.organise.event_forms import NewEventForm


@organiser_required
def new(request: HttpRequest) -> HttpResponse:
    form = NewEventForm(request.POST or None)
    if saved(request, form):
        return redirect("tournaments:manage", form.instance.slug)
    return render(request, "form_page.html", {"title": _("New tournament"), "form": form})


@organiser_required
def manage(request: HttpRequest, slug: str) -> HttpResponse:
    event = get_object_or_404(Event, slug=slug)
    return render(request, "tournaments/organise/manage.html", {"event": event})
