"""The demo club's preferans: weekly pulyas, first on paper and then deal by deal, and one being played."""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from random import Random

from django.utils import timezone

from clubsite.club.models import Player
from preferans.games import record_sheet, replace_sheet
from preferans.models import DealRecord, Pulya
from preferans.rules.conventions import CONVENTIONS
from preferans.rules.deals import deal_as_json
from preferans.rules.random_deals import play_on
from preferans.rules.replay import Game
from preferans.rules.sheet import Sheet

WEEKS, PAPER_WEEKS = 18, 3
LONG_GAME, RUNNING_GAME = 60, 11
#: Far more deals than a pool takes to close.
UNTIL_CLOSED = 500


def play_pulyas(random: Random, today: date, regulars: Sequence[Player]) -> None:
    days = [today - timedelta(weeks=weeks_ago, days=2) for weeks_ago in reversed(range(WEEKS))]
    for week, day in enumerate(days[:-1]):
        table: list[Player | str] = [*random.sample(regulars, (3, 4, 3, 3, 4, 3, 2)[week % 7])]
        if week % 8 == 4:
            table[-1] = "Сергей Петрович"
        convention = ("sochi", "leningrad", "sochi", "rostov", "sochi")[week % 5]
        game = _played(random, convention, len(table), random.choice([10, 20]), UNTIL_CLOSED)
        if week < PAPER_WEEKS:
            record_sheet(convention, table, game.sheet, day)
        else:
            _store(game, table, day, price=Decimal("0.5") if week % 2 else None)
    # A target this high is not reached: the players finish by agreement.
    _store(_played(random, "leningrad", 4, 60, LONG_GAME), regulars[:4], days[-1])
    _store(_played(random, "sochi", 3, 20, RUNNING_GAME), regulars[-3:], today, running=True)


def _played(random: Random, convention: str, count: int, target: int, most_deals: int) -> Game:
    return play_on(random, Game(CONVENTIONS[convention], target, Sheet.blank(count)), most_deals)


def _store(
    game: Game,
    table: Sequence[Player | str],
    day: date,
    *,
    price: Decimal | None = None,
    running: bool = False,
) -> None:
    pulya = Pulya.objects.create(
        convention=game.convention.name,
        target=game.target,
        played_on=day,
        price=price,
        running=running,
        finished_at=None if running else timezone.make_aware(datetime.combine(day, time(23))),
    )
    replace_sheet(pulya, table, game.start)
    DealRecord.objects.bulk_create(
        DealRecord(pulya=pulya, facts=deal_as_json(step.deal)) for step in game.steps
    )
