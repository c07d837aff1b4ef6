"""Settling a sheet in four steps: amnesty, pool and mountain, direct whists, rounding."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil

from preferans.rules.conventions import Convention
from preferans.rules.sheet import BySeat, Sheet


@dataclass(frozen=True)
class Amnesty:
    """The least pool and mountain come off everybody. This shortens the sums and changes no result."""

    least_pool: Fraction
    least_mountain: Fraction
    pool: BySeat
    mountain: BySeat


@dataclass(frozen=True)
class PoolAndMountain:
    #: What each seat's pool less its mountain is worth, in whists.
    own: BySeat
    #: `shares[i][j]` is what seat i gains from seat j's pool and mountain.
    shares: tuple[BySeat, ...]
    totals: BySeat


@dataclass(frozen=True)
class DirectWhists:
    #: `net[i][j]` is what seat i wrote on seat j, less what j wrote on i.
    net: tuple[BySeat, ...]
    totals: BySeat


@dataclass(frozen=True)
class Rounding:
    nearest: tuple[int, ...]
    #: `nearest`, with whists moved back until the sum is zero.
    result: tuple[int, ...]

    @property
    def excess(self) -> int:
        return sum(self.nearest)

    @property
    def moved(self) -> tuple[int, ...]:
        """The seats at which a whist was moved back."""
        return tuple(seat for seat, whists in enumerate(self.result) if whists != self.nearest[seat])


@dataclass(frozen=True)
class Settlement:
    sheet: Sheet
    convention: Convention
    amnesty: Amnesty
    pool_and_mountain: PoolAndMountain
    direct_whists: DirectWhists
    exact: BySeat
    rounding: Rounding

    @property
    def result(self) -> tuple[int, ...]:
        """Whole whists that sum to zero."""
        return self.rounding.result


def settle(sheet: Sheet, convention: Convention) -> Settlement:
    amnesty = _amnesty(sheet)
    shared = _pool_and_mountain(amnesty, convention)
    direct = _direct_whists(sheet)
    exact = _row_sums(zip(shared.totals, direct.totals, strict=True))
    return Settlement(sheet, convention, amnesty, shared, direct, exact, _rounding(exact))


def round_whists(whists: Fraction) -> int:
    """To the nearest whist, halves toward zero."""
    size = ceil(abs(whists) - Fraction(1, 2))
    return size if whists > 0 else -size


def _amnesty(sheet: Sheet) -> Amnesty:
    least_pool, least_mountain = min(sheet.pool), min(sheet.mountain)
    return Amnesty(
        least_pool,
        least_mountain,
        tuple(points - least_pool for points in sheet.pool),
        tuple(points - least_mountain for points in sheet.mountain),
    )


def _pool_and_mountain(amnesty: Amnesty, convention: Convention) -> PoolAndMountain:
    own = tuple(
        convention.pool_value * pool - convention.mountain_value * mountain
        for pool, mountain in zip(amnesty.pool, amnesty.mountain, strict=True)
    )
    # Everybody pays an equal share, the owner included: the divisor is N, not N − 1.
    shares = tuple(
        tuple((worth if owner == seat else 0) - worth / len(own) for owner, worth in enumerate(own))
        for seat in range(len(own))
    )
    return PoolAndMountain(own, shares, _row_sums(shares))


def _direct_whists(sheet: Sheet) -> DirectWhists:
    net = tuple(tuple(sheet.whists[i][j] - sheet.whists[j][i] for j in sheet.seats) for i in sheet.seats)
    return DirectWhists(net, _row_sums(net))


def _rounding(exact: Sequence[Fraction]) -> Rounding:
    nearest = tuple(map(round_whists, exact))
    result = list(nearest)
    while excess := sum(result):
        direction = 1 if excess > 0 else -1
        drift = [direction * (whole - whists) for whole, whists in zip(result, exact, strict=True)]
        # `index` finds the earlier seat on a tie.
        result[drift.index(max(drift))] -= direction
    return Rounding(nearest, tuple(result))


def _row_sums(rows: Iterable[Iterable[Fraction]]) -> BySeat:
    return tuple(sum(row, Fraction(0)) for row in rows)
