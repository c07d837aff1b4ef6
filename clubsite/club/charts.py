"""The geometry of a line chart, for `parts/line_chart.html`. Coordinates are whole SVG units."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import count
from math import ceil, floor

from clubsite.club.rules.numbers import Exact

#: About a phone's width, so that a unit is about a pixel there.
WIDTH, HEIGHT = 320, 190
LEFT, RIGHT, TOP, BOTTOM = 38, 310, 10, 168
MOST_INTERVALS = 6


@dataclass(frozen=True)
class Tick:
    value: int
    position: int


@dataclass(frozen=True)
class Line:
    points: tuple[tuple[int, int], ...]

    @property
    def path(self) -> str:
        return "M" + " ".join(f"{x},{y}" for x, y in self.points)

    @property
    def end(self) -> tuple[int, int]:
        return self.points[-1]


@dataclass(frozen=True)
class LineChart:
    lines: tuple[Line, ...]
    x_ticks: tuple[Tick, ...]
    y_ticks: tuple[Tick, ...]
    width, height, left, right = WIDTH, HEIGHT, LEFT, RIGHT


def line_chart(series: Sequence[Sequence[Exact]], first: int = 0) -> LineChart:
    """A line for each series, none of them empty. Points are evenly spaced and numbered from `first`."""
    values = [Fraction(value) for line in series for value in line]
    step = _round_step(max(values) - min(values))
    low = floor(min(values) / step) * step
    high = max(ceil(max(values) / step) * step, low + step)
    last = max(map(len, series)) - 1

    def x(index: int) -> int:
        return LEFT + round(Fraction((RIGHT - LEFT) * index, last or 1))

    def y(value: Exact) -> int:
        return BOTTOM - round((BOTTOM - TOP) * (Fraction(value) - low) / (high - low))

    numbered = [number for number in range(first, first + last + 1) if number % _round_step(last) == 0]
    return LineChart(
        tuple(Line(tuple((x(index), y(value)) for index, value in enumerate(line))) for line in series),
        tuple(Tick(number, x(number - first)) for number in numbered),
        tuple(Tick(value, y(value)) for value in range(low, high + 1, step)),
    )


def _round_step(span: Fraction | int) -> int:
    """The least of 1, 2, 5, 10, 20… that covers the span in few enough intervals."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return int(next(step for step in steps if step * MOST_INTERVALS >= span))
