"""The test of Pearson's r, and its interval: the formulas of significance.py, in order."""

import math
from functools import cached_property
from typing import Any

from scratchstats.correlation import significance, words
from scratchstats.correlation.public import variables, work_out_r
from scratchstats.correlation.result import CorrelationTest
from scratchstats.data.columns import Pairs
from scratchstats.descriptive.moments import sample_size
from scratchstats.display.numbers import percent
from scratchstats.display.rstyle import r_column
from scratchstats.distributions import testing
from scratchstats.distributions.options import checked_level
from scratchstats.tracing import Number, given, plain, remark, section
from scratchstats.tracing.steps import is_tracing, untraced

LOWER_TAIL = "H₁ points to the lower tail, so the critical values are taken with a minus sign."
NO_INTERVAL = "Fisher's interval needs at least 4 pairs, so there is none."


class PearsonTest(CorrelationTest):
    """A t test of ρ = 0, or Fisher's z test of any other null value."""

    method = "Pearson's product-moment correlation"
    estimate_name = "r"

    def __init__(
        self, pairs: Pairs, alternative: str, level: float, null: float, route: str
    ) -> None:
        super().__init__(pairs, alternative, level, null)
        r = work_out_r(pairs, route)
        self.estimate = plain(r)
        with section("Is the correlation significant?"):
            remark(self.hypotheses)
            n = sample_size(variables(pairs)[0])
            alpha = testing.significance_level(given("level", level))
            (self._z_test if null else self._t_test)(r, n)
            if is_tracing():  # otherwise it waits until it is asked for
                self._critical = self._find_critical(n, alpha)
            remark(lambda: LOWER_TAIL * (alternative == "less"))
            remark(self.conclusion)
        self._limits = self._interval(r, n, alpha)

    def _t_test(self, r: Number, n: Number) -> None:
        df = significance.degrees_of_freedom(n)
        t = significance.t_of_r(r, df)
        self.statistic_name, self.statistic, self.df = "t", plain(t), self.n - 2
        self.pvalue = plain(testing.t_pvalue(t, df, self.alternative))

    def _z_test(self, r: Number, n: Number) -> None:
        z_r, se_z = significance.fisher_z(r), significance.standard_error_of_z(n)
        z = significance.z_statistic(z_r, given("null_r", self.null), se_z)
        self.statistic_name, self.statistic = "z", plain(z)
        self.pvalue = plain(testing.z_pvalue(z, self.alternative))

    def _find_critical(self, n: Number, alpha: Number) -> float:
        """Return the size that z must reach or, in the t test, that r must."""
        if self.null:
            return plain(testing.critical_z(alpha, self.alternative))
        df = significance.degrees_of_freedom(n)
        return plain(significance.critical_r(testing.critical_t(alpha, df, self.alternative), df))

    @cached_property
    def _critical(self) -> float:
        with section():
            return self._find_critical(self.n, testing.significance_level(self.level))

    def _interval(self, r: Number, n: Number, alpha: Number) -> tuple[float, float]:
        if self.n < 4:
            return math.nan, math.nan
        with section("A confidence interval for the correlation"):
            z_r, se_z = significance.fisher_z(r), significance.standard_error_of_z(n)
            parts = z_r, testing.critical_z(alpha, self.alternative), se_z
            has_lower, has_upper = self.alternative != "less", self.alternative != "greater"
            lower = plain(significance.lower_limit(*parts)) if has_lower else -1.0
            upper = plain(significance.upper_limit(*parts)) if has_upper else 1.0
            remark(lambda: words.interval(lower, upper, self.level, self.data_name))
        return lower, upper

    @property
    def critical(self) -> float:
        return math.nan if self.null else self._critical

    def critical_lines(self) -> list[str]:
        name = "z" if self.null else "r"
        return words.critical_value(self._critical, self.level, self.alternative, name)

    def confint(self, level: float | None = None) -> tuple[float, float]:
        """Return Fisher's interval, at the test's level unless another is given."""
        if level is None:
            return self._limits
        with untraced():
            alpha = testing.significance_level(checked_level(level))
            return self._interval(self.estimate, self.n, alpha)

    @property
    def notes(self) -> tuple[str, ...]:
        return self.input_notes + (NO_INTERVAL,) * (self.n < 4)

    def details(self) -> list[str]:
        interval = f"{percent(self.level)} confidence interval: {'  '.join(r_column(self._limits))}"
        return super().details() + [interval] * (self.n >= 4)

    def data(self) -> dict[str, Any]:
        return super().data() | {"confint": self._limits}
