"""The one-time link at which the owner's account is made. Only its digest is stored."""

import hashlib
import secrets

from django.conf import settings
from django.utils.crypto import salted_hmac

from clubsite.club.models import Account, Club
from clubsite.club.writing import writing


def has_owner() -> bool:
    return Account.objects.filter(is_superuser=True).exists()


def issue_token() -> str | None:
    """A new token in place of any earlier one, or None once the club has an owner."""
    with writing():
        if has_owner():
            return None
        token = _shared_token() if settings.PUBLIC_HOST else secrets.token_urlsafe(24)
        Club.objects.update(setup_digest=_digest(token))
    return token


def is_current(token: str, club: Club) -> bool:
    return secrets.compare_digest(_digest(token), club.setup_digest) and not has_owner()


def _shared_token() -> str:
    """The same in each of a server's processes, so that one's start does not end another's link."""
    return salted_hmac("first start", settings.PUBLIC_HOST, algorithm="sha256").hexdigest()[:40]


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
