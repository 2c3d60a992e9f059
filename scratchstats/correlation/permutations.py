"""The exact distribution of Spearman's ρ, by counting.

If x and y are unrelated, each of the n! ways of pairing their ranks is equally likely. The p-value
is the share of those pairings whose ρ is at least as extreme as ours. Only Σxy differs from one
pairing to another, so it is enough to count the pairings that give each value of Σxy.

Listing them is hopeless (14! is 87 billion), but there is no need. Deal the y's out to the x's one
at a time. What can happen next depends on which y's have gone, and not on their order, so we keep
one tally for each of the 2ⁿ subsets (2¹⁴ is 16,384).
"""

import math
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from itertools import accumulate, pairwise
from operator import neg, pos

from scratchstats.correlation.edgeworth import MOST_FOR_SERIES, series_pvalue
from scratchstats.correlation.significance import critical_r
from scratchstats.distributions.tails import t_critical
from scratchstats.tracing import Column, Number, primitive

MOST_UNTIED, MOST_TIED = 15, 14  # each further pair more than doubles the time

Scores = tuple[int, ...]

_EXTREMENESS: dict[str, Callable[[int], int]] = {"greater": pos, "less": neg, "two-sided": abs}


def can_count(rank_x: Column, rank_y: Column) -> bool:
    """Say whether there are few enough pairs to count every pairing in a moment."""
    n = len(rank_x)
    return n <= MOST_TIED or (n <= MOST_UNTIED and len(set(rank_x)) == len(set(rank_y)) == n)


def exact_pvalue(rank_x: Column, rank_y: Column, alternative: str) -> float:
    """Return the share of pairings whose ρ is as high, as low or, if two-sided, as far from 0.

    >>> exact_pvalue([1, 2, 3, 4], [1, 2, 3, 4], "two-sided") == 2 / 24
    True
    """
    return count_as_extreme(rank_x, rank_y, alternative) / math.factorial(len(rank_x))


def count_as_extreme(rank_x: Column, rank_y: Column, alternative: str) -> int:
    """Return how many of the pairings are as extreme as ours, which is one of them."""
    x, y = _scores(rank_x), _scores(rank_y)
    observed = sum(a * b for a, b in zip(x, y))
    extremeness = _EXTREMENESS[alternative]
    counts = count_pairings(tuple(sorted(x)), tuple(sorted(y)))
    return sum(ways for s, ways in counts.items() if extremeness(s) >= extremeness(observed))


@primitive("ρ")
def critical_rho(upper_area: Number, n: Number) -> Number:
    """Return the smallest ρ that untied ranks can give whose upper tail is at most this area.

    It is NaN if even ρ = 1 is too likely.

    >>> critical_rho(0.05, 6) == 29 / 35
    True
    """
    if not (0 < upper_area <= 1 and n >= 2):
        return math.nan
    if n > MOST_FOR_SERIES:
        return float(critical_r(t_critical(upper_area, n - 2), n - 2))
    search = _critical_by_counting if n <= MOST_UNTIED else _critical_by_series
    return search(upper_area, int(n))


@lru_cache(maxsize=64)
def count_pairings(x: Scores, y: Scores) -> dict[int, int]:
    """Return how many pairings give each Σxy. Both must be in increasing order.

    The least Σxy comes of giving the smallest y's to the largest x's. Any other pairing exceeds it
    by a sum over the gaps between the x's: each gap, times the amount by which the y's dealt above
    that gap exceed the smallest that could have been.

    >>> count_pairings((1, 2, 3), (1, 2, 3))
    {10: 1, 11: 2, 13: 2, 14: 1}
    """
    gaps = [upper - lower for upper, lower in pairwise(reversed(x))]
    unit = math.gcd(*gaps) * math.gcd(*(value - y[0] for value in y)) or 1
    # A tally is one long integer, with a field of bits for each excess. Then adding two tallies is
    # one addition, and raising every excess in a tally is one shift.
    field = math.factorial(len(x)).bit_length()
    tallies = {0: 1}  # by subset: bit j is set if y[j] has been dealt
    totals = _subset_totals(y)
    for gap, smallest in zip([*gaps, 0], accumulate(y)):
        tallies = {
            dealt: tally << field * (gap * (totals[dealt] - smallest) // unit)
            for dealt, tally in _deal_one_more(tallies, len(y)).items()
        }
    (tally,) = tallies.values()
    least = sum(a * b for a, b in zip(reversed(x), y))
    return {least + unit * i: ways for i, ways in enumerate(_fields(tally, field)) if ways}


def _deal_one_more(tallies: dict[int, int], n: int) -> dict[int, int]:
    """Return each subset that is one larger, with the total of the tallies that lead to it."""
    bits = [1 << j for j in range(n)]
    larger: dict[int, int] = defaultdict(int)
    for dealt, tally in tallies.items():
        for bit in bits:
            if not dealt & bit:
                larger[dealt | bit] += tally
    return larger


def _subset_totals(values: Scores) -> list[int]:
    totals = [0]
    for value in values:
        totals += [total + value for total in totals]
    return totals


def _fields(tally: int, width: int) -> list[int]:
    return [(tally >> start) % (1 << width) for start in range(0, tally.bit_length(), width)]


def _scores(ranks: Column) -> Scores:
    """Return twice each rank's deviation from the mean: whole numbers, even for mid-ranks."""
    return tuple(round(2 * rank) - (len(ranks) + 1) for rank in ranks)


def _critical_by_counting(upper_area: float, n: int) -> float:
    scores = tuple(range(1 - n, n, 2))
    sums, ways = zip(*reversed(count_pairings(scores, scores).items()))  # from ρ = 1 down
    tails = [count / math.factorial(n) for count in accumulate(ways)]
    significant = bisect_right(tails, upper_area)
    return sums[significant - 1] / sums[0] if significant else math.nan


def _critical_by_series(upper_area: float, n: int) -> float:
    sums = range(0, (n**3 - n) // 3 + 1, 2)  # every Σd², from ρ = 1 down
    significant = bisect_right(sums, upper_area, key=lambda s: series_pvalue(s, n, "greater"))
    if not significant or upper_area < 1 / math.factorial(n):
        return math.nan
    return 1 - 2 * sums[significant - 1] / sums[-1]
