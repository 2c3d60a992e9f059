"""Small inputs on which regression software has gone wrong."""

import math

import numpy as np
import pytest

import scratchstats as ss
from tests.regression.reference import ROUTES, agree, traced_or_not

NAN = math.nan
X, Z = np.array([1.0, 2, 3, 5, 6, 8]), np.array([3.0, 1, 4, 1, 5, 9])
Y = np.array([2.2, 2.9, 5.1, 11.8, 17.1, 28.9])
GROUPS = {
    "x": [1, 2, 4, 3, 6, 7, 8, 10, 11],
    "g": list("aaabbbccc"),
    "y": [3.2, 4.1, 7.3, 6.9, 10.2, 12.4, 12.1, 15.8, 16.3],
}


@pytest.fixture(params=["plain", "traced"])
def lm(request):
    """Fit with a trace or without. A trace must also be fit to print."""

    def traced(*arguments):
        with ss.trace() as work:
            fit = ss.lm(*arguments)
        assert "nan" not in work.to_text() + fit.summary().to_text()
        return fit

    return traced if request.param == "traced" else ss.lm


@pytest.mark.parametrize("route", [None, *ROUTES])
def test_unix_times_are_not_taken_for_a_constant(lm, route):
    y = [20.1, 20.4, 20.9, 21.1, 21.8, 22.0, 22.6, 22.7]
    fit = lm("y ~ x", {"x": range(1750000000, 1750000080, 10), "y": y}, route)
    agree(fit.coef, [-69166646.6, 0.039523809523809524], 1e-13)
    agree(fit.se, [3469443.4018324213, 0.0019825390471106025], 1e-13)
    agree(fit.pvalue, [1.0337066327108649e-06, 1.033704734309928e-06])
    agree([fit.r_squared, fit.df_residual], [0.9851279851279852, 6])


@pytest.mark.parametrize("route", [None, "deviations", "sums", "matrix"])
@pytest.mark.parametrize("n", [7, 1500])
def test_a_constant_response_has_no_r_squared_and_no_test(lm, route, n):
    fit = lm("y ~ x", {"x": np.resize([3, 8, 11, 17, 20, 26, 31], n), "y": [4.1] * n}, route)
    agree([*fit.coef.values(), fit.sigma], [4.1, 0, 0], 1e-15)
    agree([fit.r_squared, fit.f_statistic, fit.pvalue["x"]], [NAN] * 3)
    assert "the response y is constant" in fit.notes[0]


@pytest.mark.parametrize("route", [None, *ROUTES])
@pytest.mark.parametrize("name", "xy")
def test_a_column_that_varies_only_by_rounding_is_refused(name, route):
    with pytest.raises(ss.StatsError, match=f"{name} is constant to 1. digits"):
        ss.lm("y ~ x", {"x": [3, 8, 9], "y": [3, 8, 9], name: [0.3, 0.1 + 0.2, 0.3]}, route)


@pytest.mark.parametrize("route", [None, *ROUTES])
@pytest.mark.parametrize(
    "x", [X / 7, X / 7 + 1e4, np.sin(np.arange(2000))], ids=["short", "far", "long"]
)
def test_a_perfect_fit_has_no_number_made_of_noise(lm, route, x):
    fit = lm("y ~ x", {"x": x, "y": math.pi * x}, route)
    agree([*fit.coef.values(), *fit.se.values()], [0, math.pi, 0, 0], 1e-11)
    assert (fit.r_squared, fit.f_statistic, fit.residuals.any()) == (1, math.inf, False)
    assert "perfect" in fit.notes[0]


@pytest.mark.parametrize("route", [None, "deviations", "sums", "matrix"])
@pytest.mark.parametrize("n", [8, 2000])
def test_a_small_but_real_intercept_survives_in_a_perfect_fit(lm, route, n):
    sent = 1_750_000_000 + 10 * np.resize(np.arange(8), n)
    agree(lm("received ~ sent", {"sent": sent, "received": sent + 2}, route).coef, [2, 1])


