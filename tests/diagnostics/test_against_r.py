"""Every measure and check beside R's, car's and lmtest's: see fixtures/diagnostics.R."""

import json
import re
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

import scratchstats as ss

R = json.loads((Path(__file__).parents[1] / "fixtures" / "diagnostics.json").read_text())


def models(having="formula"):
    chosen = [model for model in R["models"] if having in model]
    return pytest.mark.parametrize("r", chosen, ids=[model["formula"] for model in chosen])


@cache
def _fit(formula, data):
    return ss.lm(formula, getattr(ss.datasets, data))


def fit_of(r):
    return _fit(r["formula"], r["data"])


def close(expected, rel=1e-9):
    return approx(np.array(expected, dtype=float), rel=rel, abs=1e-13, nan_ok=True)


@models()
def test_the_influence_measures_are_rs(r):
    rows = np.array(r["rows"]) - 1
    for name in ("leverage", "rstandard", "rstudent", "cooks_distance"):
        assert getattr(ss, name)(fit_of(r))[rows] == close(r[name]), name


@models()
def test_shapiro_wilk_on_the_residuals_is_rs(r):
    test = ss.shapiro_test(fit_of(r).residuals)
    assert [test.statistic, test.pvalue] == close(r["shapiro"])
    assert ss.diagnose(fit_of(r))["normality"].result.pvalue == close(r["shapiro"][1])


@pytest.mark.parametrize("row", R["samples"], ids=lambda row: f"n={row[0]}")
def test_shapiro_wilk_is_rs_at_every_size_that_its_rules_change(row):
    n, *expected = row
    x = ss.RandomStream(n).rnorm(n)
    tests = [ss.shapiro_test(values) for values in (x, np.exp(x), np.round(2 * x))]
    found = [value for test in tests for value in (test.statistic, test.pvalue)]
    assert found == approx(expected, rel=1e-9, abs=1e-12 if n == 3 else 0)


@models("ncv")
def test_the_score_test_is_cars(r):
    test = ss.ncv_test(fit_of(r))
    assert [test.statistic, test.pvalue] == close(r["ncv"])


@models()
def test_durbin_watson_and_its_bootstrap_are_cars(r):
    test = ss.durbin_watson_test(fit_of(r), p_method="bootstrap")
    assert [test.statistic, test.autocorrelation] == close(r["dw"])
    assert [test.pvalue] == close(r["dw_bootstrap"])


@models("dw_exact")
def test_the_exact_durbin_watson_p_is_lmtests(r):
    (p,) = r["dw_exact"]
    found = [ss.durbin_watson_test(fit_of(r), side).pvalue for side in ("greater", "less")]
    assert found == approx([p, 1 - p], abs=1e-9)
    assert ss.durbin_watson_test(fit_of(r)).pvalue == approx(2 * min(p, 1 - p), abs=2e-9)


@models()
def test_the_normal_durbin_watson_p_is_lmtests(r):
    p = ss.durbin_watson_test(fit_of(r), "greater", "normal").pvalue
    assert p == approx(r["dw_normal"][0], rel=1e-8, abs=0)


@models("vif")
def test_vif_and_gvif_are_cars(r):
    factors = ss.vif(fit_of(r))
    assert list(factors.values()) == close(r["vif"])
    assert list(factors.adjusted.values()) == close(r.get("vif_adjusted", np.sqrt(r["vif"])))


@models()
def test_a_row_is_an_outlier_when_cars_bonferroni_p_says_so(r):
    (p,), finding = r["outlier"], ss.diagnose(fit_of(r))["outliers"]
    assert bool(finding.rows) == (p < 0.05)
    assert float(re.search(r"Bonferroni p = ([\d.e-]+)", finding.text)[1]) == approx(p, 5e-3, 0)
