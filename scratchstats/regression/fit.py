"""A fitted model as its user sees it: plain numbers, under R's names."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from scratchstats.data.table import Table
from scratchstats.display.blocks import Block
from scratchstats.display.displayable import Displayable
from scratchstats.distributions.options import checked_level
from scratchstats.errors import StatsError
from scratchstats.formula.design import Design, build_design, update_formula
from scratchstats.regression import words
from scratchstats.regression.analysis import Analysis
from scratchstats.regression.line_solution import LineSolution
from scratchstats.regression.solution import Solution
from scratchstats.tracing import Column, Number, plain
from scratchstats.tracing.steps import is_rounding, is_tracing, once_per_trace, untraced

if TYPE_CHECKING:
    from scratchstats.regression.printing import Intervals, Summary

_IN_JSON = (
    "formula n df_residual coef se t pvalue sigma r_squared adj_r_squared f_statistic f_pvalue "
    "deviance log_lik aic bic"
)


class Fit(Displayable):
    """The result of `lm` or `line`. It keeps its own copy of the data."""

    def __init__(
        self, design: Design, route: str | None, table: Table | None = None, level: float = 0.95
    ) -> None:
        self.design, self._route, self._table = design, route, table
        self.formula, self.n = design.formula, design.n
        self._untraced: Analysis | None = None
        self._first = work = self.working()
        self._is_rounded = is_rounding()
        self.k = len(work.solution.coefficients)
        self.df_residual = self.n - self.k
        self.coef = self._by_name(work.solution.coefficients)
        self.se, self.t, self.pvalue = map(self._by_name, (work.se, work.t, work.p))
        self.sigma, self.deviance = plain(work.sigma), plain(work.solution.ss_residual)
        self.r_squared, self.adj_r_squared = plain(work.r_squared), plain(work.adj_r_squared)
        self.f_statistic = plain(work.f)
        self._require_room_for_sse()
        if is_tracing():  # under a trace, nothing is left until it is asked for
            self._columns  # noqa: B018
            self.confint(level)

    def working(self) -> Analysis:
        """Return the fit's formulas, run once in the open trace, or once with none."""
        if is_tracing():
            return once_per_trace(self, lambda: Analysis(self.design, self._solve(traced=True)))
        self._untraced = self._untraced or Analysis(self.design, self._solve(traced=False))
        return self._untraced

    def unrounded(self) -> Fit:
        """Return this fit or, if it was made in a trace that rounds, the same one in full."""
        with untraced():
            return Fit(self.design, self._route, self._table) if self._is_rounded else self

    def _solve(self, traced: bool) -> Solution:
        """With no route named, a line is shown as Sxy/Sxx; but matrices get more digits right."""
        usual = "deviations" if traced and self.design.is_straight_line else "matrix"
        if (route := self._route or usual) != "matrix":
            return LineSolution(self.design, route)
        from scratchstats.regression.matrix_solution import MatrixSolution

        return MatrixSolution(self.design)

    @property
    def f_pvalue(self) -> float:
        return plain(self._first.f_pvalue)

    @property
    def fitted(self) -> Column:
        return self._columns[0]

    @property
    def residuals(self) -> Column:
        return self._columns[1]

    @cached_property
    def _columns(self) -> tuple[Column, Column]:
        fitted, residuals = plain(self._first.fitted), plain(self._first.residuals)
        if not self.deviance and not self._is_rounded:  # a perfect fit leaves only noise
            fitted, residuals = self.design.y, np.zeros(self.n)
        fitted.flags.writeable = residuals.flags.writeable = False
        return fitted, residuals

    @property
    def model(self) -> Table:
        """The rows and columns that were used."""
        return self.design.model

    @property
    def row_names(self) -> Sequence[str]:
        return self.design.row_names

    @property
    def aliased(self) -> dict[str, list[str]]:
        """Each coefficient that could not be estimated, with the columns that it depends on."""
        return self._first.solution.aliased

    @property
    def log_lik(self) -> float:
        return self.working().likelihood()[0]

    @property
    def aic(self) -> float:
        return self.working().likelihood()[1]

    @property
    def bic(self) -> float:
        return self.working().likelihood()[2]

    @property
    def notes(self) -> tuple[str, ...]:
        if self._is_rounded:
            full = self.unrounded()
            return (*full.notes, *words.rounded_away(_lost_in_rounding(self, full)))
        ss_total = plain(self._first.solution.ss_total)
        return (
            *self.design.notes,
            *(words.aliased(name, earlier) for name, earlier in self.aliased.items()),
            *words.cautions(self.design, self.df_residual, self.deviance, ss_total),
        )

    def equation(self, digits: int = 4) -> str:
        """Return the fitted equation, such as "dist = −17.58 + 3.932 × speed"."""
        return words.equation(self.design, self._first.solution.coefficients, digits)

    def conclusion(self) -> str:
        """Say how much the model explains, and whether that could be chance."""
        return words.model_verdict(self.design, self.r_squared, self.f_pvalue)

    def summary(self) -> Summary:
        """Return the summary, laid out as R's."""
        from scratchstats.regression.printing import Summary

        return Summary(self)

    def confint(self, level: float = 0.95) -> Intervals:
        """Return (lower, upper) for each coefficient."""
        from scratchstats.regression.printing import Intervals

        limits = self.working().intervals(checked_level(level))
        return Intervals({name: limits.get(name, (math.nan,) * 2) for name in self.coef}, level)

    def anova(self) -> Table:
        """Return what each term adds to the ones before it."""
        from scratchstats.regression.anova import sequential

        return sequential(self)

    def predict(self, new: Any = None, interval: str | None = None, level: float = 0.95) -> Table:
        """Predict for new rows, with a "confidence" or a "prediction" interval if asked."""
        from scratchstats.regression.prediction import predict

        return predict(self, new, interval, level)

    def update(self, change: str) -> Fit:
        """Fit a changed formula to the same table: "- hp", "+ I(wt^2)" or "log(.) ~ ."."""
        from scratchstats.regression.fitting import checked

        table = self.model if self._table is None else self.design.with_own_columns(self._table)
        return Fit(checked(build_design(update_formula(self.formula, change), table)), None, table)

    def blocks(self) -> list[Block]:
        from scratchstats.regression.printing import short_form

        return short_form(self)

    def data(self) -> dict[str, Any]:
        with untraced():
            return {name: getattr(self, name) for name in _IN_JSON.split()}

    def _require_room_for_sse(self) -> None:
        """Refuse real residuals whose squares underflow, and so would pass for a perfect fit."""
        y, is_tiny = self.design.y, self.deviance < 1e-312 and not self._is_rounded
        if is_tiny and 1e-14 * abs(y).max() < abs(plain(self._first.residuals)).max() < 1e-156:
            name = self.design.response
            raise StatsError(f"the residuals are too small to square; rescale {name} to be larger")

    def _by_name(self, values: dict[str, Number]) -> dict[str, float]:
        return {name: plain(values.get(name, math.nan)) for name in self.design.names}


def _lost_in_rounding(rounded: Fit, full: Fit) -> list[str]:
    """Name the sizes that other results divide by, where rounding made them 0 or undefined."""
    sizes = {"s": (rounded.sigma, full.sigma)}
    sizes |= {f"SE({name})": (rounded.se[name], se) for name, se in full.se.items()}
    lost = [name for name, (a, b) in sizes.items() if 0 < b < math.inf and not 0 < a < math.inf]
    return ["s"] if "s" in lost else lost
