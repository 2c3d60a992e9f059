"""Fits that leave a check undefined, data that floats get wrong, and requests that are refused."""

import math
from fractions import Fraction

import numpy as np
import pytest
from pytest import approx

import scratchstats as ss

MTCARS = ss.datasets.mtcars
X = [1, 2, 3, 4, 5, 6]
PEOPLE = {
    "a": [161, 175, 168, 182, 170, 158, 177, 165, 173, 180],
    "b": [34, 29, 41, 38, 25, 31, 44, 27, 36, 30],
    "y": [60, 74, 73, 90, 62, 58, 77, 64, 69, 71],
}
MEASURES = ss.rstandard, ss.rstudent, ss.cooks_distance
routes = pytest.mark.parametrize("route", ["deviations", "matrix"])


def exactly_for_last_row(x, y):
    """Return the last row's rstandard², rstudent² and Cook's distance, in fractions."""
    x, y, n = np.array([*map(Fraction, x)]), np.array([*map(Fraction, y)]), len(x)
    dx, dy = x - sum(x) / n, y - sum(y) / n
    e = dy - dx * (dx @ dy) / (dx @ dx)
    h = Fraction(1, n) + dx[-1] ** 2 / (dx @ dx)
    drop = e[-1] ** 2 / (1 - h)
    inner, outer = drop / (e @ e / (n - 2)), drop / ((e @ e - drop) / (n - 3))
    return [float(value) for value in (inner, outer, inner / 2 * h / (1 - h))]


def test_vif_keeps_the_intercept_in_its_side_regressions():
    expected = {"a": 1.078918862805289, "b": 1.078918862805289}
    assert dict(ss.vif(ss.lm("y ~ a + b", PEOPLE))) == approx(expected, rel=1e-13)


def test_the_score_test_is_not_koenkers():
    test = ss.ncv_test(ss.lm("y ~ a + b", PEOPLE))
    assert (test.statistic, test.df) == approx((3.5594245871431434, 1), rel=1e-12)
    assert test.pvalue == approx(0.05920825997784097, rel=1e-12)


@pytest.mark.parametrize("x, w, p", [([1.3, 1.3, 4.7], 0.75, 0), ([0.1, 0.2, 0.3], 1, 1)])
def test_three_values_reach_both_ends_of_w_with_no_noise_in_p(x, w, p):
    test = ss.shapiro_test(x)
    assert test.statistic == approx(w) and test.pvalue == p


def test_a_huge_offset_leaves_w_alone():
    y = np.array(PEOPLE["y"])
    assert ss.shapiro_test(y + 1e15).statistic == approx(ss.shapiro_test(y).statistic, rel=1e-13)


def test_unix_times_give_the_same_checks_as_seconds_from_the_start():
    late = ss.lm("y ~ a + b", PEOPLE | {"a": np.array(PEOPLE["a"]) + 1.7e9})
    early = ss.lm("y ~ a + b", PEOPLE)
    assert ss.cooks_distance(late) == approx(ss.cooks_distance(early), rel=1e-11)
    assert dict(ss.vif(late)) == approx(dict(ss.vif(early)), rel=1e-13)
    for check in (ss.ncv_test, ss.durbin_watson_test):
        assert check(late).pvalue == approx(check(early).pvalue, rel=1e-11)


@routes
@pytest.mark.parametrize("n", [7, 700])
@pytest.mark.parametrize("wild", ["x", "y"])
@pytest.mark.parametrize("size", [9999, 9999999, 999999999])
def test_a_wild_value_keeps_its_digits(route, n, wild, size):
    data = {"x": [i % 11 for i in range(n)], "y": [i * i % 7 for i in range(n)]}
    data[wild][-1] = size
    fit = ss.lm("y ~ x", data, route)
    inner, outer, cook = (measure(fit)[-1] for measure in MEASURES)
    assert [inner**2, outer**2, cook] == approx(exactly_for_last_row(**data), rel=1e-7)


@routes
@pytest.mark.parametrize("y", [[0.4, 0.5, 0.6, 0.7, 0.8, 0.9], [4.1] * 6])
def test_a_perfect_fit_has_leverages_and_nothing_else(route, y):
    fit = ss.line(X, y, route)
    assert ss.leverage(fit).sum() == approx(2)
    assert all(np.isnan(measure(fit)).all() for measure in MEASURES)
    for check in (ss.ncv_test, ss.durbin_watson_test):
        with pytest.raises(ss.StatsError, match="perfect"):
            check(fit)
    with pytest.raises(ss.StatsError, match="constant"):
        ss.shapiro_test(fit.residuals)


@pytest.mark.parametrize("n", [8, 2000])
@pytest.mark.parametrize("formula, route", [("y ~ g + x", None), ("y ~ lone", "deviations")])
def test_only_the_row_of_leverage_one_is_undefined(n, formula, route):
    x, y = ss.RandomStream(1).rnorm(2 * n).reshape(2, n)
    lone = [0.7] + [0.1] * (n - 1)
    fit = ss.lm(formula, {"x": x, "y": y, "lone": lone, "g": [*map(str, lone)]}, route)
    assert ss.leverage(fit)[0] == 1
    for measure in MEASURES:
        assert np.flatnonzero(~np.isfinite(measure(fit))).tolist() == [0]
        assert math.isnan(measure(fit)[0])


