"""What the admin's pages for an event's parts share."""

from typing import Any

from django import forms
from django.db import models
from django.http import HttpRequest
from django.utils.translation import gettext as _

from clubsite.club.access import viewer_of
from clubsite.club.admin_base import SECRET_CHANGES, M, SiteAdmin
from clubsite.club.forms import F, FactForm, new_token
from clubsite.club.wording import say
from tournaments.hiding import secret_changes
from tournaments.locks import closed_event
from tournaments.models import Event, Stage, Team
from tournaments.models.game import events_hidden_from

SECRET_CHANGES.append(secret_changes)


class PartChoice(forms.ModelChoiceField[Stage | Team]):
    """Stages and teams have the same names in many events."""

    def __init__(self, queryset: models.QuerySet[Any], **options: Any) -> None:
        newest_first = queryset.select_related("event").order_by("-event_id", *queryset.model._meta.ordering)
        super().__init__(newest_first, **options)

    def label_from_instance(self, obj: Stage | Team) -> str:
        return f"{obj.event} · {obj}"


def _event_of(parent: object) -> Event | None:
    return parent if isinstance(parent, Event) else getattr(parent, "event", None)


class PartForm(FactForm[F]):
    """Says that the event is locked while what was typed can still be kept."""

    def clean(self) -> dict[str, Any] | None:
        parents = ("event", "stage", "team")
        chosen = {event for name in parents if (event := _event_of(self.cleaned_data.get(name)))}
        stored = {event for name in parents if (event := _event_of(getattr(self.instance, name, None)))}
        if len(chosen) > 1:
            self.add_error("team", _("This team belongs to another event."))
        if locked := next((event for event in chosen | stored if event.closed), None):
            self.add_error(None, say(closed_event(locked)))
        return super().clean()


class OnceForm(PartForm[F]):
    """For a model with a `token`: sending the form twice makes one record."""

    filling = forms.CharField(widget=forms.HiddenInput, max_length=32, required=False)

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.initial["filling"] = self["filling"].data or new_token()

    def clean(self) -> dict[str, Any] | None:
        if not self.instance.pk and (token := self.cleaned_data.get("filling")):
            self.instance.token = token  # type: ignore[attr-defined]
            if type(self.instance)._base_manager.filter(token=token).exists():
                self.add_error(None, _("This form has been saved already. Open a new one to add another."))
        return super().clean()


class ResultAdmin(SiteAdmin[M]):
    """For a stage's rows that tell its results, which an event may hide from an owner who plays in it."""

    def get_queryset(self, request: HttpRequest) -> models.QuerySet[M]:
        return super().get_queryset(request).exclude(stage__event__in=events_hidden_from(viewer_of(request)))


class PartAdmin(SiteAdmin[F]):
    form: type["forms.ModelForm[Any]"] = PartForm

    def formfield_for_foreignkey(
        self, db_field: "models.ForeignKey[Any, Any]", request: HttpRequest, **options: Any
    ) -> "forms.ModelChoiceField[Any] | None":
        if db_field.related_model in (Stage, Team):
            options["form_class"] = PartChoice
        return super().formfield_for_foreignkey(db_field, request, **options)

    def report(self, request: HttpRequest, count: int) -> None:
        self.message_user(request, _("Records changed: %(count)s.") % {"count": count})
