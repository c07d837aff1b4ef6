"""One account for each role."""

from collections.abc import Mapping

from django.utils.crypto import get_random_string
from django.utils.translation import gettext_lazy as _

from clubsite.club.models import Account, Player

OWNER = "owner"
#: By login: the role's label, and the nickname behind the account.
STAFF = {
    "judge": (Account.Role.JUDGE.label, "Фемида"),
    "organiser": (Account.Role.ORGANISER.label, "Маэстро"),
    OWNER: (_("Owner"), "Барон"),
}
#: Easy to copy onto a phone: no capitals, and nothing that looks like something else.
_PASSWORD_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


def create_accounts(players: Mapping[str, Player]) -> dict[str, Account]:
    """Nobody can sign in to these until `logins` gives them passwords."""
    return {
        login: Account.objects.create_user(
            login,
            role=Account.Role.JUDGE if login == "judge" else Account.Role.ORGANISER,
            player=players[nickname],
            is_staff=login == OWNER,
            is_superuser=login == OWNER,
        )
        for login, (_label, nickname) in STAFF.items()
    }


def logins() -> list[tuple[str, str, str]]:
    """Give each demo account a new password, and return each role's label, login and password."""
    issued = []
    for login, (label, _nickname) in STAFF.items():
        # A visitor may have renamed or removed an account since the last start.
        if account := Account.objects.filter(username=login).first():
            password = get_random_string(12, _PASSWORD_LETTERS)
            account.set_password(password)
            account.save(update_fields=["password"])
            issued.append((str(label), login, password))
    return issued
