"""Who meets whom: a tabu search that prices every swap inside every round at once.

Costs are integers and the search stops by a count of steps, so a seed gives one seating on any machine.
"""

from collections.abc import Callable
from fractions import Fraction
from itertools import pairwise, permutations

import numpy as np
from numpy.typing import NDArray

from tournaments.rules.seating.request import TABLE_SIZE, Dice, Request, Round

Costs = NDArray[np.int32]

#: The length of the search, in swaps priced. A step's fixed work is worth as much as pricing `_STEP` swaps.
_WORK, _STEP = 2_000_000_000, 26_000
#: More swaps than this are priced some rounds at a time.
_MOST_AT_ONCE = 50_000
#: A unit of the sum of squared meetings, beside which a unit of squared visits to a table costs 1.
_MEETING = 200
_STEEPEST = 100_000
_WISH = 1 << 22
_BLOCKED = 1 << 28
_LONGEST_TABU = 5


def _meeting_steps(mean: Fraction, most: int) -> Costs:
    """What one more meeting costs. Squares alone would leave some pairs never meeting."""
    gaps = [abs(count - mean) for count in range(most + 2)]
    # Tuned on the benchmark: outliers are what players notice, the more so where pairs seldom meet.
    glaring = min(max(mean, Fraction(2)), Fraction(5, 2))
    costs = [round(_MEETING * (gap**2 + gap**4 / 6 + 3 * (gap > 2) + 8 * (gap > glaring))) for gap in gaps]
    steps = [max(-_STEEPEST, min(after - before, _STEEPEST)) for before, after in pairwise(costs)]
    return np.array(steps, dtype=np.int32)


