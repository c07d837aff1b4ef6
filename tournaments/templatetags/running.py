from datetime import timedelta

from django import template
from django.utils import timezone

from tournaments.live.judging import running, running_at
from tournaments.models import Event, GameLog

register = template.Library()
#: An older game was abandoned. Only its own event still lists it, for somebody to finish or discard.
FRESH = timedelta(hours=12)


@register.simple_tag
def running_games(event: Event | None = None) -> list[GameLog]:
    if event:
        return running_at(event)
    return list(running().filter(started_at__gte=timezone.now() - FRESH))
