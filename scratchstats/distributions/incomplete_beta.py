"""The incomplete beta function, from which the tails of t and F come.

I(x; a, b) is the share of the area under uᵃ⁻¹(1 − u)ᵇ⁻¹, from 0 to 1, that lies left of x. It is a
prefactor over a continued fraction. The fraction settles quickly when x is left of the hump, and
otherwise we look from the other end: the share right of x is I(1 − x; b, a). So a small tail is
always found directly, and never as 1 − (nearly 1).

Callers give y = 1 − x as well as x, because subtracting would lose the digits of a tiny y.
"""

from scratchstats.distributions.continued_fraction import Term, continued_fraction
from scratchstats.distributions.prefactors import beta_prefactor
from scratchstats.tracing import Number, step


def beta_areas(x: Number, y: Number, a: Number, b: Number) -> tuple[Number, Number]:
    """Return the shares of the area that lie left and right of x.

    >>> [round(area, 12) for area in beta_areas(x=0.3, y=0.7, a=2, b=1)]  # I(x; 2, 1) = x²
    [0.09, 0.91]
    """
    prefactor = step("beta_prefactor", beta_prefactor(x, y, a, b))
    if float(x * (b + 1)) < float(y * (a + 1)):
        left = step("beta_left", prefactor / _fraction(x, y, a, b))
        return left, 1 - left
    right = step("beta_right", prefactor / _fraction(y, x, b, a))
    return 1 - right, right


def _fraction(x: Number, y: Number, a: Number, b: Number) -> Number:
    gap = step("cf_gap", a * y - b * x + 1)
    first = step("cf_first", a * gap / (a + 1))
    return step("cf_value", _beta_fraction(first, x, a, b, gap))


@continued_fraction
def _beta_fraction(m: Number, x: Number, a: Number, b: Number, gap: Number) -> Term:
    """Return the m-th term of the even form, which takes the classical terms two at a time."""
    share = x / (a + 2 * m - 1)
    p = (a + m - 1) * (a + b + m - 1) * m * (b - m) * share**2
    q = m + m * (b - m) * share + (a + m) * (gap + m * (2 - x)) / (a + 2 * m + 1)
    return p, q
