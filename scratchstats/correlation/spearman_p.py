"""The p-value of Spearman's ρ.

If x and y are unrelated, every way of pairing their ranks is equally likely. So the p-value is just
the share of the n! pairings whose ρ is as extreme as ours, and for small n we count them. For more
rows we approximate the count, by the same rule as R: a series if there are no ties, else t.
"""

import math
import sys

import numpy as np

from scratchstats.correlation.edgeworth import MOST_FOR_SERIES, series_pvalue
from scratchstats.correlation.permutations import can_count, count_as_extreme
from scratchstats.correlation.ranks import tie_groups
from scratchstats.correlation.significance import degrees_of_freedom, t_of_r
from scratchstats.correlation.spearman import sum_of_squared_differences
from scratchstats.descriptive.moments import sample_size
from scratchstats.display.maths import Letter, notation, row
from scratchstats.distributions.testing import t_pvalue
from scratchstats.errors import StatsError
from scratchstats.tracing import Column, Number, primitive, step

P_METHODS = {
    "exact": "counting every pairing of the ranks",
    "series": "an Edgeworth series",
    "t": "the t approximation",
}
AS_EXTREME = {"two-sided": "|ρ′| ≥ |ρ|", "greater": "ρ′ ≥ ρ", "less": "ρ′ ≤ ρ"}


def best_method(rank_x: Column, rank_y: Column) -> str:
    """Count if we can, and otherwise follow R."""
    return "exact" if can_count(rank_x, rank_y) else method_of_r(rank_x, rank_y)


def method_of_r(rank_x: Column, rank_y: Column) -> str:
    """Return the method that R's cor.test would use."""
    n = len(rank_x)
    if n > MOST_FOR_SERIES or has_ties(rank_x, rank_y):
        return "t"
    return "exact" if n <= 9 else "series"


def has_ties(rank_x: Column, rank_y: Column) -> bool:
    """Say whether either column has a tie."""
    return any(len(tie_groups(ranks)[1]) for ranks in (rank_x, rank_y))


def require_usable(method: str, rank_x: Column, rank_y: Column) -> None:
    """Refuse a method that can't be used on these ranks."""
    if method == "exact" and not can_count(rank_x, rank_y):
        raise StatsError(f"{len(rank_x)} rows have too many pairings to count; use series or t")
    if method == "series" and has_ties(rank_x, rank_y):
        raise StatsError("the series does not allow for ties; use the p method exact or t")


def pvalue(rank_x: Column, rank_y: Column, rho: Number, method: str, alternative: str) -> Number:
    """Return the p-value by one method."""
    if method == "t":
        df = degrees_of_freedom(sample_size(rank_x))
        return t_pvalue(t_of_r(rho, df), df, alternative)
    return (by_counting if method == "exact" else by_series)(rank_x, rank_y, alternative)


def by_counting(rank_x: Column, rank_y: Column, alternative: str) -> Number:
    """Return the share of all pairings that are as extreme as ours."""

    @primitive(lambda *_: notation(f"N({AS_EXTREME[alternative]})"))
    def as_extreme(x: Column, y: Column) -> Number:
        return count_as_extreme(x, y, alternative)

    return step("p", as_extreme(rank_x, rank_y) / factorial(sample_size(rank_x)), of="rho")


def by_series(rank_x: Column, rank_y: Column, alternative: str) -> Number:
    """Return the series' approximation to that share."""

    @primitive(lambda *_: notation(f"P({AS_EXTREME[alternative]})"))
    def share(x: Column, y: Column) -> Number:
        return series_pvalue(sum_of_squared_differences(x, y), len(x), alternative)

    return step("p", share(rank_x, rank_y), of="rho")


@primitive(lambda n: row(n, Letter("!")))
def factorial(n: Number) -> Number:
    """Return the number of ways to put n things in order."""
    return math.gamma(n + 1)


def smallest_possible(rank_x: Column, rank_y: Column, alternative: str) -> float:
    """Return a value that the exact p-value cannot go below: our own pairing always counts.

    So does any that only swaps tied values and, in two tails, the mirror image of each, if a
    column has the same ranks when it is ranked from the other end.
    """
    n, columns = len(rank_x), (rank_x, rank_y)
    swaps = max(sum(math.lgamma(m + 1) for m in tie_groups(ranks)[1]) for ranks in columns)
    has_mirror = any(np.array_equal(np.sort(ranks), np.sort(n + 1 - ranks)) for ranks in columns)
    images = 2 if alternative == "two-sided" and has_mirror else 1
    return max(images * math.exp(swaps - math.lgamma(n + 1)), sys.float_info.min)
