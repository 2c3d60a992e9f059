"""Every number, and every printed table, against R's."""

from functools import cache

import pytest

import scratchstats as ss
from tests.regression.reference import ROUTES, R, agree, table

MODELS = {f"{model['data']}: {model['formula']}": model for model in R["models"]}
LINES = [
    name for name, model in MODELS.items() if model["names"] == ["(Intercept)", name.split()[-1]]
]
MEASURES = "n df_residual sigma r_squared adj_r_squared f_statistic deviance log_lik aic bic"

each_model = pytest.mark.parametrize("name", MODELS)


@cache
def fitted(name):
    return ss.lm(MODELS[name]["formula"], table(MODELS[name]["data"]))


def require_the_same_numbers(fit, r):
    assert list(fit.coef) == r["names"]
    agree([list(d.values()) for d in (fit.coef, fit.se, fit.t, fit.pvalue)], r["table"])
    agree([getattr(fit, name) for name in MEASURES.split()], [r[name] for name in MEASURES.split()])
    agree(fit.fitted[:4], r["fitted"])
    agree(fit.residuals[-4:], r["residuals"], margin=1e-11 * r["sigma"])
    agree(list(zip(*fit.confint(0.9).values())), r["confint"])
    anova = fit.anova()
    assert list(anova["term"]) == r["terms"]
    agree([anova[column] for column in ("df", "sum_sq", "mean_sq", "f", "pvalue")], r["anova"])
    new = table(r["data"]).take(r["new_rows"])
    agree(fit.predict(new, "confidence").data(), r["confidence"])
    agree(fit.predict(new, "prediction", level=0.99).data(), r["prediction"])


def words_in(lines):
    return [line.split() for line in lines if line.strip()]


def printed(result):
    return words_in(result.to_text().split("\nNote: ")[0].splitlines())


@each_model
def test_a_fit_has_the_numbers_that_r_gives(name):
    require_the_same_numbers(fitted(name), MODELS[name])


@pytest.mark.parametrize("name", list(MODELS)[::3])
def test_a_traced_fit_has_them_too(name):
    with ss.trace():
        r = MODELS[name]
        require_the_same_numbers(ss.lm(r["formula"], table(r["data"])), r)


@pytest.mark.parametrize("route", ROUTES)
@pytest.mark.parametrize("name", LINES)
def test_every_route_has_them_too(name, route):
    r = MODELS[name]
    require_the_same_numbers(ss.lm(r["formula"], table(r["data"]), route), r)


@each_model
def test_the_summary_reads_as_rs_does(name):
    ours, theirs = printed(fitted(name).summary()), words_in(MODELS[name]["printed_summary"])
    assert ours[ours.index(["Residuals:"]) :] == theirs


@each_model
def test_the_anova_table_and_the_intervals_read_as_rs_do(name):
    assert printed(fitted(name).anova()) == words_in(MODELS[name]["printed_anova"])
    assert printed(fitted(name).confint()) == words_in(MODELS[name]["printed_confint"])


@pytest.mark.parametrize("r", R["comparisons"], ids=lambda r: " / ".join(r["formulas"]))
def test_models_are_compared_as_r_compares_them(r):
    ours = ss.anova(*(ss.lm(formula, table(r["data"])) for formula in r["formulas"]))
    agree([ours[c] for c in ("df_residual", "rss", "df", "sum_sq", "f", "pvalue")], r["table"])
    assert printed(ours) == words_in(r["printed"])


@pytest.mark.parametrize("r", R["updates"], ids=lambda r: r["change"])
def test_an_updated_model_is_rs(r):
    fit = ss.lm("mpg ~ wt + hp + cyl", ss.datasets.mtcars).update(r["change"])
    assert fit.coef == pytest.approx(r["coef"], rel=1e-9)


@pytest.mark.parametrize("r", R["splits"], ids=lambda r: str(r["seed"]))
def test_a_split_picks_rs_rows_and_so_gives_its_errors(r):
    train, test = ss.train_test_split(ss.datasets.mtcars, r["share"], seed=r["seed"])
    assert list(train.row_names) == r["train"]
    predicted = ss.lm("mpg ~ wt + hp", train).predict(test)
    agree([ss.rmse(test["mpg"], predicted), ss.mae(test["mpg"], predicted)], [r["rmse"], r["mae"]])
