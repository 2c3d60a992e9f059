"""The reverse problem: from the two regression lines, back to the data's summaries.

Write each line as Ax + By + C = 0. Both pass through (x̄, ȳ), so that is where they cross. Line 1 is
the line of y on x, and line 2 that of x on y. To tell which is which, use the fact that the product
of their slopes is r², and so at most 1.
"""

from scratchstats.tracing import Number, step


def slopes(a1: Number, b1: Number, a2: Number, b2: Number) -> tuple[Number, Number]:
    """Solve line 1 for y and line 2 for x, and return the slopes.

    >>> slopes(a1=8, b1=-10, a2=40, b2=-18)
    (0.8, 0.45)
    """
    return step("slope", -a1 / b1), step("slope_of_x", -b2 / a2)


def crossing(
    a1: Number, b1: Number, c1: Number, a2: Number, b2: Number, c2: Number
) -> tuple[Number, Number]:
    """Return x̄ and ȳ, by Cramer's rule."""
    determinant = a1 * b2 - a2 * b1
    mean_x = step("mean", (b1 * c2 - b2 * c1) / determinant, of="x")
    mean_y = step("mean", (a2 * c1 - a1 * c2) / determinant, of="y")
    return mean_x, mean_y