@traced_or_not
@pytest.mark.parametrize("route", ROUTES)
def test_a_perfect_line_far_from_zero_still_passes_through_its_points(route, context):
    x = 1e9 + np.array([2.54, -0.11, -1.74, 1.31, 0.91])
    with context():
        fit = ss.line(x, 1.7 * x, route)
        agree(fit.predict(x)["fit"], 1.7 * x, 1e-15)
    assert (fit.sigma, fit.coef["(Intercept)"]) == (0, 0)


def test_a_needless_term_in_a_perfect_fit_is_zero_and_untested(lm):
    fit = lm("y ~ x + z", {"x": X / 7, "z": Z, "y": 1 + 2 * X / 7})
    agree([fit.coef["z"], fit.pvalue["z"], fit.anova()["f"][1]], [0, NAN, NAN])


@pytest.mark.parametrize("route", [None, *ROUTES])
def test_two_points_give_a_line_but_no_errors(lm, route):
    fit = lm("y ~ x", {"x": [1, 2], "y": [3, 7.7]}, route)
    agree(fit.coef, [-1.7, 4.7])
    agree([fit.sigma, fit.adj_r_squared, fit.f_pvalue, *fit.confint()["x"]], [NAN] * 5)
    agree(fit.predict(3, "prediction").data(), [[12.4], [NAN], [NAN]])
    assert "as many coefficients as rows" in fit.notes[0]


def test_a_total_of_other_columns_is_aliased_and_they_are_named(lm):
    data = {
        "a": [12.5, 14.1, 9.8, 17.3, 11.0, 15.6, 13.2, 18.9],
        "b": [30.2, 25.7, 33.4, 28.8, 21.9, 35.1, 27.5, 31.6],
        "total": [42.7, 39.8, 43.2, 46.1, 32.9, 50.7, 40.7, 50.5],
        "y": [61, 58, 60, 72, 47, 78, 59, 77],
    }
    fit = lm("y ~ a + b + total", data)
    agree(fit.coef, [-11.732991668901807, 2.284095055140715, 1.4907414566754829, NAN])
    agree(fit.se, [3.965165490555702, 0.17689243890462755, 0.128083412021742, NAN])
    agree(fit.pvalue, [0.031554713382803336, 4.963272645636565e-05, 8.222536626412525e-05, NAN])
    agree([fit.r_squared, fit.df_residual], [0.9878157977474759, 5])
    assert "total is a linear combination of a and b" in fit.notes[0]
    assert "only where total" in fit.predict(data).notes[0]


@pytest.mark.parametrize("n", [20, 3000])
def test_a_sum_made_in_floats_is_aliased_too(lm, n):
    a, b, c, y = np.random.default_rng(n).normal(size=(4, n)) * [[1e3], [1], [1], [1]]
    data = {"a": a, "b": b, "c": c, "y": y, "mix": a / 3 - 0.7 * b, "five": [5] * n, "nil": [0] * n}
    fit = lm("y ~ a + b + mix + five + nil + c", data)
    assert fit.aliased == {"mix": ["a", "b"], "five": ["(Intercept)"], "nil": []}
    without = ss.lm("y ~ a + b + c", data)
    agree([fit.coef["c"], fit.se["c"], fit.aic], [without.coef["c"], without.se["c"], without.aic])
    agree(ss.leverage(fit), ss.leverage(without))


def test_without_an_intercept_r_squared_is_about_zero_and_a_note_says_so(lm):
    data = {"x": [11, 12, 14, 15, 17, 19], "y": [52, 49, 53, 48, 51, 50]}
    fit = lm("y ~ x - 1", data)
    agree([fit.coef["x"], fit.r_squared], [3.322604790419162, 0.9627940899974319])
    agree([fit.adj_r_squared, fit.f_statistic], [0.9553529079969182, 129.3872519084972])
    agree(lm("y ~ x", data).r_squared, 0.031512605042016806)
    assert "about zero" in fit.notes[0]


def test_that_holds_even_when_a_factor_stands_in_for_the_intercept(lm):
    fit = lm("y ~ g - 1", {"g": GROUPS["g"], "y": [21, 24, 22, 25, 23, 27, 22, 26, 24]})
    assert fit.coef == pytest.approx({"ga": 67 / 3, "gb": 25, "gc": 24})
    agree([fit.r_squared, fit.adj_r_squared], [0.9959635416666667, 0.9939453125])
    agree(fit.f_statistic, 493.48387096774195)


