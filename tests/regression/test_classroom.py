"""The regressions of an introductory course, to the digits that R prints for them."""

import numpy as np
import pytest

import scratchstats as ss
from tests.regression.reference import ROUTES, R, agree, table, traced_or_not

HOURS, MARKS = table("study")["hours"], table("study")["marks"]


@traced_or_not
@pytest.mark.parametrize("route", ROUTES)
def test_marks_rise_by_54_elevenths_for_each_hour(route, context):
    with context():
        fit = ss.line(HOURS, MARKS, route, labels=("hours", "marks"))
    agree(fit.coef, [452 / 11, 54 / 11], rel=1e-14)
    agree(fit.fitted, (452 + 54 * HOURS) / 11, rel=1e-14)
    agree(fit.residuals, MARKS - (452 + 54 * HOURS) / 11, margin=1e-12)
    agree([fit.deviance, fit.summary().sigma], [64 / 11, (8 / 11) ** 0.5])
    assert round(fit.summary().r_squared, 3) == 0.997
    assert fit.equation() == "marks = 41.09 + 4.909 × hours"
    assert set(fit.model.names) == {"marks", "hours"}


@pytest.mark.parametrize("route", ROUTES)
@pytest.mark.parametrize("kind", ["confidence", "prediction"])
def test_predictions_of_marks_are_rs_and_twelve_hours_is_called_extrapolation(kind, route):
    result = ss.lm("marks ~ hours", table("study"), route).predict({"hours": [5, 7.5, 12]}, kind)
    agree(result.data(), R["marks_at"][kind])
    assert result.notes == (
        "hours = 12 is outside the data's range, 2 to 11: this is extrapolation.",
    )


def test_predictions_for_new_weights_are_rs():
    fit = ss.lm("mpg ~ wt", ss.datasets.mtcars)
    agree(fit.predict({"wt": [2.5, 3.5]}, "prediction").data(), R["mpg_at"]["prediction"])
    assert fit.predict([2.5, 3.5]).names == ("fit",)


def test_the_summary_of_stopping_distances_has_rs_layout():
    assert ss.lm("dist ~ speed", ss.datasets.cars).summary().to_text().splitlines() == [
        "Call:",
        "lm(formula = dist ~ speed)",
        "",
        "Residuals:",
        "    Min      1Q  Median      3Q     Max",
        "-29.069  -9.525  -2.272   9.215  43.201",
        "",
        "Coefficients:",
        "            Estimate Std. Error t value Pr(>|t|)",
        "(Intercept) -17.5791     6.7584  -2.601   0.0123 *",
        "speed         3.9324     0.4155   9.464 1.49e-12 ***",
        "---",
        "Signif. codes:  0 '***' 0.001 '**' 0.01 '*' 0.05 '.' 0.1 ' ' 1",
        "",
        "Residual standard error: 15.38 on 48 degrees of freedom",
        "Multiple R-squared:  0.6511, Adjusted R-squared:  0.6438",
        "F-statistic: 89.57 on 1 and 48 DF,  p-value: 1.49e-12",
    ]


@pytest.mark.parametrize(
    ("formula", "n", "shown"),
    [
        ("Temp ~ Solar.R", 146, ["72.86301", "0.02825"]),
        ("Solar.R ~ Ozone", 111, ["144.6306", "0.9542"]),
    ],
)
def test_air_quality_fits_drop_their_gaps_and_print_rs_coefficients(formula, n, shown):
    fit = ss.lm(formula, ss.datasets.airquality)
    assert fit.n == len(fit.model) == len(fit.residuals) == n
    assert shown in [line.split() for line in fit.to_text().splitlines()]
    assert f"{153 - n} rows were dropped" in fit.notes[0]


def test_a_long_row_of_coefficients_wraps_and_shows_each_once():
    fit = ss.lm("mpg ~ .", ss.datasets.mtcars)
    lines = [line.split() for line in fit.to_text().split("Coefficients:")[1].splitlines() if line]
    assert len(lines) == 4
    assert lines[0] + lines[2] == list(fit.coef)


def test_the_split_at_seed_1_has_an_rmse_of_3_145500107():
    train, test = ss.train_test_split(ss.datasets.mtcars, 0.7, seed=1)
    assert (len(train), len(test)) == (22, 10)
    predicted = ss.lm("mpg ~ wt + hp", train).predict(test)["fit"]
    assert round(ss.rmse(test["mpg"], predicted), 9) == 3.145500107


def test_a_parabola_is_better_fitted_by_a_parabola():
    straight, curved = (ss.lm(f, table("curves")) for f in ("bend ~ x", "bend ~ poly(x, 2)"))
    assert straight.adj_r_squared < curved.adj_r_squared
    agree(curved.predict()["fit"], curved.fitted, rel=1e-12)


def test_the_criteria_for_three_predictors_count_sigma():
    fit = ss.lm("mpg ~ wt + hp + cyl", ss.datasets.mtcars)
    assert np.round([fit.aic, fit.bic], 5).tolist() == [155.47663, 162.80531]
