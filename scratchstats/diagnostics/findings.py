"""Each check of a fit, as a finding: what it measured, what that means, and at which rows.

A check that can't apply raises a StatsError, which `diagnose` reports in its place.
"""

from typing import Any, NamedTuple

import numpy as np

from scratchstats.data.columns import Rows
from scratchstats.diagnostics import influence, rows, words
from scratchstats.diagnostics.durbin_watson import durbin_watson_test
from scratchstats.diagnostics.ncv import ncv_test
from scratchstats.diagnostics.requirements import (
    ROUNDED_AWAY,
    is_level,
    with_free_residuals,
    with_residuals,
)
from scratchstats.diagnostics.shapiro import ShapiroTest
from scratchstats.diagnostics.vif import vif
from scratchstats.display.phrases import brief, p_phrase
from scratchstats.distributions.result import HypothesisTest
from scratchstats.distributions.tails import t_critical
from scratchstats.errors import StatsError
from scratchstats.regression.fit import Fit
from scratchstats.regression.words import aliased
from scratchstats.tracing import Column, given, plain, remark, section

OK, LOOK, NOT_CHECKED = "ok", "look", "not checked"


class Finding(NamedTuple):
    """What one check found."""

    verdict: str  # OK, LOOK or NOT_CHECKED
    figures: str
    text: str
    rows: tuple[str, ...] = ()  # the names of the rows to look at
    result: Any = None  # the test, the VIFs, or a value for each row


def normality(fit: Fit) -> Finding:
    """Run the Shapiro-Wilk test on the residuals."""
    residuals = with_free_residuals(fit).residuals
    if is_level(residuals):
        raise StatsError("the residuals are all equal, so they have no shape to test")
    test = ShapiroTest(residuals, "the residuals")
    figures = f"Shapiro-Wilk W = {brief(test.statistic)}, {p_phrase(test.pvalue)}"
    if _passes(test):
        return Finding(OK, figures, test.conclusion(), result=test)
    worst, where = _largest_residuals(fit, plain(residuals))
    cost = "Prediction intervals rely on normality, and so do the tests when rows are few."
    return Finding(LOOK, figures, f"{test.conclusion()} {where} {cost}", worst, test)


def constant_variance(fit: Fit) -> Finding:
    """Run the score test of the spread against the fitted values."""
    test = ncv_test(fit)
    figures = f"score test χ² = {brief(test.statistic)}, {p_phrase(test.pvalue)}"
    if _passes(test):
        return Finding(OK, figures, test.conclusion(), result=test)
    worst, where = _largest_residuals(fit, plain(fit.working().residuals))
    cost = "Standard errors and intervals assume one spread; transforming the response may help."
    return Finding(LOOK, figures, f"{test.conclusion()} {where} {cost}", worst, test)


def independence(fit: Fit) -> Finding:
    """Run the Durbin-Watson test on the rows in their order."""
    test = durbin_watson_test(fit)
    figures = f"Durbin-Watson DW = {brief(test.statistic)}, {p_phrase(test.pvalue)}"
    if _passes(test):
        return Finding(OK, figures, test.conclusion(), result=test)
    run, where = _longest_run(fit) if test.autocorrelation > 0 else ((), "")
    cost = (
        "If the rows are in time order, the standard errors can't be trusted. If they are sorted "
        "in some other way, the model may be missing a curve or a group."
    )
    return Finding(LOOK, figures, f"{test.conclusion()}{where} {cost}", run, test)


def collinearity(fit: Fit) -> Finding:
    """Find each term's variance inflation factor."""
    if fit.aliased:
        text = " ".join(aliased(name, earlier) for name, earlier in fit.aliased.items())
        return Finding(LOOK, "VIF is infinite", f"{text} Drop what is aliased, and fit again.")
    factors = vif(fit)
    figures = f"largest {words.vif_name(factors.df)} = "
    figures += brief(max(factors.adjusted.values()) ** 2, 3)
    verdict = LOOK if words.inflated_terms(factors.adjusted) else OK
    return Finding(verdict, figures, factors.conclusion(), result=factors)


def outliers(fit: Fit) -> Finding:
    """Test the largest studentised residual, allowing for its being the largest."""
    work = with_free_residuals(fit)
    with section(rows.TITLE):
        steps = rows.studentised(fit)
        t = plain(steps)
        if not (tested := int((~np.isnan(t)).sum())):
            raise StatsError("no studentised residual is defined")
        p = plain(influence.outlier_pvalue(steps, given("rows_tested", tested), work.df))
        found = words.rows_over(abs(t), t_critical(words.ALPHA / (2 * tested), fit.df_residual - 1))
        text = words.outliers(fit.row_names, t, found, p)
        remark(lambda: text)
    figures = f"largest |studentised residual| = {brief(np.nanmax(abs(t)), 3)}"
    return Finding(LOOK if len(found) else OK, figures, text, _names(fit, found), t)


def leverage(fit: Fit) -> Finding:
    """Find the rows whose predictors lie far from the others'."""
    h, solution = rows.leverage(fit), fit.working().solution
    if not np.isfinite(h).all():
        raise StatsError(ROUNDED_AWAY)
    with section(rows.TITLE):
        limit = plain(influence.leverage_threshold(solution.k, solution.n))
        found = words.rows_over(h, min(limit, 1 - 1e-9))
        text = words.leverages(fit.row_names, h, found, limit)
        remark(lambda: text)
    figures = f"largest h = {brief(h.max(), 3)}"
    return Finding(LOOK if len(found) else OK, figures, text, _names(fit, found), h)


def influential(fit: Fit) -> Finding:
    """Find the rows that move the fit most, by Cook's distance."""
    with_residuals(fit)
    d = rows.cooks_distance(fit)
    if np.isnan(d).all():
        raise StatsError("no Cook's distance is defined")
    limit = 4 / fit.n
    found = np.concatenate([np.flatnonzero(np.isnan(d)), words.rows_over(d, min(limit, 1))])
    text = f"{rows.influential_rows(fit, d, limit)} {words.influence(fit.row_names, d, limit)}"
    figures = f"largest Cook's distance = {brief(np.nanmax(d), 3)}"
    return Finding(LOOK if len(found) else OK, figures, text.strip(), _names(fit, found), d)


def _passes(test: HypothesisTest) -> bool:
    if np.isnan(test.pvalue):
        raise StatsError(ROUNDED_AWAY)
    return test.pvalue > words.ALPHA


def _largest_residuals(fit: Fit, residuals: Column) -> tuple[tuple[str, ...], str]:
    """Return the three rows that R's plots would label, and a sentence that names them."""
    sizes = abs(residuals)
    worst = np.flatnonzero(sizes >= np.partition(sizes, -3)[-3])
    worst = worst[np.argsort(-sizes[worst], kind="stable")[:3]]
    where = f"The largest residuals are at {words.named(fit.row_names, worst, residuals)}."
    return _names(fit, worst), where


def _longest_run(fit: Fit) -> tuple[tuple[str, ...], str]:
    """Return the longest stretch of rows whose residuals have one sign, and a sentence on it."""
    signs = np.sign(plain(fit.working().residuals))
    edges = np.flatnonzero(np.diff(signs, prepend=2, append=2))
    longest = np.diff(edges).argmax()
    run = np.arange(edges[longest], edges[longest + 1])
    first, last = words.named(fit.row_names, run[:1]), words.named(fit.row_names, run[-1:])
    return _names(fit, run), f" The {len(run):,} residuals from {first} to {last} have one sign."


def _names(fit: Fit, found: Rows) -> tuple[str, ...]:
    names = fit.row_names
    return tuple(names[i] for i in found.tolist())