def test_poly_predicts_the_same_for_a_row_alone_or_in_company(lm):
    fit = lm("y ~ poly(x, 2)", {"x": [*X, 9, 12], "y": [*Y, 37.2, 63.5]})
    right = {
        4: [8.300639040594561, 7.003757833056499, 9.597520248132623],
        7: [22.594583638308652, 21.25916674584183, 23.930000530775477],
        10: [44.700926186588596, 43.35160079791987, 46.05025157525731],
    }
    agree(fit.predict(list(right), "prediction").data(), list(zip(*right.values())))
    for x, row in right.items():
        agree(fit.predict(x, "prediction").data(), np.transpose([row]))


def test_an_unseen_level_is_refused_with_the_known_ones(lm):
    with pytest.raises(ss.StatsError) as refusal:
        lm("y ~ g", {"g": ["east", "north", "south"] * 2, "y": Y}).predict({"g": ["west"]})
    assert all(word in str(refusal.value) for word in ("g ", "west", "east", "north", "south"))


def test_names_may_have_dots_and_spaces(lm):
    data = {
        "study hours": [2, 4, 5, 7, 9, 10],
        "Sleep.h": [7.5, 6.0, 8.0, 6.5, 7.0, 5.5],
        "Final.Mark": [55, 58, 70, 71, 84, 80],
    }
    fit = lm("Final.Mark ~ `study hours` + Sleep.h", data)
    assert list(fit.coef) == ["(Intercept)", "`study hours`", "Sleep.h"]
    agree(fit.coef, [13.51477024070022, 4.258479212253829, 4.428336980306346])
    agree(fit.se, [4.852494174018201, 0.1875348604646845, 0.6135790402129504])
    agree(fit.pvalue, [0.06869726944240451, 0.00018703779660120937, 0.005484417961036359])


def test_a_square_needs_its_wrapper(lm):
    data = {"x": range(1, 9), "y": [2.1, 5.2, 9.8, 17.3, 25.9, 37.4, 49.7, 65.2]}
    right = [1.1321428571428571, -0.02619047619047619, 1.0023809523809524]
    agree(lm("y ~ x + I(x^2)", data).coef, right)
    with pytest.raises(ss.StatsError, match=r"write I\(x\^2\)"):
        lm("y ~ x + x^2", data)


def test_booleans_serve_on_either_side(lm):
    tutor, passed = np.array([[0, 1, 0, 0, 1, 0, 1, 1], [0, 0, 0, 1, 0, 1, 1, 1]], dtype=bool)
    data = {"x": [1, 3, 4, 6, 7, 9, 10, 12], "tutor": tutor, "passed": passed}
    fit = lm("passed ~ x + tutor", data)
    assert fit.coef == {"(Intercept)": -0.1875, "x": 0.1375, "tutorTRUE": -0.4125}
    agree(fit.se, [0.23418742493993994, 0.03491060010942235, 0.24437420076595648])
    agree(fit.pvalue, [0.4596752074339651, 0.010974923097254594, 0.15221637566582447])


def test_anova_keeps_the_terms_in_the_order_written(lm):
    result = lm("y ~ x + g", GROUPS).anova()
    assert (list(result["term"]), list(result["df"])) == (["x", "g", "Residuals"], [1, 2, 5])
    agree(result["sum_sq"], [178.27393353174602, 1.7403874559082892, 1.154567901234568])
    agree(result["pvalue"][1], 0.10044863071256024)


def test_aic_and_bic_count_sigma(lm):
    fit = lm("y ~ x", GROUPS)
    agree(
        [fit.log_lik, fit.aic, fit.bic], [-7.66629980686414, 21.33259961372828, 21.92427334573694]
    )


def test_the_log_of_zero_is_refused_by_its_row(lm):
    with pytest.raises(ss.StatsError, match=r"log\(y\) is infinite in row 2.*no finite logarithm"):
        lm("log(y) ~ x", {"x": range(1, 7), "y": [3, 0, 8, 15, 31, 60]})


