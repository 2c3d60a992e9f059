"""Spreads averaged over n, as is done when the data are the whole population.

Many school courses use these throughout. r and the slope come out the same either way, so long as
one divisor is used for every part.
"""

from scratchstats.tracing import Number, sqrt, step


def variance_over_n(s_xx: Number, n: Number) -> Number:
    """Return the mean squared deviation."""
    return step("var", s_xx / n, of=s_xx)


def sigma_over_n(s_xx: Number, n: Number) -> Number:
    """Return σ, the root of the mean squared deviation.

    >>> print(sigma_over_n(s_xx=32, n=8))
    2.0
    """
    return step("sigma_n", sqrt(s_xx / n), of=s_xx)


def covariance_over_n(s_xy: Number, n: Number) -> Number:
    """Return the mean product of deviations."""
    return step("cov", s_xy / n)
