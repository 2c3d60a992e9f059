"""The centre of a column, and its spread about that centre.

The mean is the balance point: the deviations from it add up to zero. So their size is measured by
squaring them first. The variance is the average square, and the standard deviation its root.
"""

from scratchstats.descriptive.careful import distance_from_mean
from scratchstats.tracing import Column, Number, count, sqrt, step, sum_of_squares, total


def sample_size(x: Column) -> Number:
    """Count the observations."""
    return step("n", count(x))


def mean(x: Column) -> Number:
    """Add the values up, and share the total out equally."""
    n = sample_size(x)
    return mean_from_total(step("sum", total(x), of=x), n)


def mean_from_total(sum_x: Number, n: Number) -> Number:
    """Return x̄.

    >>> mean_from_total(sum_x=305, n=5)
    61.0
    """
    return step("mean", sum_x / n, of=sum_x)


def deviations(x: Column, mean_x: Number) -> Column:
    """Return x − x̄ for every row."""
    return step("deviation", distance_from_mean(x, mean_x, x), of=x)


def centred_squares(x: Column, mean_x: Number) -> Number:
    """Return Sxx = Σ(x − x̄)²."""
    return step("s_xx", sum_of_squares(deviations(x, mean_x)), of=x)


def variance(s_xx: Number, n: Number) -> Number:
    """Average the squared deviations. Only n − 1 of them are free: the last makes the total 0."""
    return step("var", s_xx / (n - 1), of=s_xx)


def standard_deviation(var_x: Number) -> Number:
    """Return the spread in the data's own units."""
    return step("sd", sqrt(var_x), of=var_x)


def covariance(s_xy: Number, n: Number) -> Number:
    """Average the products of deviations: positive when x and y tend to be high together."""
    return step("cov", s_xy / (n - 1))


def z_scores(x: Column, mean_x: Number, sd_x: Number) -> Column:
    """Count how many standard deviations each value lies from the mean."""
    return step("z_score", deviations(x, mean_x) / sd_x, of=x)
