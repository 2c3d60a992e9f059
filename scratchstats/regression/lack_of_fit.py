"""Is a straight line the right shape? With repeated values of x, the data can say.

No curve could pass through two different y's at the same x. So the scatter within those groups is
pure error, whatever the model. The rest of SSE is the distance from the group means to the line. If
the line is right, that too is only chance, and the two mean squares are about equal.
"""

import numpy as np

from scratchstats.tracing import Column, Number, primitive, step, sum_of_squares


@primitive("mean at", exact=True)
def group_means(x: Column, y: Column) -> Column:
    """Return, for each row, the mean y of all the rows that have its x.

    >>> group_means(np.array([1, 1, 2]), np.array([3, 5, 9]))
    array([4., 4., 9.])
    """
    _, group, sizes = np.unique(x, return_inverse=True, return_counts=True)
    return np.array([y[group == j].sum() / int(size) for j, size in enumerate(sizes)])[group]


def pure_error(x: Column, y: Column) -> Number:
    """Return the variation that no model in x could explain."""
    return step("ss_pure_error", sum_of_squares(y - step("group_mean", group_means(x, y))))


def lack_of_fit(ss_residual: Number, ss_pure_error: Number) -> Number:
    """Return the variation that a better model could explain."""
    return step("ss_lack_of_fit", ss_residual - ss_pure_error)


def split_df(n: Number, k: Number, distinct_x: Number) -> tuple[Number, Number]:
    """Share out the residual df: the c group means could be fitted exactly with c coefficients."""
    return step("df_lack_of_fit", distinct_x - k), step("df_pure_error", n - distinct_x)
