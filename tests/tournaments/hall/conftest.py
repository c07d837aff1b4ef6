import pytest

from clubsite.club.models import Player
from tests.tournaments.factories import TEN, make_event
from tournaments.models import Placement


@pytest.fixture
def event(db):
    """Eleven players and one table: Лось rests in round 1, Аист in round 2, Барс in round 3."""
    event, names = make_event(), [*TEN, "Лось"]
    players, stage = Player.for_names(names), event.stages.get()
    Placement.objects.bulk_create(
        Placement(stage=stage, round=number, table=1, seat=seat, player=players[name])
        for number, resting in enumerate(["Лось", "Аист", "Барс"], 1)
        for seat, name in enumerate([name for name in names if name != resting], 1)
    )
    return event
