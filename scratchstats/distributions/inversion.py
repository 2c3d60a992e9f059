"""Go from an area back to the value that cuts it off, by Newton's method.

On logarithmic axes a tail is a gentle curve, and for t and F nearly a straight line, so following
its tangent lands close to the answer, even from 100 powers of ten away. Each guess also narrows a
bracket round the answer. Where the tangent points outside the bracket, we halve the bracket.
"""

import math
import sys
from collections.abc import Callable

Areas = tuple[float, float]  # below a value, and above it

SMALLEST, LARGEST = sys.float_info.min, sys.float_info.max
CLOSE = 1e-10  # Newton's method doubles its digits, so the step after this one would be lost
MOST_GUESSES = 100  # halving alone would need 64


def value_with(
    target: Areas, areas: Callable[[float], Areas], density: Callable[[float], float], start: float
) -> float:
    """Return the value, from 0 to ∞, that has the target areas below and above it."""
    # Aim at the smaller area: its digits are not swamped by a leading 0.999….
    side, direction = (0, 1) if target[0] < target[1] else (1, -1)
    wanted = target[side]
    if not wanted > 0:
        return (0.0, math.inf)[side] if wanted == 0 else math.nan
    low, x, high = SMALLEST, start, LARGEST
    for _ in range(MOST_GUESSES):
        area = areas(x)[side]
        low, high = (x, high) if direction * (wanted - area) > 0 else (low, x)
        log_step = direction * _tangent_step(area, wanted, slope=x * density(x))
        x *= math.exp(min(log_step, 700))
        if abs(log_step) < CLOSE:
            return x
        if not low < x < high:
            x = math.sqrt(low) * math.sqrt(high)
    return 0.0 if low == SMALLEST else math.inf if high == LARGEST else x


def _tangent_step(area: float, wanted: float, slope: float) -> float:
    """Return the change in ln x that takes ln(area) to ln(wanted), or NaN if there's no tangent."""
    if area > 0 and slope > SMALLEST and wanted / area > 0:
        return math.log(wanted / area) * area / slope
    return math.nan
