"""Who takes which seat at a table. This changes no meeting and no table."""

from collections import defaultdict
from itertools import permutations

from tournaments.rules.seating.request import TABLE_SIZE, Request, Round


def even_seats(request: Request, rounds: list[Round]) -> None:
    """With no earlier games, each player ends with seat counts within 1 of each other."""
    tables = [table for tables in rounds for table in tables]
    counts = [[0] * TABLE_SIZE for _ in request.players]
    for players in [*(table.players for table in request.played), *tables]:
        for seat, player in enumerate(players):
            if player is not None:
                counts[player][seat] += 1
    improved = True
    while improved:
        improved = False
        for often, seldom in permutations(range(TABLE_SIZE), 2):
            for player in request.players:
                if counts[player][often] - counts[player][seldom] > 1:
                    for table in _chain(tables, counts, player, often, seldom):
                        for old, new in ((often, seldom), (seldom, often)):
                            counts[table[old]][old] -= 1
                            counts[table[old]][new] += 1
                        table[often], table[seldom] = table[seldom], table[often]
                        improved = True


def _chain(
    tables: list[list[int]], counts: list[list[int]], first: int, often: int, seldom: int
) -> list[list[int]]:
    """Tables at which to exchange two seats, passing `first`'s surplus on to somebody who lacks it."""
    seated = defaultdict(list)
    for table in tables:
        seated[table[often]].append(table)
    surplus = counts[first][often] - counts[first][seldom]
    chains: dict[int, list[list[int]]] = {first: []}
    reached = [first]
    for player in reached:
        if counts[player][often] - counts[player][seldom] < surplus - 2:
            return chains[player]
        for table in seated[player]:
            if table[seldom] not in chains:
                chains[table[seldom]] = [*chains[player], table]
                reached.append(table[seldom])
    return []
