"""Formulas that the other tests would let be wrong. `python -m tests.mutation` finds them."""

import numpy as np
import pytest

import scratchstats as ss
from scratchstats.homework.routing import joins
from scratchstats.tracing import given, variable


def test_r_is_the_mean_product_of_z_scores_whose_spread_divides_by_n():
    """Sxy = 55, Sxx = 10 and Syy = 304."""
    x, y = np.array([2, 3, 4, 5, 6]), np.array([50, 55, 62, 66, 72])
    with ss.trace() as work:
        z_x, z_y = variable("x", (x - 4) / x.std()), variable("y", (y - 61) / y.std())
        joins.mean_product_of_z_scores(z_x, z_y, given("n", 5))
    assert work["r"] == pytest.approx(55 / (10 * 304) ** 0.5)
