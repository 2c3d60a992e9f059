"""Fisher's F: the ratio of two independent estimates of one variance.

The estimate on top has df1 degrees of freedom and the one below has df2. If both do measure the
same variance, F is near 1. Its upper tail is an incomplete beta function:

    P(F ≥ f) = I(df2 / (df2 + df1 f); df2/2, df1/2)
"""

import math

from scratchstats.distributions.distribution import Distribution, Tails, density_at_edge
from scratchstats.distributions.incomplete_beta import beta_areas
from scratchstats.distributions.inversion import value_with
from scratchstats.distributions.prefactors import beta_prefactor
from scratchstats.tracing import Number, step


def f_density(f: Number, df1: Number, df2: Number) -> Number:
    """Return xᵃyᵇ / (B(a, b) f)."""
    if float(f) <= 0 or float(f) == math.inf:
        return density_at_edge(float(f), float(df1), height_on_2_df=1.0)
    return step("beta_prefactor", beta_prefactor(*_beta_arguments(f, df1, df2))) / f


def f_tails(f: Number, df1: Number, df2: Number) -> Tails:
    """Return P(F ≤ f) and P(F ≥ f)."""
    if float(f) <= 0 or float(f) == math.inf:
        return (0.0, 1.0) if float(f) <= 0 else (1.0, 0.0)
    upper, lower = beta_areas(*_beta_arguments(f, df1, df2))
    return lower, upper


def f_quantile(lower: float, upper: float, df1: float, df2: float) -> float:
    """Return the f that has these areas below and above it."""
    return value_with(
        (lower, upper), lambda f: f_tails(f, df1, df2), lambda f: f_density(f, df1, df2), start=1.0
    )


def _beta_arguments(f: Number, df1: Number, df2: Number) -> tuple[Number, Number, Number, Number]:
    """Return x, y, a and b. Dividing through by df1 keeps a huge f from overflowing."""
    x = step("beta_x", df2 / df1 / (df2 / df1 + f))
    y = step("beta_y", f / (df2 / df1 + f))
    return x, y, step("shape_a", df2 / 2), step("shape_b", df1 / 2)


class FisherF(Distribution):
    """The F distribution on df1 (numerator) and df2 (denominator) degrees of freedom.

    >>> round(FisherF(3, 16).isf(0.05), 2)
    3.24
    """

    _kind = "f_value"
    _density = staticmethod(f_density)
    _tails = staticmethod(f_tails)
    _quantile = staticmethod(f_quantile)

    def __init__(self, df1: float, df2: float) -> None:
        super().__init__(df1=df1, df2=df2)
        self.df1, self.df2 = df1, df2
        self.title = f"F on {float(df1):.15g} and {float(df2):.15g} df"
