from django import template
from django.utils.html import format_html

register = template.Library()


@register.simple_tag(takes_context=True)
def section_link(context: template.RequestContext, url: str, label: str, *also_under: str) -> str:
    """A link that is marked on every page under its address."""
    return _link(url, label, context.request.path.startswith((url, *also_under)))


@register.simple_tag(takes_context=True)
def tab_link(context: template.RequestContext, url: str, label: str) -> str:
    """A link that is marked on its own page alone."""
    return _link(url, label, context.request.path == url)


def _link(url: str, label: str, current: bool) -> str:
    if current:
        return format_html('<a href="{}" aria-current="page">{}</a>', url, label)
    return format_html('<a href="{}">{}</a>', url, label)
