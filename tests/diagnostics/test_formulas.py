"""Formulas that the other tests would let be wrong. `python -m tests.mutation` finds them."""

import numpy as np

from scratchstats.diagnostics import constant_variance


def test_equal_squared_residuals_have_no_trend_even_if_rounding_leaves_v_off_centre():
    v = np.array([-0.33, -0.33, 0.67])
    assert constant_variance.trend(np.ones(3), v) == (0, 0)
