"""The influence measures of a fit, a value for each row: the formulas of influence.py, in order."""

import numpy as np

from scratchstats.diagnostics import influence
from scratchstats.diagnostics.careful import NOISE
from scratchstats.display.phrases import brief, listed
from scratchstats.errors import StatsError
from scratchstats.regression.fit import Fit
from scratchstats.tracing import Column, plain, remark, section

TITLE = "Leverage and influence"


def leverage(fit: Fit) -> Column:
    """Return each row's leverage, R's hatvalues. They add up to the number of coefficients."""
    work = require_fit(fit).working()
    with section(TITLE):
        h = plain(work.leverages)
    h[h > 1 - NOISE] = 1
    return h


def rstandard(fit: Fit) -> Column:
    """Return the standardised, or internally studentised, residuals. NaN where undefined."""
    with section(TITLE):
        return plain(_standardised(fit))


def rstudent(fit: Fit) -> Column:
    """Return the externally studentised residuals. Each follows t on df − 1 degrees of freedom."""
    with section(TITLE):
        return plain(influence.studentised_residuals(_standardised(fit), fit.working().df))


def cooks_distance(fit: Fit) -> Column:
    """Return each row's Cook's distance. NaN where undefined."""
    work = require_fit(fit).working()
    with section(TITLE):
        d = plain(influence.cooks_distances(_standardised(fit), work.leverages, work.solution.k))
        limit = plain(influence.cook_threshold(work.solution.n))
        remark(lambda: influential_rows(fit, d, limit))
    return d


def influential_rows(fit: Fit, distances: Column, limit: float) -> str:
    """Name the rows whose Cook's distance is over the limit, the largest first."""
    if np.isnan(distances).all():
        return "Cook's distance is undefined for this fit."
    over = np.flatnonzero(distances > limit)
    if not len(over):
        return f"No row has a Cook's distance over 4/n = {brief(limit, 3)}."
    worst = over[np.argsort(-distances[over])]
    named = [f"{fit.row_names[i]} ({brief(distances[i], 3)})" for i in worst[:8]]
    more = [f"{len(worst) - 8:,} more"] if len(worst) > 8 else []
    rows = "row" if len(worst) == 1 else "rows"
    return f"Cook's distance is over 4/n = {brief(limit, 3)} at {rows} {listed(named + more)}."


def require_fit(fit: Fit) -> Fit:
    """Return the fit, or refuse anything else."""
    if not isinstance(fit, Fit):
        raise StatsError(f"a fit from lm or line is needed, not {type(fit).__name__}")
    return fit


def _standardised(fit: Fit) -> Column:
    work = require_fit(fit).working()
    return influence.standardised_residuals(work.residuals, work.sigma, work.leverages)
