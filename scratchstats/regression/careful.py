"""Two guards against the rounding of floats. Neither changes a formula; you may skip this file."""

from typing import Any

from scratchstats.tracing import Number, Numbers, primitive, same_as

NOISE = 2e-15  # a few roundings of a float, as a share of its size


@same_as(lambda intercept, slope, x, *anchor: intercept + slope * x)
def height(intercept: Number, slope: Number, x: Numbers, *anchor: Any) -> Numbers:
    """Return β̂₀ + β̂₁x. Given ȳ and x − x̄ as an anchor, measure it from the point of means.

    For x such as a Unix time, β̂₀ and β̂₁x are huge and nearly cancel. ȳ and β̂₁(x − x̄) do not.
    """
    base, distance = anchor or (intercept, x)
    result: Numbers = base + slope * distance
    return result


@primitive(exact=True)
def without_noise(value: Number, size: Number) -> Number:
    """Return the value, or 0 if it is no more than the rounding of numbers of this size."""
    return abs(value) * 0 if abs(value) <= NOISE * abs(size) else value


def noise_in_squares(size: Number) -> Number:
    """Return the `size` for a sum of squares that came from columns of this length."""
    return NOISE * size * size