def test_a_stray_cell_does_not_make_a_factor(tmp_path):
    (tmp_path / "marks.csv").write_text("hours,y\n2,51\n3,56\n5,64\n4h,61\n3,54\n5,67\n8,80\n")
    with pytest.raises(ss.StatsError) as refusal:
        ss.lm("y ~ hours", ss.read_table(tmp_path / "marks.csv"))
    assert all(word in str(refusal.value) for word in ("hours", "'4h'", "line 5"))


@traced_or_not
@pytest.mark.parametrize("n", [6, 1200])
@pytest.mark.parametrize(("a", "b"), [(a, b) for a in (1e-150, 1e150) for b in (1e-150, 1e150)])
@pytest.mark.parametrize("model", [*(("y ~ x", route) for route in ROUTES), ("y ~ x + z", None)])
def test_any_scale_from_1e_minus_150_to_1e150_gives_the_same_fit(model, a, b, n, context):
    (formula, route), (x, y, z) = model, (np.resize(column, n) for column in (X, Y, Z))
    usual = ss.lm(formula, {"x": x, "y": y, "z": z})
    with context():
        fit = ss.lm(formula, {"x": x * a, "y": y * b, "z": z}, route)
        lower = fit.predict({"x": 4 * a, "z": 2}, "prediction")["lower"]
    agree([fit.coef["x"] * a / b, fit.sigma / b], [usual.coef["x"], usual.sigma])
    agree([*fit.t.values(), fit.f_statistic], [*usual.t.values(), usual.f_statistic])
    agree(lower / b, usual.predict({"x": 4, "z": 2}, "prediction")["lower"])
    agree(fit.anova()["f"], usual.anova()["f"])


@pytest.mark.parametrize("scale", [1e-150, 1e150])
@pytest.mark.parametrize("n", [6, 1200])
def test_nearly_collinear_columns_survive_those_scales_too(lm, scale, n):
    x, y, z = (np.resize(column, n) for column in (X, Y, X + Z / 2**24))
    usual = ss.lm("y ~ x + z", {"x": x, "z": z, "y": y})
    fit = lm("y ~ x + z", {"x": x * scale, "z": z * scale, "y": y})
    agree(fit.t, usual.t, 1e-6)
    agree(ss.leverage(fit), ss.leverage(usual), 1e-6)


@pytest.mark.parametrize("scale", [1e-200, 1e200])
def test_a_scale_past_those_is_refused(scale):
    for fit in (lambda: ss.line(X * scale, Y), lambda: ss.lm("y ~ x", {"x": X, "y": Y * scale})):
        with pytest.raises(ss.StatsError, match="rescale"):
            fit()


@traced_or_not
@pytest.mark.parametrize("route", [None, *ROUTES])
def test_a_fit_that_leaves_too_little_to_square_is_refused(route, context):
    with context(), pytest.raises(ss.StatsError, match="rescale"):
        ss.lm("y ~ x", {"x": X, "y": (X + Z * 1e-12) * 1e-150}, route)


def test_true_and_false_with_a_gap_are_named_as_they_are_without_one():
    data = {"x": X, "z": Z, "y": Y, "tutor": [True, False, None, True, False, True]}
    fit = ss.lm("y ~ x + tutor", data)
    complete = ss.lm("y ~ x + tutor", {name: np.delete(data[name], 2).tolist() for name in data})
    assert list(fit.coef) == ["(Intercept)", "x", "tutorTRUE"]
    assert fit.coef == complete.coef
    assert list(fit.update("+ z").coef) == [*fit.coef, "z"]
    assert fit.predict({"x": 1, "tutor": True})["fit"] == pytest.approx(fit.fitted[0])


@pytest.mark.parametrize("route", ROUTES)
@pytest.mark.parametrize("x", [[0.1, 0.2, 0.3], [100.1, 100.2, 100.3]])
def test_a_symmetric_arch_has_a_slope_of_exactly_zero(x, route):
    fit = ss.line(x, [1, 2, 1], route)
    assert (fit.coef["x"], fit.t["x"], fit.r_squared, fit.pvalue["x"]) == (0, 0, 0, 1)


@pytest.mark.parametrize("route", ROUTES)
def test_a_slight_slope_is_kept(route):
    slope = ss.line([-1, 0, 1], [1, 2, 1 + 2**-40], route).coef["x"]
    assert slope == pytest.approx(2**-41, rel=1e-3, abs=0)