class _Search:
    """A round is a row of places, ten to a table. Missing tables hold a nobody, who never moves."""

    def __init__(self, request: Request, line_ups: list[list[int]]) -> None:
        nobody = len(request.games)
        self.size, self.places = nobody + 1, max(map(len, line_ups))
        self.tables = self.places // TABLE_SIZE
        self.sitting = np.array([row + [nobody] * (self.places - len(row)) for row in line_ups])
        self.table_of = np.arange(self.places) // TABLE_SIZE
        same_table = self.table_of[:, None] == self.table_of
        self.idle_swaps = same_table.astype(np.int32) * _BLOCKED
        self.neighbours = np.nonzero(same_table & ~np.eye(self.places, dtype=bool))[1].reshape(
            self.places, -1
        )
        #: By round, table and place: the step before which that place's player may not go to that table.
        self.tabu = np.zeros((len(line_ups), self.tables, self.places), dtype=np.int32)
        for number, row in enumerate(line_ups):
            self.tabu[number, len(row) // TABLE_SIZE :] = _BLOCKED

        self.met = np.zeros((self.size, self.size), dtype=np.intp)
        self.visits = np.zeros((self.tables, self.size), dtype=np.int32)
        for table, players in [
            *request.played,
            *(pair for tables in self.rounds() for pair in enumerate(tables)),
        ]:
            known = [player for player in players if player is not None]
            self.met[np.ix_(known, known)] += 1
            self.visits[table : table + 1, known] += 1
        np.fill_diagonal(self.met, 0)

        self.apart = np.zeros_like(self.met, dtype=np.int32)
        for pair in request.apart:
            for one, other in permutations(pair):
                self.apart[one, other] = _WISH
        self.barred = np.zeros_like(self.visits)
        for player, table in request.barred:
            self.barred[table : table + 1, player] = _WISH

        free_pairs = max(1, nobody * (nobody - 1) - int(np.count_nonzero(self.apart)))
        most = len(line_ups) + len(request.played)
        self.one_more = _meeting_steps(Fraction(int(self.met.sum()), free_pairs), most)
        self.one_fewer = -np.roll(self.one_more, 1)
        self.joining = self.one_more[self.met] + self.apart
        self.parting = self.one_fewer[self.met] - self.apart
        # Flat indices into those two: of every pair of places, and of each place with its neighbours.
        self.pairs = np.empty((len(line_ups), self.places, self.places), dtype=np.intp)
        self.seated_pairs = np.empty((len(line_ups), TABLE_SIZE - 1, self.places), dtype=np.intp)
        for number in range(len(line_ups)):
            self._index(number)
        # Allocating these at every step would double the time.
        self.scratch = np.empty((2, *self.pairs.shape), dtype=np.int32)

    def rounds(self, sitting: NDArray[np.int64] | None = None) -> list[Round]:
        rows = (self.sitting if sitting is None else sitting).reshape(-1, self.tables, TABLE_SIZE).tolist()
        return [[table for table in tables if table[0] != self.size - 1] for tables in rows]

    def _index(self, number: int) -> None:
        row = self.sitting[number]
        self.pairs[number] = row[:, None] * self.size + row
        self.seated_pairs[number] = row * self.size + row[self.neighbours.T]

    def best_swap(self, rounds: slice, step: int) -> tuple[int, int, int, int]:
        """The cheapest swap that is allowed: its cost, its round and its two places."""
        sitting = self.sitting[rounds]
        arriving = 2 * self.visits + self.barred
        half, costs = self.scratch[:, : len(sitting)]
        self.joining.take(self.pairs[rounds], out=half, mode="clip")
        joining = half.reshape(-1, self.tables, TABLE_SIZE, self.places)
        leaving = self.parting.take(self.seated_pairs[rounds]).sum(1, dtype=np.int32)
        leaving -= arriving[self.table_of, sitting] - 2
        moving = joining.sum(2, dtype=np.int32)
        moving += leaving[:, None] + arriving.take(sitting, 1).transpose(1, 0, 2)
        moving[self.tabu[rounds] > step] = _BLOCKED
        # A player who takes another's place does not meet that other.
        np.subtract(moving[:, :, None], joining, out=joining)
        np.add(half, half.transpose(0, 2, 1), out=costs)
        costs += self.idle_swaps
        best = int(costs.argmin())
        number, pair = divmod(best, self.places**2)
        return int(costs.flat[best]), rounds.start + number, *divmod(pair, self.places)

    def swap(self, number: int, one: int, other: int, until: tuple[int, int]) -> None:
        row, tabu = self.sitting[number], self.tabu[number]
        tabu[:, one], tabu[:, other] = tabu[:, other].copy(), tabu[:, one].copy()
        for place, target, step in ((one, other, until[0]), (other, one, until[1])):
            player = row[place]
            met = self.met[player]
            met[row[self.neighbours[place]]] -= 1
            met[row[self.neighbours[target]]] += 1
            self.met[:, player] = met
            self.joining[player] = self.joining[:, player] = self.one_more[met] + self.apart[player]
            self.parting[player] = self.parting[:, player] = self.one_fewer[met] - self.apart[player]
            self.visits[place // TABLE_SIZE, player] -= 1
            self.visits[target // TABLE_SIZE, player] += 1
            tabu[place // TABLE_SIZE, target] = step
        row[one], row[other] = row[other], row[one]
        self._index(number)


def even_meetings(
    request: Request, line_ups: list[list[int]], dice: Dice, effort: Fraction, progress: Callable[[int], None]
) -> list[Round]:
    search = _Search(request, line_ups)
    if search.tables == 1:
        return search.rounds()
    count = len(line_ups)
    parts = min(count, -(-count * search.places**2 // _MOST_AT_ONCE))
    spans = [slice(part * count // parts, (part + 1) * count // parts) for part in range(parts)]
    steps = max(100, int(effort * _WORK) // (_STEP + count * search.places**2 // parts))
    cost, least, best = 0, 0, search.sitting.copy()
    for step in range(steps):
        if step % (steps // 100) == 0:
            progress(100 * step // steps)
        change, *swap = search.best_swap(spans[step % parts], step)
        if change < _BLOCKED // 2:
            until = step + 2 + dice.below(_LONGEST_TABU), step + 2 + dice.below(_LONGEST_TABU)
            search.swap(swap[0], swap[1], swap[2], until)
            if (cost := cost + change) < least:
                least, best = cost, search.sitting.copy()
    return search.rounds(best)
