"""Correct digits, against NIST's certified values and against exact arithmetic."""

import numpy as np
import pytest

import scratchstats as ss
from tests.regression.accuracy import NIST, NIST_SETS, hard_problems, nist, truth
from tests.regression.reference import ROUTES, agree, digits, exact_fit, traced_or_not, typed

needs_nist = pytest.mark.skipif(not NIST, reason="SCRATCHSTATS_NIST names no folder")
HARD = hard_problems(5000)


@needs_nist
@traced_or_not
@pytest.mark.parametrize("name", NIST_SETS)
def test_nists_sets_get_fourteen_digits(name, context):
    formula, data, certified = nist(name)
    with context():
        fit = ss.lm(formula, data)
    assert digits(fit.coef.values(), certified["coefficients"]) >= 14
    assert digits(fit.se.values(), certified["std_errors"]) >= 14
    assert digits([fit.sigma, fit.r_squared], [certified["sigma"], certified["r_squared"]]) >= 14
    agree(fit.f_statistic, float(certified["f"]), rel=1e-14)
    agree(fit.residuals @ fit.residuals, fit.deviance, rel=1e-14)
    agree(ss.leverage(fit).sum(), fit.k, rel=1e-14)


@needs_nist
@pytest.mark.parametrize("route", ROUTES)
def test_the_lines_own_routes_in_floats_get_eleven_digits_on_norris(route):
    _, data, certified = nist("Norris")
    fit = ss.line(data["x"], data["y"], route)
    assert digits(fit.coef.values(), certified["coefficients"]) >= 11
    assert digits(fit.se.values(), certified["std_errors"]) >= 11


@pytest.mark.parametrize("name", HARD)
def test_long_ill_conditioned_data_keeps_eleven_digits(name):
    fit, (coef, se) = ss.lm("y ~ .", HARD[name]), truth(HARD[name])
    assert min(digits(fit.coef.values(), coef), digits(fit.se.values(), se)) >= 11
    agree(ss.leverage(fit).sum(), fit.k, rel=1e-6)
    agree(fit.residuals @ fit.residuals, fit.deviance, rel=1e-6)


@pytest.mark.parametrize("route", ROUTES)
@pytest.mark.parametrize("n", [6, 1200, 40_000])
@pytest.mark.parametrize(("dx", "dy"), [(1e8, 0), (0, 1e12), (1e11, 1e12)])
def test_a_large_offset_costs_the_line_nothing(dx, dy, n, route):
    x, y = np.resize([1.0, 2, 3, 5, 6, 8], n), np.resize([0.0, 2, 1, 4, 3, 7], n)
    near, far = ss.line(x, y, route), ss.line(x + dx, y + dy, route)
    agree(
        [far.coef["x"], far.se["x"], far.sigma], [near.coef["x"], near.se["x"], near.sigma], 1e-12
    )


@traced_or_not
@pytest.mark.parametrize("route", ROUTES)
def test_a_close_fit_to_millisecond_times_is_not_taken_for_a_perfect_one(route, context):
    x = 1.75e12 + np.arange(8)
    y = [0.001, 1, 2.002, 2.999, 4, 5.001, 5.998, 7]
    with context():
        fit = ss.line(x, y, route)
    agree(fit.se, exact_fit([typed([1] * 8), typed(x)], typed(y))[1])
    assert not fit.notes
