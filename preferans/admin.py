from datetime import date
from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import ValidationError
from django.db import models
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from clubsite.club.admin_base import TYPED_NUMBERS, ReadOnlyAdmin, SiteAdmin
from clubsite.club.forms import FactForm
from clubsite.club.rules.messages import Refusal
from clubsite.club.wording import say
from preferans.game_form import OVERTAKEN
from preferans.games import with_results
from preferans.models import Balance, DealRecord, Pulya, Seat
from preferans.models.pulya import sheet_of, validate_open_season
from preferans.rules.sheet import MOST_PLAYERS


class SeatFormSet(forms.BaseInlineFormSet[Seat, Pulya, "forms.ModelForm[Seat]"]):
    def clean(self) -> None:
        super().clean()
        if any(self.errors):
            return
        seats = [form.instance for form in self.forms if form.cleaned_data and form not in self.deleted_forms]
        try:
            sheet = sheet_of(seats)
        except Refusal as refusal:
            raise ValidationError(say(refusal)) from None
        if sheet is None:
            raise ValidationError(
                gettext("A pulya needs 2 to 4 seats, numbered from 1, and no whists on an empty seat.")
            )


class SeatInline(admin.TabularInline[Seat, Pulya]):
    model = Seat
    formset = SeatFormSet
    formfield_overrides = TYPED_NUMBERS
    extra = max_num = MOST_PLAYERS


class PulyaAdminForm(FactForm[Pulya]):
    def clean_played_on(self) -> date:
        day: date = self.cleaned_data["played_on"]
        validate_open_season(day)
        return day

    def clean_first_dealer(self) -> int:
        return int(self.cleaned_data["first_dealer"] or 0)

    def clean_allpass_run(self) -> int:
        return int(self.cleaned_data["allpass_run"] or 0)

    def clean(self) -> dict[str, Any] | None:
        # Not FactForm's check, which sees only this form's fields: the seats belong to the version too.
        stored = self.instance.stored_version()
        if self.cleaned_data.get("version", "") != stored:
            self.data = dict(self.data.items()) | {"version": stored}
            raise ValidationError(OVERTAKEN)
        return super().clean()


@admin.register(Pulya)
class PulyaAdmin(SiteAdmin[Pulya]):
    form = PulyaAdminForm
    inlines = [SeatInline]
    list_display = ["played_on", "convention", "players", "running", "annulled"]
    list_filter = ["convention", "running", "annulled", "played_on"]
    search_fields = ["seats__player__key", "seats__guest_key"]

    def get_queryset(self, request: HttpRequest) -> models.QuerySet[Pulya]:
        return with_results(super().get_queryset(request))

    @admin.display(description=_("players"))
    def players(self, pulya: Pulya) -> str:
        return ", ".join(seat.name for seat in pulya.seats.all())


@admin.register(Seat)
class SeatAdmin(ReadOnlyAdmin[Seat]):
    """Seats are edited together, on their pulya's page."""

    list_display = ["__str__", "pulya", "number", "pool", "mountain"]
    list_filter = ["pulya__convention", "pulya__played_on"]
    list_select_related = ["pulya", "player"]
    search_fields = ["player__key", "guest_key"]


@admin.register(DealRecord)
class DealAdmin(SiteAdmin[DealRecord]):
    """Saving replays the game; a deal that the rules refuse undoes the save."""

    form = FactForm[DealRecord]
    list_display = ["id", "pulya", "facts", "undone"]
    list_filter = ["undone", "pulya__convention", "pulya__played_on"]
    list_select_related = ["pulya"]
    ordering = ["-id"]
    raw_id_fields = ["pulya"]
    search_fields = ["pulya__seats__player__key", "pulya__seats__guest_key"]


@admin.register(Balance)
class BalanceAdmin(ReadOnlyAdmin[Balance]):
    list_display = ["seat", "seat__pulya", "whists", "exact", "deals", "contracts_made", "miseres_made"]
    list_filter = ["seat__pulya__convention", "seat__pulya__played_on"]
    list_select_related = ["seat__pulya", "seat__player"]
    search_fields = ["seat__player__key", "seat__guest_key"]
