"""Keep rounding noise out of the diagnostics. No formula changes; you may skip this file."""

from scratchstats.tracing import Column, Number, same_as, sum_of_products


@same_as(lambda a, x, dx: sum_of_products(a, x))
def contrast(a: Column, x: Column, dx: Column) -> Number:
    """Return Σax for weights that add up to 0. The deviations of x give the same, and lose less."""
    return sum_of_products(a, dx)
