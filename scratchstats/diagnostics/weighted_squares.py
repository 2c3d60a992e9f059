"""The chance that Σwz² is below 0, for independent standard normal z. You may skip this file.

The sum has the moment generating function M(s) = Π(1 − 2ws)^(−½), and the chance is the integral of
M(s) / (−2πis) up any vertical line s = c + it with c < 0 on which M exists (compare Imhof, 1961).
We take the line through the saddle point, where the integrand is one hump that hardly oscillates
(Rice, 1980). Then nothing cancels, and a chance of 1e-100 has as many right digits as one of 0.1.
"""

import numpy as np

from scratchstats.display.maths import Brackets, Digits, Letter, Maths, Sign, notation, row
from scratchstats.tracing import Column, Number, primitive

NOISE = 1e-13  # a smaller weight is only the rounding of an eigenvalue
STEP = 1 / 128
STRETCHES = np.arange(STEP / 2, 40, STEP).reshape(20, -1)  # t runs as sinh(u) for these u


def _chance(relation: str, w: Maths) -> Maths:
    total = row(Letter("Σ"), w, notation("z^[2]"))
    return row(Letter("P"), Brackets(row(total, Sign(relation), Digits("0"))))


@primitive(lambda w: _chance("<", w))
def chance_below_zero(w: Column) -> Number:
    """Return P(Σwz² < 0).

    >>> round(chance_below_zero(np.array([-1.0, -1.0, 3.0, 3.0])), 12)
    0.25
    """
    if not np.isfinite(w).all():
        return np.nan
    w = w[abs(w) > NOISE]
    if not (w < 0).any():
        return 0.0
    return 1 - chance_below_zero(-w) if w.sum() < -NOISE else _integral(w)


@primitive(lambda w: _chance(">", w))
def chance_above_zero(w: Column) -> Number:
    """Return P(Σwz² > 0)."""
    return chance_below_zero(-w)


def _integral(w: Column) -> float:
    """Integrate up the line by the midpoint rule, in ever longer steps, until nothing is left."""
    c = _saddle_point(w)
    width = (2 * ((w / (1 - 2 * w * c)) ** 2).sum() + 1 / c**2) ** -0.5
    area = 0.0
    for u in STRETCHES:
        s = c + 1j * width * np.sinh(u)
        mgf = np.exp(-np.log(1 - 2 * np.outer(s, w)).sum(axis=1) / 2)
        heights = mgf / -s * width * np.cosh(u)
        area += float(heights.real.sum()) * STEP
        if abs(heights[-1]) <= 1e-17 * area:
            break
    return area / np.pi


def _saddle_point(w: Column) -> float:
    """Return the c < 0 at which M(c) / −c is least, by halving the range in which M exists."""
    low, high = 1 / (2 * w.min()), 0.0
    for _ in range(40):
        c = (low + high) / 2
        is_rising = (w / (1 - 2 * w * c)).sum() > 1 / c
        low, high = (low, c) if is_rising else (c, high)
    return float(c)
