from collections.abc import Callable
from fractions import Fraction

from tournaments.rules.seating.byes import line_ups
from tournaments.rules.seating.request import Dice, Request, Round
from tournaments.rules.seating.seats import even_seats
from tournaments.rules.seating.tables import even_tables


def draw(
    request: Request, progress: Callable[[int], None] = lambda percent: None, effort: Fraction = Fraction(1)
) -> list[Round]:
    """A wish that the search cannot meet is left broken: `fairness.broken_wishes` finds it."""
    # NumPy is slow to import, and only a draw needs it.
    from tournaments.rules.seating.meetings import even_meetings

    dice = Dice(request.seed)
    rounds = even_meetings(request, line_ups(request, dice), dice, effort, progress)
    even_tables(request, rounds)
    even_seats(request, rounds)
    return rounds
