"""Which table each group of ten takes. This changes no meeting."""

from collections import Counter
from itertools import combinations

from tournaments.rules.seating.request import Request, Round

_WISH = 1 << 20


def even_tables(request: Request, rounds: list[Round]) -> None:
    """Let two groups of a round change tables for as long as that evens out their players' visits."""
    everything = [*request.played, *(pair for tables in rounds for pair in enumerate(tables))]
    visits = Counter((player, table) for table, players in everything for player in players)

    def cost(group: list[int], old: int, new: int) -> int:
        return sum(
            2 * (visits[player, new] - visits[player, old] + 1)
            + _WISH * (((player, new) in request.barred) - ((player, old) in request.barred))
            for player in group
        )

    improved = True
    while improved:
        improved = False
        for tables in rounds:
            for one, other in combinations(range(len(tables)), 2):
                if cost(tables[one], one, other) + cost(tables[other], other, one) < 0:
                    for old, new in ((one, other), (other, one)):
                        visits.subtract((player, old) for player in tables[old])
                        visits.update((player, new) for player in tables[old])
                    tables[one], tables[other] = tables[other], tables[one]
                    improved = True
