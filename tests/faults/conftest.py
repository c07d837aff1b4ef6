import pytest

from tests.faults.clubs import Phone, new_club

SETTING_UP = """
from django.test import Client
from clubsite.club.models import Account
from tournaments.models import Event

Event.start(preset="club", slug="cup", name="Cup")
for number in range(10):
    client = Client()
    client.force_login(Account.objects.create_user(f"judge{number}", role="judge" if number else "organiser"))
    print(client.cookies["sessionid"].value)
"""


@pytest.fixture(scope="session")
def template(tmp_path_factory):
    """Migrated once: a club with an evening, and the sessions of ten judges. The first also organises."""
    with new_club(tmp_path_factory.mktemp("template")) as club:
        migrating = "from clubsite.club.commands import prepare_database; prepare_database()"
        yield club, club.run("shell", "--verbosity", "0", "--command", migrating + SETTING_UP).split()


@pytest.fixture
def club(template, tmp_path):
    with new_club(tmp_path, template[0]) as club:
        yield club


@pytest.fixture
def judges(template):
    return [Phone(session) for session in template[1]]
