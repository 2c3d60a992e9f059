"""The descriptive statistics that users call: each checks its input, then runs its formula."""

from typing import Any

from scratchstats.data.columns import Missing, as_scalar, paired, single
from scratchstats.descriptive import moments, quantiles
from scratchstats.descriptive.sums import centred_sums
from scratchstats.errors import StatsError
from scratchstats.tracing import Column, Number, given, plain, section, variable


def mean(x: Any, missing: Missing = "refuse") -> float:
    """Return the mean.

    >>> mean([50, 55, 62, 66, 72])
    61.0
    """
    with section("The mean"):
        return plain(moments.mean(_column(x, missing, at_least=1)))


def variance(x: Any, missing: Missing = "refuse") -> float:
    """Return the sample variance, which divides by n − 1."""
    with section("The variance"):
        return plain(_variance(_column(x, missing, at_least=2)))


def sd(x: Any, missing: Missing = "refuse") -> float:
    """Return the sample standard deviation."""
    with section("The standard deviation"):
        return plain(moments.standard_deviation(_variance(_column(x, missing, at_least=2))))


def covariance(x: Any, y: Any, missing: Missing = "refuse") -> float:
    """Return the sample covariance."""
    pairs = paired(x, y, missing=missing, at_least=2)
    with section("The covariance"):
        x, y = variable("x", pairs.x, pairs.x_label), variable("y", pairs.y, pairs.y_label)
        sums = centred_sums(x, y)
        return plain(moments.covariance(sums.s_xy, sums.n))


def quantile(x: Any, share: float, missing: Missing = "refuse") -> float:
    """Return the value that has this share of the data below it: 0.5 gives the median."""
    if not 0 <= (share := as_scalar(share, "a quantile's share")) <= 1:
        raise StatsError(f"a quantile's share must be from 0 to 1, not {share:g}")
    with section("A quantile"):
        x = _column(x, missing, at_least=1)
        n, ordered = moments.sample_size(x), quantiles.in_order(x)
        return plain(quantiles.quantile(ordered, n, given("share", share)))


def _column(x: Any, missing: Missing, at_least: int) -> Column:
    values, label, _ = single(x, missing=missing, at_least=at_least)
    return variable("x", values, label)


def _variance(x: Column) -> Number:
    return moments.variance(moments.centred_squares(x, moments.mean(x)), moments.sample_size(x))
