"""Back from easier numbers to the question's own.

If u = (x − A) / C, then x = A + C × u. A mean moves and stretches with the data. A spread only
stretches, and r does neither. A curve y = a × bˣ is made easy another way: its logarithm is the
straight line log y = log a + x log b.
"""

from scratchstats.tracing import Number, step


def decoded_mean(origin_x: Number, unit_x: Number, mean_u: Number) -> Number:
    """Return x̄ from ū.

    >>> decoded_mean(origin_x=190, unit_x=10, mean_u=-0.8)
    182.0
    """
    return step("mean", origin_x + unit_x * mean_u, of=origin_x)


def decoded_squares(unit_x: Number, s_uu: Number) -> Number:
    """Return Sxx from Suu."""
    return step("s_xx", unit_x**2 * s_uu, of=unit_x)


def decoded_products(unit_x: Number, unit_y: Number, s_uv: Number) -> Number:
    """Return Sxy from Suv."""
    return step("s_xy", unit_x * unit_y * s_uv)


def decoded_slope(coded_slope: Number, unit_x: Number, unit_y: Number) -> Number:
    """Return the slope in units of y for each unit of x."""
    return step("slope", coded_slope * unit_y / unit_x)


def exponential_curve(intercept: Number, slope: Number) -> tuple[Number, Number]:
    """Return a and b of y = a × bˣ, from the line fitted to log₁₀ y."""
    return step("curve_a", 10**intercept), step("curve_b", 10**slope)
