"""The influence measures of a fit, a value for each row: the formulas of influence.py, in order."""

import numpy as np

from scratchstats.diagnostics import extremes, influence, words
from scratchstats.diagnostics.requirements import require_fit as require_fit
from scratchstats.display.phrases import brief
from scratchstats.regression.fit import Fit
from scratchstats.tracing import Column, plain, remark, section

TITLE = "Leverage and influence"


def leverage(fit: Fit) -> Column:
    """Return each row's leverage, R's hatvalues. They add up to the number of coefficients."""
    work = require_fit(fit).working()
    with section(TITLE):
        return extremes.mended(fit, "leverage", plain(work.leverages))


def rstandard(fit: Fit) -> Column:
    """Return the standardised, or internally studentised, residuals. NaN where undefined."""
    with section(TITLE):
        return plain(_standardised(fit))


def rstudent(fit: Fit) -> Column:
    """Return the externally studentised residuals. Each follows t on df − 1 degrees of freedom."""
    with section(TITLE):
        return plain(studentised(fit))


def cooks_distance(fit: Fit) -> Column:
    """Return each row's Cook's distance. NaN where undefined."""
    work = require_fit(fit).working()
    with section(TITLE):
        d = influence.cooks_distances(_standardised(fit), work.leverages, work.solution.k)
        d = plain(extremes.mended(fit, "cooks_distance", d))
        limit = plain(influence.cook_threshold(work.solution.n))
        remark(lambda: influential_rows(fit, d, limit))
    return d


def influential_rows(fit: Fit, distances: Column, limit: float) -> str:
    """Name the rows whose Cook's distance is over the limit, the largest first."""
    if np.isnan(distances).all():
        return "Cook's distance is undefined for this fit."
    if not len(over := words.rows_over(distances, limit)):
        return f"No row has a Cook's distance over 4/n = {brief(limit, 3)}."
    rows = words.named(fit.row_names, over, distances)
    return f"Cook's distance is over 4/n = {brief(limit, 3)} at {rows}."


def studentised(fit: Fit) -> Column:
    """Return the externally studentised residuals as a step, for other formulas to use."""
    t = influence.studentised_residuals(_standardised(fit), fit.working().df)
    return extremes.mended(fit, "rstudent", t)


def _standardised(fit: Fit) -> Column:
    work = require_fit(fit).working()
    r = influence.standardised_residuals(work.residuals, work.sigma, work.leverages)
    return extremes.mended(fit, "rstandard", r)
