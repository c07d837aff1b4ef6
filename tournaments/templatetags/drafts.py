from django import template

from clubsite.club.access import Viewer
from tournaments.models import Event, Game

register = template.Library()


@register.simple_tag
def own_drafts(viewer: Viewer, event: Event | None = None) -> list[Game]:
    drafts = Game.objects.visible_to(viewer).filter(status=Game.Status.DRAFT).select_related("stage__event")
    return list((drafts.filter(stage__event=event) if event else drafts).order_by("-id"))
