"""`ncv_test`, and its result. The formulas are in constant_variance.py."""

from typing import Any

from scratchstats.diagnostics import constant_variance, words
from scratchstats.diagnostics.requirements import is_level, with_free_residuals
from scratchstats.display.rstyle import r_number
from scratchstats.distributions.result import HypothesisTest
from scratchstats.errors import StatsError
from scratchstats.regression.fit import Fit
from scratchstats.tracing import plain, remark, section


class NcvTest(HypothesisTest):
    """The score test for non-constant variance: car's ncvTest."""

    method = "Non-constant variance score test"
    statistic_name = "Chisquare"
    df = 1

    def __init__(self, fit: Fit) -> None:
        work = with_free_residuals(fit)
        s, fitted, self.data_name = work.solution, work.fitted, fit.formula
        if not plain(s.ss_regression) or is_level(fitted):
            raise StatsError("the fitted values are all equal, so the spread can't follow them")
        with section(self.method, "Test H₀: the errors have one variance at every fitted value."):
            u, v = constant_variance.points(work.residuals, fitted, s.ss_residual, s.n)
            slope, explained = constant_variance.trend(u, v)
            chi_square = constant_variance.score_statistic(explained)
            self.slope, self.statistic = plain(slope), plain(chi_square)
            self.pvalue = plain(constant_variance.score_pvalue(chi_square))
            remark(self.conclusion)

    def details(self) -> list[str]:
        return [f"slope of e²/(SSE/n) on the fitted values: {r_number(self.slope, 5)}"]

    def conclusion(self) -> str:
        moves = "grows" if self.slope > 0 else "shrinks"
        moves = moves if self.pvalue <= words.ALPHA else "changes"
        return words.evidence(self.pvalue, f"the spread {moves} as the fitted value rises")

    def data(self) -> dict[str, Any]:
        return super().data() | {"slope": self.slope}


def ncv_test(fit: Fit) -> NcvTest:
    """Test whether the variance of the errors changes with the fitted value."""
    return NcvTest(fit)
