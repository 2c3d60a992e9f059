"""The p-value of Spearman's ρ.

If x and y are unrelated, every way of pairing their ranks is equally likely. So the p-value is just
the share of the n! pairings whose ρ is as extreme as ours, and for small n we count them. For more
rows we approximate the count, by the same rule as R: a series if there are no ties, else t.
"""

import math
import sys

from scratchstats.correlation.edgeworth import series_pvalue
from scratchstats.correlation.permutations import can_count, exact_pvalue
from scratchstats.correlation.ranks import tie_groups
from scratchstats.correlation.significance import degrees_of_freedom, t_of_r
from scratchstats.correlation.spearman import sum_of_squared_differences
from scratchstats.distributions.testing import t_pvalue
from scratchstats.errors import StatsError
from scratchstats.tracing import Column, Number, count, primitive, step

P_METHODS = {
    "exact": "counting every pairing of the ranks",
    "series": "an Edgeworth series",
    "t": "the t approximation",
}
LONGEST_SERIES = 1290  # past this many rows, R turns to t


def best_method(rank_x: Column, rank_y: Column) -> str:
    """Count if we can, and otherwise follow R."""
    return "exact" if can_count(rank_x, rank_y) else method_of_r(rank_x, rank_y)


def method_of_r(rank_x: Column, rank_y: Column) -> str:
    """Return the method that R's cor.test would use."""
    n = len(rank_x)
    if n > LONGEST_SERIES or has_ties(rank_x, rank_y):
        return "t"
    return "exact" if n <= 9 else "series"


def has_ties(rank_x: Column, rank_y: Column) -> bool:
    """Say whether either column has a tie."""
    return any(len(tie_groups(ranks)[1]) for ranks in (rank_x, rank_y))


def require_usable(method: str, rank_x: Column, rank_y: Column) -> None:
    """Refuse a method that can't be used on these ranks."""
    if method == "exact" and not can_count(rank_x, rank_y):
        raise StatsError(f"{len(rank_x)} rows have too many pairings to count; leave out p_method")
    if method == "series" and has_ties(rank_x, rank_y):
        raise StatsError('the series does not allow for ties; use p_method="exact" or "t"')


def pvalue(rank_x: Column, rank_y: Column, rho: Number, method: str, alternative: str) -> Number:
    """Return the p-value by one method."""
    if method == "t":
        df = degrees_of_freedom(count(rank_x))
        return t_pvalue(t_of_r(rho, df), df, alternative)

    @primitive(f"{method} share of pairings as extreme as")
    def share(x: Column, y: Column) -> Number:
        if method == "exact":
            return exact_pvalue(x, y, alternative)
        return series_pvalue(sum_of_squared_differences(x, y), len(x), alternative)

    return step("p", share(rank_x, rank_y), of=rho)


def smallest_possible(rank_x: Column, rank_y: Column, alternative: str) -> float:
    """Return a p-value that no data could go below: our own pairing always counts.

    So does any that only swaps tied values and, in two tails with no ties, its mirror image.
    """
    swaps = [sum(math.lgamma(m + 1) for m in tie_groups(r)[1]) for r in (rank_x, rank_y)]
    mirrors = 2 if alternative == "two-sided" and not any(swaps) else 1
    return max(mirrors * math.exp(max(swaps) - math.lgamma(len(rank_x) + 1)), sys.float_info.min)
