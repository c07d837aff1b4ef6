"""A total's Ci in one place: the working of each distance, and what each first-night death paid."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from clubsite.club.rules.messages import Message
from tournaments.results.seats import ScoredSeat
from tournaments.rules.compensation import Compensation
from tournaments.rules.explanation import ci_verdict, rate_working


class Death(NamedTuple):
    scored: ScoredSeat
    #: With the stage's weight, as it enters the total.
    paid: Fraction
    why: Message


@dataclass(frozen=True)
class CiAccount:
    working: Message
    deaths: list[Death]


def ci_accounts(seats: list[ScoredSeat]) -> list[CiAccount]:
    """One for each distance, and in a team for each player unless the team counts its deaths together."""
    groups: dict[tuple[int, int | None, Compensation], list[Death]] = defaultdict(list)
    for scored in seats:
        if compensation := scored.compensation:
            shared = compensation.rules.ci_per_team and scored.credit.team
            paid, why = scored.score.ci * scored.score.weight, ci_verdict(scored.play, compensation)
            key = scored.distance, None if shared else scored.credit.player, compensation
            groups[key].append(Death(scored, paid, why))
    return [CiAccount(rate_working(compensation), deaths) for (*_, compensation), deaths in groups.items()]
