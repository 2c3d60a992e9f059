"""The standard normal distribution: the bell curve with mean 0 and standard deviation 1.

Its tail has no formula in elementary functions, but is a rescaling of one that every mathematics
library has: the complementary error function, erfc.
"""

import math

from scratchstats.distributions.distribution import Distribution, Tails
from scratchstats.distributions.normal_quantile import normal_quantiles
from scratchstats.tracing import Number, exp, primitive, sqrt


def normal_density(z: Number) -> Number:
    """Return e^(−z²/2) / √(2π)."""
    return exp(-(z * z) / 2) / sqrt(2 * math.pi)


def normal_tails(z: Number) -> Tails:
    """Return P(Z ≤ z) and P(Z ≥ z)."""
    return erfc(-z / math.sqrt(2)) / 2, erfc(z / math.sqrt(2)) / 2


@primitive("erfc")
def erfc(x: Number) -> Number:
    """Return the area under (2/√π) e^(−u²) from x to ∞."""
    return math.erfc(x)


class Normal(Distribution):
    """The standard normal distribution. For any other, ask about z = (x − μ) / σ.

    >>> round(Normal().isf(0.025), 2)
    1.96
    """

    title = "the standard normal"
    _kind = "z_value"
    _density = staticmethod(normal_density)
    _tails = staticmethod(normal_tails)
    _quantiles = staticmethod(normal_quantiles)

    def __init__(self) -> None:
        super().__init__()
