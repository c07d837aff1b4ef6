"""One-time links by which a person chooses their own password: an invitation and a reset are the same."""

from datetime import timedelta

from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from clubsite.club.access import Viewer
from clubsite.club.models import Account, Link

GOOD_FOR = timedelta(days=3)
_PREFIX = "account:"


def scope_of(account: Account) -> str:
    """Changes with the password, so a link works once, and with ownership, which no organiser may gain."""
    state = f"{account.password} {account.is_superuser}"
    stamp = salted_hmac("clubsite.invitation", state, algorithm="sha256").hexdigest()[:16]
    return f"{_PREFIX}{account.pk}:{stamp}"


def invite(account: Account, by: Account | None) -> Link:
    return Link.issue(scope_of(account), reverse("club:welcome"), expires_at=timezone.now() + GOOD_FOR, by=by)


def invited(viewer: Viewer) -> Account | None:
    """Whose password this device may choose."""
    for link in viewer.links:
        if link.scope.startswith(_PREFIX):
            account = Account.objects.filter(pk=link.scope.split(":")[1], is_active=True).first()
            if account and scope_of(account) == link.scope:
                return account
    return None
