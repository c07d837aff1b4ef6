import django_tables2 as tables
from django.template.loader import render_to_string
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from clubsite.club.tables import SiteTable, styled
from preferans.models import Pulya


class PulyaTable(SiteTable):
    date = tables.Column(
        pgettext_lazy("pulya", "Game"),
        accessor="played_on",
        order_by=("played_on", "id"),
        attrs=styled("pulya-day"),
    )
    results = tables.Column(_("Results, in whists"), accessor="pk", orderable=False, attrs=styled("prose"))

    class Meta:
        order_by = "-date"

    def render_date(self, record: Pulya) -> str:
        return format_html(
            '<a href="{}">{}<small>{}</small></a>',
            record.get_absolute_url(),
            date_format(record.played_on, "SHORT_DATE_FORMAT"),
            record.get_convention_display(),
        )

    def render_results(self, record: Pulya) -> str:
        return render_to_string("preferans/results.html", {"pulya": record})
