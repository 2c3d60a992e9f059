"""The standard normal distribution: the bell curve with mean 0 and standard deviation 1.

Its tail has no formula in elementary functions, but is a rescaling of one that every mathematics
library has: the complementary error function, erfc.
"""

import math

from scratchstats.display.maths import Brackets, Digits, Ratio, Root, notation
from scratchstats.distributions.distribution import Distribution, Tails
from scratchstats.distributions.normal_quantile import normal_quantiles
from scratchstats.tracing import Number, exp, primitive

FAR = 40  # past this, the density is too small for a float


def normal_density(z: Number) -> Number:
    """Return e^(−z²/2) / √(2π)."""
    return 0.0 if abs(float(z)) > FAR else _over_root_2_pi(exp(-(z**2) / 2))


def normal_tails(z: Number) -> Tails:
    """Return P(Z ≤ z) and P(Z ≥ z)."""
    return erfc(_over_root_2(-z)) / 2, erfc(_over_root_2(z)) / 2


@primitive("erfc")
def erfc(x: Number) -> Number:
    """Return the area under (2/√π) e^(−u²) from x to ∞."""
    return math.erfc(x)


@primitive(lambda top: Ratio(top, Root(Digits("2"))))
def _over_root_2(value: Number) -> Number:
    return value / math.sqrt(2)


@primitive(lambda top: Ratio(top, Root(Brackets(notation("2π"), one_line_only=True))))
def _over_root_2_pi(value: Number) -> Number:
    return value / math.sqrt(2 * math.pi)


class Normal(Distribution):
    """The standard normal distribution. For any other, ask about z = (x − μ) / σ.

    >>> round(Normal().isf(0.025), 2)
    1.96
    """

    title = "the standard normal"
    is_symmetric = True
    _kind = "z_value"
    _density = staticmethod(normal_density)
    _tails = staticmethod(normal_tails)
    _quantiles = staticmethod(normal_quantiles)

    def __init__(self) -> None:
        super().__init__()
