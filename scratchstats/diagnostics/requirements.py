"""What a fit must have before its residuals can be checked."""

from scratchstats.errors import StatsError
from scratchstats.regression.analysis import Analysis
from scratchstats.regression.fit import Fit
from scratchstats.tracing import Column, plain
from scratchstats.tracing.steps import is_rounding

ROUNDED_AWAY = "rounding has left this undefined; keep more decimals"


def require_fit(fit: Fit) -> Fit:
    """Return the fit, or refuse anything else."""
    if not isinstance(fit, Fit):
        raise StatsError(f"a fit from lm or line is needed, not {type(fit).__name__}")
    return fit


def with_residuals(fit: Fit) -> Analysis:
    """Return the fit's working, or refuse a fit that leaves nothing over."""
    if require_fit(fit).df_residual == 0:
        raise StatsError("there are as many coefficients as rows, so there are no residuals")
    work = fit.working()
    if is_rounding() and not plain(work.solution.ss_residual) > 0 and fit.unrounded().deviance:
        raise StatsError(ROUNDED_AWAY)
    if not plain(work.solution.ss_residual):
        raise StatsError("the fit is perfect, so there are no residuals to check")
    return work


def with_free_residuals(fit: Fit) -> Analysis:
    """Return the fit's working, or refuse a fit whose residuals could have no other pattern."""
    work = with_residuals(fit)
    if fit.df_residual == 1:
        raise StatsError(
            "with 1 residual degree of freedom the predictors alone fix the pattern of the "
            "residuals, so it says nothing about the errors; more rows are needed"
        )
    return work


def is_level(column: Column) -> bool:
    """Say whether calculated values differ by no more than their rounding."""
    values = plain(column)
    return bool(values.max() - values.min() <= 1e-14 * abs(values).max())
