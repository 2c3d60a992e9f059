"""The two ways to ask for a fit: `line` for two columns, and `lm` for a formula."""

from typing import Any

from scratchstats.data.columns import Column, as_column, paired, require_variation
from scratchstats.data.table import Table, as_table
from scratchstats.errors import StatsError, one_of
from scratchstats.formula.design import Design, build_design, line_design
from scratchstats.regression.careful import is_constant
from scratchstats.regression.fit import Fit

ROUTES = ("deviations", "sums", "r", "matrix")


def line(
    x: Any, y: Any, route: str = "deviations", *, labels: tuple[str, str] | None = None
) -> Fit:
    """Fit y = β₀ + β₁x. Rows with a missing value are dropped, with a note.

    >>> line([2, 3, 4, 5, 6], [50, 55, 62, 66, 72]).coef
    {'(Intercept)': 39.0, 'x': 5.5}
    """
    route = one_of(route, ROUTES, "the route")
    pairs = paired(x, y, labels=labels, missing="drop", at_least=2)
    dropped = 0 if pairs.rows is None else len(as_column(x, "x")) - len(pairs.x)
    return Fit(checked(line_design(*pairs, dropped), route), route)


def lm(formula: str, data: Any, route: str | None = None) -> Fit:
    """Fit a model written as in R, such as "mpg ~ wt * hp", to a table, a dict or a DataFrame."""
    return fit_table(formula, as_table(data), route)


def fit_table(formula: str, table: Table, route: str | None, level: float = 0.95) -> Fit:
    """Fit a formula. In a trace, the coefficients' intervals are worked at this level."""
    route = None if route is None else one_of(route, ROUTES, "the route")
    return Fit(checked(build_design(formula, table), route), route, table, level)


def checked(design: Design, route: str | None = None) -> Design:
    """Return the design, or refuse one that can't be fitted, or not by this route."""
    if design.n < (needed := max(len(design.names), 2)):
        raise StatsError(f"this model needs at least {needed} complete rows; there are {design.n}")
    if design.is_straight_line:
        require_variation(design.columns[1], design.names[1], "the slope is undefined")
        _require_more_than_rounding(design.columns[1], design.names[1], digits=12)
    elif route not in (None, "matrix"):
        raise StatsError(f"the route {route!r} is for one numeric predictor and an intercept")
    elif not design.has_intercept and not any(column.any() for column in design.columns):
        raise StatsError("every predictor is zero and there is no intercept: nothing can be fitted")
    if design.has_intercept:
        _require_more_than_rounding(design.y, design.response, digits=14)
    if route == "r":
        require_variation(design.y, design.response, "r is undefined; use another route")
    return design


def _require_more_than_rounding(column: Column, name: str, digits: int) -> None:
    """Refuse a column such as 0.3, 0.1 + 0.2, 0.3, since a fit would explain only its rounding."""
    if is_constant(column, within=10.0**-digits) and not is_constant(column):
        raise StatsError(
            f"{name} is constant to {digits} digits, and the rest may be rounding; "
            "if the differences are real, subtract the smallest value from them all first"
        )
