"""Hiding an event's results until the ceremony, and revealing them."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils.text import capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from clubsite.club.access import viewer_of
from clubsite.club.rules.messages import Refusal
from clubsite.club.wording import say
from tournaments.hiding import end_hiding, start_hiding, tables_in
from tournaments.models import Event
from tournaments.models.game import NUMBER_LIMIT
from tournaments.organise.decision_forms import current_stage
from tournaments.organise.pages import changing, done, managing, page


class HidingForm(forms.Form):
    def __init__(self, event: Event, data: Any = None) -> None:
        super().__init__(data)
        stage = event.hidden_stage or current_stage(event)
        played = max((number for number, _table in tables_in(stage)), default=0) if stage else 0
        self.fields["what"] = forms.ChoiceField(
            label=capfirst(_("what is hidden")),
            choices=Event.Hidden.choices,
            widget=forms.RadioSelect,
            initial=event.hidden or Event.Hidden.STANDINGS,
            help_text=_("With the bonuses go the judges' penalties and the automatic bonus."),
        )
        self.fields["stage"] = forms.ModelChoiceField(
            event.stages.all(), label=capfirst(_("stage")), empty_label=None, initial=stage
        )
        self.fields["round"] = forms.IntegerField(
            label=capfirst(_("from round")),
            min_value=1,
            max_value=NUMBER_LIMIT,
            initial=event.hidden_round or played + 1,
            help_text=_("This round and all after it, in later stages too."),
        )


@managing
def hide(request: HttpRequest, event: Event) -> HttpResponse:
    form = HidingForm(event, request.POST or None)
    if form.is_valid():
        asked = form.cleaned_data
        try:
            with changing(request, event):
                start_hiding(event, asked["what"], asked["stage"], asked["round"])
        except Refusal as refusal:
            form.add_error(None, say(refusal))
        else:
            return done(request, event, gettext("Results hidden"))
    lead = _("Only judges and organisers who do not play here will see them, until you reveal them.")
    return page(request, event, "hiding", title=_("Hide the results"), lead=lead, form=form)


@require_POST
@managing
def reveal(request: HttpRequest, event: Event) -> HttpResponse:
    end_hiding(event, viewer_of(request).account)
    return done(request, event, gettext("Results revealed"))
