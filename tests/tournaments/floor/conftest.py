import pytest

from tests.tournaments.factories import make_event
from tests.tournaments.floor.hall import seat_twenty


@pytest.fixture
def cup(db):
    event = make_event()
    seat_twenty(event.stages.get())
    return event
