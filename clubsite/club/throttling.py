"""Slows the guessing of passwords. django-axes counts the failures of one login from one address."""

from ipaddress import IPv6Network, ip_address
from typing import Any

from axes.backends import AxesStandaloneBackend
from django.http import HttpRequest

from clubsite.club.rules.names import name_key


class Throttle(AxesStandaloneBackend):
    def authenticate(self, request: HttpRequest | None, *args: Any, **credentials: Any) -> None:
        # The shell has no request, and nobody to slow down.
        if request is not None:
            super().authenticate(request, *args, **credentials)


def login_of(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Every spelling that opens an account shares its count."""
    return name_key((credentials or {}).get("username") or "")[:255]


def address_of(request: HttpRequest) -> str:
    """The server has already put in the address that a trusted proxy reports."""
    try:
        address = ip_address(request.META.get("REMOTE_ADDR", "").strip("[]"))
    except ValueError:
        return "::"
    if address.version == 4:
        return str(address)
    # One IPv6 subscriber has a whole /64 to choose from.
    return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False).network_address)