@routes
def test_the_one_row_off_a_perfect_line_is_infinitely_far_out(route):
    t = ss.rstudent(ss.line(X, [0.1, 0.2, 0.3, -0.9, 0.5, 0.6], route))
    assert t[3] == -math.inf and np.isfinite(np.delete(t, 3)).all()


@routes
def test_one_residual_df_leaves_no_pattern_to_test(route):
    fit = ss.line([1, 2, 4], [3, 5, 4], route)
    assert ss.rstandard(fit) == approx([-1, 1, -1])
    assert np.isnan(ss.rstudent(fit)).all()
    for check in (ss.ncv_test, ss.durbin_watson_test):
        with pytest.raises(ss.StatsError, match="1 residual degree of freedom"):
            check(fit)


def test_as_many_coefficients_as_rows_leave_every_leverage_at_one():
    fit = ss.lm("y ~ poly(x, 5)", {"x": X, "y": [2, 4, 5, 4, 5, 9]})
    assert ss.leverage(fit).tolist() == [1] * 6
    assert all(np.isnan(measure(fit)).all() for measure in MEASURES)


def test_a_design_that_fixes_dw_is_refused():
    fit = ss.lm("y ~ g", {"g": list("aabcc"), "y": [1, 2, 5, 3, 8]})
    with pytest.raises(ss.StatsError, match="same DW for any response"):
        ss.durbin_watson_test(fit)


def test_a_dw_at_the_end_of_its_range_comes_with_a_caution():
    test = ss.durbin_watson_test(ss.line([1, 2, 3, 4], [1, 2, 2, 1]))
    assert test.pvalue == 0 and "as extreme as" in test.notes[0]


def test_a_bootstrap_p_of_zero_is_printed_as_a_bound():
    test = ss.durbin_watson_test(ss.lm("Temp ~ Wind", ss.datasets.airquality), seed=1)
    assert test.pvalue == 0 and "p-value < 0.002" in str(test)
    assert test.conclusion().endswith("(p < 0.002).")


def test_missing_values_are_dropped_with_a_note():
    test = ss.shapiro_test(ss.datasets.airquality["Ozone"])
    assert test.n == 116 and "37 rows" in test.notes[0]
    gaps = ss.durbin_watson_test(ss.lm("Ozone ~ Wind", ss.datasets.airquality))
    assert "dropped row" in gaps.notes[0]


def test_vif_says_when_it_is_not_to_be_read_as_usual():
    assert "no intercept" in ss.vif(ss.lm("mpg ~ wt + hp - 1", MTCARS)).notes[0]
    assert "interaction" in ss.vif(ss.lm("mpg ~ wt * hp", MTCARS)).notes[0]
    assert ss.vif(ss.lm("y ~ a + `b:c`", PEOPLE | {"b:c": PEOPLE["b"]})).notes == ()


def test_changing_a_result_does_not_change_the_fit():
    fit = ss.lm("y ~ a + b", PEOPLE)
    ss.leverage(fit)[:] = 0
    assert ss.leverage(fit).sum() == approx(3)


@pytest.mark.parametrize(
    "x, cause",
    [([1, 2], "at least 3"), ([2, 2, 2], "constant"), (range(5001), "at most 5,000"),
     ([1, 2, math.inf], "infinite"), ("abc", "list of values")],
)  # fmt: skip
def test_shapiro_refuses_what_it_cannot_test(x, cause):
    with pytest.raises(ss.StatsError, match=cause):
        ss.shapiro_test(x)


@pytest.mark.parametrize(
    "check, formula, cause",
    [
        (ss.vif, "mpg ~ wt", "two terms"),
        (ss.vif, "mpg ~ poly(wt, 2)", "two terms"),
        (ss.vif, "mpg ~ wt + hp + I(wt + hp)", "linear combination of wt and hp"),
        (ss.ncv_test, "mpg ~ 1", "fitted values are all equal"),
    ],
)
def test_a_model_that_a_check_cannot_apply_to_is_refused(check, formula, cause):
    with pytest.raises(ss.StatsError, match=cause):
        check(ss.lm(formula, MTCARS))


@pytest.mark.parametrize(
    "options, cause",
    [
        ({"alternative": "up"}, "alternative must be one of"),
        ({"p_method": "table"}, "p_method must be one of"),
        ({"p_method": "exact"}, "at most 2,000 rows"),
        ({"p_method": "normal", "seed": 1}, "seed and reps are for"),
        ({"reps": 10}, "at least 100"),
        ({"reps": 10_000}, "rows × reps"),
        ({"seed": 0.5}, "whole number"),
    ],
)
def test_durbin_watson_refuses_options_that_it_cannot_honour(options, cause):
    fit = ss.line(range(2001), np.arange(2001) % 7)
    with pytest.raises(ss.StatsError, match=cause):
        ss.durbin_watson_test(fit, **options)


@pytest.mark.parametrize(
    "check", [ss.leverage, *MEASURES, ss.ncv_test, ss.durbin_watson_test, ss.vif, ss.diagnose]
)
def test_anything_but_a_fit_is_refused(check):
    with pytest.raises(ss.StatsError, match="a fit from lm or line is needed, not list"):
        check([1, 2, 3])
