"""Who pays whom."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations


@dataclass(frozen=True)
class Payment:
    payer: int
    payee: int
    whists: int


def fewest_payments(result: Sequence[int]) -> list[Payment]:
    """The fewest payments that square the results of up to four seats.

    Each payment clears somebody, and the last clears two. Among four, only a loss that equals another's
    win saves one more, so such pairs go first.
    """
    if sum(result):
        raise ValueError("Results that do not sum to zero cannot be squared.")
    left = list(result)
    payments = []
    while any(left):
        pairs = permutations(range(len(left)), 2)
        opposites = ((i, j) for i, j in pairs if left[i] < 0 and left[i] == -left[j])
        payer, payee = next(opposites, (left.index(min(left)), left.index(max(left))))
        whists = min(-left[payer], left[payee])
        left[payer] += whists
        left[payee] -= whists
        payments.append(Payment(payer, payee, whists))
    return payments
