"""An approximate p-value for Spearman's ρ, for when there are too many orderings to count.

With no ties, Σd² is nearly normal, but has lighter tails. An Edgeworth series adds a polynomial
correction to the normal tail; the coefficients are Best and Roberts's (1975, algorithm AS 89). This
is R's p-value for 10 ≤ n ≤ 1290. Far out, the correction can exceed the tail it corrects, and the
series then gives 0, although no p-value can be below 1/n!.
"""

import math

from scratchstats.distributions.tails import normal_upper_tail

MOST_FOR_SERIES = 1290  # past this, R uses Pearson's t on the ranks


def series_pvalue(sum_d2: float, n: float, alternative: str) -> float:
    """Return the series' p-value. A small Σd² is a large ρ, so "greater" is its lower tail.

    >>> round(series_pvalue(sum_d2=40, n=10, alternative="two-sided"), 5)
    0.01592
    """
    observed, reversed_order = round(sum_d2), (n**3 - n) / 3
    greater = _at_least(reversed_order - observed, n)  # Σd² is symmetric about its mean
    less = _at_least(observed, n)
    both = min(1.0, 2 * (less if observed > reversed_order / 2 else greater))
    return {"greater": greater, "less": less, "two-sided": both}[alternative]


def _at_least(sum_d2: float, n: float) -> float:
    """Return P(Σd² ≥ this). Σd² moves in steps of 2, so the area starts half a step below."""
    if sum_d2 <= 0:
        return 1.0
    b = 1 / n
    z = (6 * (sum_d2 - 1) / (n**3 - n) - 1) * math.sqrt(n - 1)
    coefficients = (
        0.2274 + 0.2531 * b + 0.1745 * b**2,
        -0.0758 + 0.1033 * b + 0.3932 * b**2,
        -b * (0.0879 + 0.0151 * b),
        b * (0.0072 - 0.0831 * b),
        0.0131 * b**2,
        -0.00046 * b**2,
    )
    polynomial = sum(a * z ** (2 * k) for k, a in enumerate(coefficients))
    correction = b * z * math.exp(-(z**2) / 2) * polynomial
    return min(max(normal_upper_tail(z) + correction, 0.0), 1.0)
