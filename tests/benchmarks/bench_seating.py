"""The seating against its goals, over several seeds."""

import time

from tournaments.rules.seating.draw import draw
from tournaments.rules.seating.fairness import as_tables, fairness
from tournaments.rules.seating.request import Request

SEEDS = range(1, 6)
#: Players, tables and games each; then the most SS and the widest range of meetings that we aim at.
GOALS = [
    ((20, 2, 10), 4512, (3, 7)),
    ((25, 2, 8), 2968, (1, 5)),
    ((30, 3, 10), 4608, (1, 5)),
    ((30, 3, 12), 6408, (2, 6)),
    ((40, 4, 12), 6460, (1, 5)),
    ((50, 5, 15), 9930, (1, 4)),
    ((60, 6, 12), 6820, (0, 3)),
    ((100, 10, 15), 11110, (0, 3)),
]


def measure(numbers, seed):
    started = time.perf_counter()
    rounds = draw(Request.even(*numbers, seed))
    return time.perf_counter() - started, fairness(numbers[0], as_tables(rounds))


def main():
    print("| Players / tables / games | Lower bound | Goal | Worst SS | Range | Seeds on goal | Seconds |")
    print("|---|--:|---|--:|---|---|--:|")
    for numbers, squares, (least, most) in GOALS:
        seconds, results = zip(*(measure(numbers, seed) for seed in SEEDS), strict=True)
        ranges = [result.meeting_range for result in results]
        met = sum(
            result.squares <= squares and least <= low and high <= most
            for result, (low, high) in zip(results, ranges, strict=True)
        )
        cells = [
            " / ".join(map(str, numbers)),
            results[0].least_squares,
            f"{squares}, {least}..{most}",
            max(result.squares for result in results),
            f"{min(low for low, _ in ranges)}..{max(high for _, high in ranges)}",
            f"{met} of {len(SEEDS)}",
            f"{max(seconds):.1f}",
        ]
        print("| " + " | ".join(map(str, cells)) + " |", flush=True)
