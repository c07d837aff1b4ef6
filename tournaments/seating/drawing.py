"""From a stage's facts and the organiser's numbers to a request for the draw, and back to tables."""

from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from queue import SimpleQueue

from tournaments.rules.seating.draw import draw
from tournaments.rules.seating.request import MOST_GAMES, TABLE_SIZE, Dice, PlayedTable, Request
from tournaments.seating.stored import Seating, Tables

EFFORT = Fraction(1)


class Remainder:
    """The rounds from `first_round` on, for those who have not dropped out."""

    def __init__(self, seating: Seating, first_round: int) -> None:
        self.seating, self.first_round, self.players = seating, first_round, seating.active
        self.index = {player: index for index, player in enumerate(self.players)}
        # A protocol knows better than the plan who sat at the table.
        sat: dict[tuple[int, int], Sequence[int | None]] = {**seating.tables, **seating.played}
        self.earlier = [
            PlayedTable(table - 1, [self.index.get(player or 0) for player in players])
            for (number, table), players in sorted(sat.items())
            if number < first_round
        ]
        self.had = Counter(player for _table, players in self.earlier for player in players)

    def left(self, total: int) -> list[int]:
        return [max(0, total - self.had[index]) for index in range(len(self.players))]

    def nearest_totals(self, total: int) -> list[int]:
        fitting = [count for count in range(1, MOST_GAMES + 1) if _fills_tables(self.left(count))]
        return [count for count in fitting if count < total][-1:] + [c for c in fitting if c > total][:1]

    def odd_ones(self, total: int, step: int, seed: int) -> list[int]:
        """Who would play one more (`step` 1) or one fewer (-1) to fill the tables; nobody if that fails."""
        left = self.left(total)
        by_lot = Dice(seed).shuffled(index for index, count in enumerate(left) if count + step >= 0)
        # Those with the fewest games ahead have a free round for one more.
        by_lot.sort(key=lambda index: (step * (self.had[index] + left[index]), step * left[index]))
        chosen = by_lot[: -step * sum(left) % TABLE_SIZE]
        return chosen if _fills_tables(self.games(total, step, chosen)) else []

    def games(self, total: int, step: int, odd_ones: list[int]) -> list[int]:
        return [count + step * (index in odd_ones) for index, count in enumerate(self.left(total))]

    def request(self, games: list[int], tables: int, seed: int) -> Request:
        index = self.index
        apart = ((index[a], index[b]) for a, b in self.seating.apart if a in index and b in index)
        barred = (
            (index[player], table - 1)
            for player, table in self.seating.barred
            if player in index and table <= tables
        )
        return Request(games, tables, seed, self.earlier, frozenset(apart), frozenset(barred))


def _fills_tables(games: list[int]) -> bool:
    return sum(games) % TABLE_SIZE == 0 and 0 < max(games) * TABLE_SIZE <= sum(games)


class Draw:
    """Iterate it for the percentage done; then `tables` holds the result. It touches no database."""

    def __init__(self, remainder: Remainder, request: Request) -> None:
        self.remainder, self.request = remainder, request
        self.tables: Tables = {}

    def __iter__(self) -> Iterator[int]:
        reports: SimpleQueue[int | None] = SimpleQueue()
        # The search reports by calling back, so it needs a thread for its reports to be yielded.
        with ThreadPoolExecutor(1) as pool:
            search = pool.submit(draw, self.request, reports.put, EFFORT)
            search.add_done_callback(lambda _search: reports.put(None))
            while (percent := reports.get()) is not None:
                yield percent
        self.tables = {
            (number, table): [self.remainder.players[index] for index in players]
            for number, tables in enumerate(search.result(), self.remainder.first_round)
            for table, players in enumerate(tables, 1)
        }
