"""R's values, and the figures that courses print for their examples."""

import math

import numpy as np
import pytest
from pytest import approx

import scratchstats as ss
from tests.correlation.reference import HOURS, MARKS, PEARSON_ROUTES, SAMPLES, TABLES, TIED

R_SIDES = ("two.sided", "greater", "less")


@pytest.mark.parametrize("side", R_SIDES)
@pytest.mark.parametrize("name", SAMPLES)
def test_pearsons_test_is_what_r_gives_by_every_route(name, side):
    case = SAMPLES[name]
    expected = case["pearson"][side]
    for route in PEARSON_ROUTES:
        test = ss.cor_test(case["x"], case["y"], "pearson", side, 0.9, route=route)
        assert (test.n, test.df) == (case["n"], case["n"] - 2)
        for figure in ("estimate", "statistic", "pvalue"):
            assert getattr(test, figure) == approx(expected[figure], rel=1e-10, abs=0)
        assert test.confint() == approx(expected["confint"] or [math.nan] * 2, nan_ok=True)


@pytest.mark.parametrize("side", R_SIDES)
@pytest.mark.parametrize("name", SAMPLES)
def test_spearmans_test_reports_rs_figures_and_uses_its_p_unless_it_can_count(name, side):
    case = SAMPLES[name]
    expected = case["spearman"][side]
    test = ss.cor_test(case["x"], case["y"], "spearman", side)
    assert test.estimate == approx(expected["estimate"], rel=1e-13)
    assert test.statistic == approx(expected["statistic"], abs=1e-8)
    assert test.r_pvalue == approx(expected["pvalue"], rel=1e-9, abs=0)
    assert (test.p_method == "exact") == (case["n"] <= 15)
    assert test.p_method == "exact" or test.pvalue == test.r_pvalue


@pytest.mark.parametrize("name", SAMPLES)
def test_ranks_are_what_r_gives_from_either_end(name):
    x, expected = SAMPLES[name]["x"], np.array(SAMPLES[name]["rank"])
    assert ss.rank(x, missing="drop").tolist() == expected.tolist()
    from_top = ss.rank(x, missing="drop", highest_first=True)
    assert from_top.tolist() == (len(expected) + 1 - expected).tolist()


@pytest.mark.parametrize("method", ["pearson", "spearman"])
@pytest.mark.parametrize("name", TABLES)
def test_a_matrix_is_what_r_gives_on_complete_rows(name, method):
    matrix = ss.cor_matrix(getattr(ss.datasets, name), method)
    assert np.ravel(matrix).tolist() == approx(TABLES[name][method], abs=1e-13)


def test_marks_on_hours():
    assert {round(ss.pearson(HOURS, MARKS, route), 4) for route in PEARSON_ROUTES} == {0.9985}
    test = ss.cor_test(HOURS, MARKS, "spearman")
    assert (test.estimate, test.statistic) == (1, 0)
    assert test.pvalue == approx(2 / math.factorial(10), rel=1e-14, abs=0)
    assert test.notes == ("R prints p < 2.2e-16, from an Edgeworth series.",)


def test_the_iris_matrix():
    matrix = ss.cor_matrix(ss.datasets.iris)
    assert np.round(np.array(matrix), 3).tolist() == [
        [1.000, -0.118, 0.872, 0.818],
        [-0.118, 1.000, -0.428, -0.366],
        [0.872, -0.428, 1.000, 0.963],
        [0.818, -0.366, 0.963, 1.000],
    ]
    assert round(matrix["petal.length", "Petal.Width"], 3) == 0.963
    assert matrix.notes == ("left out as not numeric: Species.",)


def test_petal_length_against_sepal_length():
    test = ss.cor_test(ss.datasets.iris["Sepal.Length"], ss.datasets.iris["Petal.Length"])
    assert (round(test.statistic, 2), round(test.estimate, 3)) == (21.65, 0.872)
    assert np.round(test.confint(), 3).tolist() == [0.827, 0.906]
    assert "p-value < 2.2e-16" in test.to_text()


def test_with_a_tie_at_85_the_three_rhos_differ_and_that_is_said():
    rhos = [ss.spearman(*TIED, route) for route in ("ranks", "d2", "d2-corrected")]
    assert rhos == approx([math.sqrt(0.95), 0.975, 0.95]) and round(rhos[0], 3) == 0.975
    first, second = ss.cor_test(*TIED, "spearman").notes
    assert all(figure in first for figure in ("is 0.97468;", "gives 0.975;", "gives 0.95."))
    assert second == "R prints p = 0.004818, from the t approximation."


def test_airquality_has_146_rows_with_both_sunshine_and_temperature():
    test = ss.cor_test(ss.datasets.airquality["Solar.R"], ss.datasets.airquality["Temp"])
    assert test.n == 146
    assert test.notes == ("7 rows with missing values were dropped, leaving 146.",)


def test_r_times_the_ratio_of_spreads_is_the_published_slope():
    for name, slope in [("air", 0.02825), ("ozone", 0.9542), ("cars", 3.932)]:
        rows = [row for row in zip(SAMPLES[name]["x"], SAMPLES[name]["y"]) if None not in row]
        x, y = zip(*rows)
        assert float(f"{ss.pearson(x, y) * ss.sd(y) / ss.sd(x):.4g}") == slope


def test_on_a_rising_curve_spearman_is_nearer_1_than_pearson():
    x = np.arange(1, 51)
    assert ss.pearson(x, np.exp(x / 15)) < 0.93 < ss.spearman(x, np.exp(x / 15)) == 1
