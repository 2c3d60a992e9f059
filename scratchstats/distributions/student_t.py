"""Student's t: a normal estimate divided by a standard error that is itself estimated.

Not knowing σ makes the tails heavier than the normal's, and the more so the fewer degrees of
freedom the standard error has. Both tails together are an incomplete beta function:

    P(|T| ≥ |t|) = I(df / (df + t²); df/2, 1/2)
"""

import math

from scratchstats.distributions.distribution import Distribution, Tails
from scratchstats.distributions.incomplete_beta import beta_areas
from scratchstats.distributions.inversion import value_with
from scratchstats.distributions.prefactors import log_beta
from scratchstats.tracing import Number, exp, log, same_as, sqrt, step

FAR = 1e150  # much past this, t² overflows; but out there the curve is a pure power of t


def t_density(t: Number, df: Number) -> Number:
    """Return (1 + t²/df)^(−(df + 1)/2) / (√df B(df/2, 1/2))."""
    if abs(float(t)) > FAR:
        shrinkage: Number = (FAR / abs(t)) ** (df + 1)
        return t_density(FAR, df) * shrinkage
    return exp(-(df + 1) / 2 * _log_of_1_plus(t**2 / df) - log_beta(df / 2, 0.5)) / sqrt(df)


def t_tails(t: Number, df: Number) -> Tails:
    """Return P(T ≤ t) and P(T ≥ t). By symmetry, each end holds half of what lies beyond ±t."""
    _, beyond = _within_and_beyond(t, df)
    return (beyond / 2, 1 - beyond / 2) if float(t) < 0 else (1 - beyond / 2, beyond / 2)


def t_quantile(lower: float, upper: float, df: float) -> float:
    """Return the t that has these areas below and above it."""
    beyond = 2 * min(lower, upper)
    size = value_with(
        (1 - beyond, beyond),
        areas=lambda t: _within_and_beyond(t, df),
        density=lambda t: 2 * float(t_density(t, df)),
        start=2.0,
    )
    return -size if lower < upper else size


def _within_and_beyond(t: Number, df: Number) -> Tails:
    """Return P(|T| ≤ |t|) and P(|T| ≥ |t|)."""
    if abs(float(t)) > FAR:
        beyond = _within_and_beyond(FAR, df)[1] * (FAR / abs(t)) ** df
        return 1 - beyond, beyond
    x = step("beta_x", df / (df + t**2))
    y = step("beta_y", t**2 / (df + t**2))
    beyond, within = beta_areas(x, y, a=step("shape_a", df / 2), b=0.5)
    return within, beyond


@same_as(lambda u: log(1 + u))
def _log_of_1_plus(u: Number) -> Number:
    return math.log1p(u)


class StudentT(Distribution):
    """The t distribution on df degrees of freedom.

    >>> round(StudentT(8).isf(0.025), 3)
    2.306
    """

    is_symmetric = True
    _kind = "t_value"
    _density = staticmethod(t_density)
    _tails = staticmethod(t_tails)
    _quantile = staticmethod(t_quantile)

    def __init__(self, df: float) -> None:
        super().__init__(df=df)
        self.df = df
        self.title = f"t on {float(df):.15g} df"
