"""The incomplete gamma function, from which the tails of χ² come.

P(a, x) is the share of the area under uᵃ⁻¹e⁻ᵘ, from 0 to ∞, that lies left of x, and Q(a, x) is the
share right of it. Each is a prefactor over a continued fraction that settles quickly on its own
side of the hump. So a small tail is always found directly, and never as 1 − (nearly 1).
"""

from scratchstats.distributions.continued_fraction import Term, continued_fraction
from scratchstats.distributions.prefactors import gamma_prefactor
from scratchstats.tracing import Number, step


def gamma_areas(x: Number, a: Number) -> tuple[Number, Number]:
    """Return the shares of the area that lie left and right of x.

    >>> [round(area, 6) for area in gamma_areas(x=1, a=1)]  # Q(1, x) = e⁻ˣ
    [0.632121, 0.367879]
    """
    prefactor = step("gamma_prefactor", gamma_prefactor(x, a))
    if float(x) < float(a) + 1:
        first = step("cf_first", a * (a - x + 1) / (a + 1))
        left = step("gamma_left", prefactor / step("cf_value", _left_fraction(first, x, a)))
        return left, 1 - left
    first = step("cf_first", x - a + 1)
    right = step("gamma_right", prefactor / step("cf_value", _right_fraction(first, x, a)))
    return 1 - right, right


@continued_fraction
def _left_fraction(m: Number, x: Number, a: Number) -> Term:
    """Return the m-th term of the incomplete beta function's fraction, in the limit b → ∞."""
    share = x / (a + 2 * m - 1)
    p = (a + m - 1) * m * share**2
    q = m + m * share + (a + m) * (a - x + 2 * m + 1) / (a + 2 * m + 1)
    return p, q


@continued_fraction
def _right_fraction(m: Number, x: Number, a: Number) -> Term:
    """Return the m-th term of Legendre's fraction."""
    return m * (a - m), x - a + 2 * m + 1
