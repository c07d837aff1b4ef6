import pytest
from django.db import connection

from clubsite.club.writing import writing
from tests.tournaments.factories import make_event, make_game
from tournaments.recount import ledger

pytestmark = [
    pytest.mark.django_db,
    pytest.mark.skipif(connection.vendor != "postgresql", reason="only PostgreSQL's planner is helped"),
]


def answer(query):
    with connection.cursor() as cursor:
        cursor.execute(query)
        return cursor.fetchone()[0]


def test_a_connection_plans_for_tables_in_memory():
    assert (answer("SHOW random_page_cost"), answer("SHOW jit")) == ("1.1", "off")


def test_a_large_write_is_recounted_with_fresh_statistics(monkeypatch):
    monkeypatch.setattr(ledger, "MANY_GAMES", 3)
    event = make_event()
    with writing():
        for number in (1, 2, 3):
            make_game(event, round=number)
    assert answer("SELECT reltuples FROM pg_class WHERE relname = 'tournaments_seat'") == 30
