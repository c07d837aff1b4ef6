from datetime import date

from django import template

from tournaments.models import Event
from tournaments.views.schedule import scheduled

register = template.Library()


@register.filter
def phase_on(event: Event, today: date) -> str:
    """`running`, `coming` or `past`."""
    return str(getattr(scheduled(today).filter(pk=event.pk).first(), "phase", ""))
