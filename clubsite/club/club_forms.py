"""The club's settings, seasons and players."""

from functools import cache
from zoneinfo import available_timezones

from django import forms
from django.utils.translation import gettext_lazy as _

from clubsite.club.forms import FactForm
from clubsite.club.models import Club


@cache
def _time_zones() -> list[tuple[str, str]]:
    return [
        (name, name.replace("_", " ")) for name in sorted(available_timezones() - {"localtime", "Factory"})
    ]


class ClubForm(FactForm[Club]):
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=_time_zones,
        help_text=_("Games until 6 in the morning belong to the evening before."),
    )

    class Meta:
        model = Club
        fields = ["name", "time_zone"]
