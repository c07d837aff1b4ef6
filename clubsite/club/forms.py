"""Fields and form behaviour shared by the whole site."""

import secrets
from decimal import Decimal
from typing import Any, TypeVar

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext as _

from clubsite.club.access import viewer_of
from clubsite.club.models import Fact
from clubsite.club.models.named import KEY_LENGTH
from clubsite.club.rules.messages import Refusal
from clubsite.club.rules.numbers import parse_decimal, trimmed
from clubsite.club.wording import localised, say
from clubsite.club.writing import writing

F = TypeVar("F", bound=Fact)


def new_token() -> str:
    """Identifies one filling-in of a form, so that sending it twice makes one record."""
    return secrets.token_hex(16)


class HiddenField(forms.CharField):
    """What a page sends back by itself: a version, a token or a name's key."""

    widget = forms.HiddenInput

    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=KEY_LENGTH, **options)


class NumberField(forms.DecimalField):
    """Accepts `0,3` and `0.3` alike, and shows the language's own decimal mark."""

    def __init__(self, **options: Any) -> None:
        options.setdefault("widget", forms.TextInput({"inputmode": "decimal", "autocomplete": "off"}))
        super().__init__(**options)

    def to_python(self, value: Any) -> Any:
        if value is None or not str(value).strip():
            return None
        try:
            number = parse_decimal(str(value))
        except Refusal as refusal:
            raise ValidationError(say(refusal), code="invalid") from None
        return Decimal(trimmed(number, 20))

    def prepare_value(self, value: Any) -> Any:
        return localised(trimmed(value)) if isinstance(value, Decimal) else value


class DayInput(forms.DateInput):
    input_type = "date"

    def __init__(self, attrs: dict[str, Any] | None = None) -> None:
        super().__init__(attrs, format="%Y-%m-%d")


class FactForm(forms.ModelForm[F]):
    """Refuses, once, to overwrite what somebody else saved while this form was open."""

    version = HiddenField(required=False)

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if not self.is_bound:
            self.initial["version"] = self.instance.stored_version()

    def clean(self) -> dict[str, Any] | None:
        stored = self.instance.stored_version()
        differing = [str(self[name].label) for name in self.changed_data if name != "version"]
        if differing and self.cleaned_data.get("version", "") != stored:
            data = self.data.copy()  # type: ignore[attr-defined]
            data[self.add_prefix("version")] = stored
            self.data = data
            message = _(
                "Somebody saved this record while you were editing it. Your version differs in: %(fields)s. "
                "Save again to replace theirs."
            )
            self.add_error(None, message % {"fields": ", ".join(differing)})
        return super().clean()


def saved(request: HttpRequest, form: "forms.BaseModelForm[Any]") -> bool:
    """Validate and save under the club's lock. If not saved, the form says why and keeps its input."""
    if not form.is_bound:
        return False
    try:
        with writing(viewer_of(request).account):
            if not form.is_valid():
                return False
            form.save()
    except Refusal as refusal:
        form.add_error(None, say(refusal))
        return False
    return True
