"""The factors xᵃyᵇ / B(a, b) and xᵃe⁻ˣ / Γ(a), which stand in front of every tail area.

Their logarithms are differences of huge numbers when a is large, so the textbook form loses a digit
each time the degrees of freedom grow tenfold. Putting Stirling's formula for each Γ cancels the
huge parts on paper. What is left is the factor's height at its peak, times how far it has fallen.
"""

import math
from functools import lru_cache

from scratchstats.tracing import Number, exp, log, primitive, same_as


@primitive("lnΓ")
def log_gamma(a: Number) -> Number:
    """Return ln Γ(a). For a whole number, Γ(a) = (a − 1)!."""
    return math.lgamma(a)


@primitive("lnB")
def log_beta(a: Number, b: Number) -> Number:
    """Return ln B(a, b), where B(a, b) = Γ(a)Γ(b) / Γ(a + b)."""
    return -a * math.log1p(b / a) - b * math.log1p(a / b) - math.log(_beta_peak(a, b))


@same_as(lambda x, a: exp(a * log(x) - x - log_gamma(a)))
def gamma_prefactor(x: Number, a: Number) -> Number:
    """Return xᵃe⁻ˣ / Γ(a)."""
    return _gamma_peak(a) * math.exp(-a * _fall(x / a, (x - a) / a))


@same_as(lambda x, y, a, b: exp(a * log(x) + b * log(y) - log_beta(a, b)))
def beta_prefactor(x: Number, y: Number, a: Number, b: Number) -> Number:
    """Return xᵃyᵇ / B(a, b), where y = 1 − x."""
    excess = b * x - a * y
    fall = a * _fall(x * (a + b) / a, excess / a) + b * _fall(y * (a + b) / b, -excess / b)
    return _beta_peak(a, b) * math.exp(-fall)


@lru_cache(maxsize=256)
def _beta_peak(a: float, b: float) -> float:
    """Return the beta prefactor at x = a / (a + b)."""
    return _gamma_peak(a) * _gamma_peak(b) / _gamma_peak(a + b)


def _gamma_peak(a: float) -> float:
    """Return aᵃe⁻ᵃ / Γ(a): by Stirling, √(a / 2π) with a small correction."""
    if a < 15:
        return math.pow(a, a) * math.exp(-a) / math.gamma(a)
    s = 1 / a**2
    stirling_error = (1 / 12 - s * (1 / 360 - s * (1 / 1260 - s * (1 / 1680 - s / 1188)))) / a
    return math.sqrt(a / math.tau) * math.exp(-stirling_error)


def _fall(ratio: float, u: float) -> float:
    """Return u − ln(1 + u). The ratio is 1 + u: near 0, it has digits that u has lost."""
    if ratio < 0.5:
        return u - math.log(ratio) if ratio else math.inf
    if not abs(u) < 0.3:
        return u - math.log1p(u) if u != math.inf else u
    # The two nearly cancel, so use ln(1 + u) = 2(v + v³/3 + v⁵/5 + …), and u − 2v = uv.
    v = u / (2 + u)
    square, series = v * v, 0.0
    for odd in range(23, 1, -2):
        series = (series + 1 / odd) * square
    return v * (u - 2 * series)
