"""χ²: the sum of the squares of df independent standard normal values.

Its mean is df. Its upper tail is an incomplete gamma function:

    P(X ≥ χ²) = Q(df/2, χ²/2)
"""

import math

from scratchstats.distributions.distribution import Distribution, Tails, density_at_edge
from scratchstats.distributions.incomplete_gamma import gamma_areas
from scratchstats.distributions.inversion import value_with
from scratchstats.distributions.prefactors import gamma_prefactor
from scratchstats.tracing import Number, step


def chi_square_density(chi2: Number, df: Number) -> Number:
    """Return xᵃe⁻ˣ / (Γ(a) χ²)."""
    if float(chi2) <= 0 or float(chi2) == math.inf:
        return density_at_edge(float(chi2), float(df), height_on_2_df=0.5)
    return step("gamma_prefactor", gamma_prefactor(*_gamma_arguments(chi2, df))) / chi2


def chi_square_tails(chi2: Number, df: Number) -> Tails:
    """Return P(X ≤ χ²) and P(X ≥ χ²)."""
    if float(chi2) <= 0 or float(chi2) == math.inf:
        return (0.0, 1.0) if float(chi2) <= 0 else (1.0, 0.0)
    return gamma_areas(*_gamma_arguments(chi2, df))


def chi_square_quantile(lower: float, upper: float, df: float) -> float:
    """Return the χ² that has these areas below and above it."""
    return value_with(
        (lower, upper), lambda x: chi_square_tails(x, df), lambda x: chi_square_density(x, df), df
    )


def _gamma_arguments(chi2: Number, df: Number) -> tuple[Number, Number]:
    return step("gamma_x", chi2 / 2), step("shape_a", df / 2)


class ChiSquare(Distribution):
    """The χ² distribution on df degrees of freedom.

    >>> round(ChiSquare(1).isf(0.05), 3)
    3.841
    """

    _kind = "chi_square_value"
    _density = staticmethod(chi_square_density)
    _tails = staticmethod(chi_square_tails)
    _quantile = staticmethod(chi_square_quantile)

    def __init__(self, df: float) -> None:
        super().__init__(df=df)
        self.df = df
        self.title = f"χ² on {float(df):.15g} df"
