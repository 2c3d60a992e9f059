"""The test of Spearman's ρ, with R's p-value set beside ours where they differ."""

from functools import cached_property
from typing import Any

from scratchstats.correlation import spearman_p, words
from scratchstats.correlation.permutations import critical_rho
from scratchstats.correlation.public import SPEARMAN_ROUTES, routes_compared, work_out_rho
from scratchstats.correlation.result import CorrelationTest
from scratchstats.correlation.spearman import r_of_ranks, rho_from_ranks, s_statistic
from scratchstats.data.columns import Pairs
from scratchstats.display.phrases import TINIEST_P
from scratchstats.distributions.testing import in_one_tail
from scratchstats.errors import StatsError, one_of
from scratchstats.tracing import Column, Number, given, plain, remark, section
from scratchstats.tracing.steps import untraced

TOO_FAR_OUT = {
    "t": "the series fails this far out in the tail, so the t approximation is used.",
    "bound": "the approximation fails this far out in the tail, so the p-value given is the "
    "least that these ranks allow.",
}
ROUGH = "the series is rough this far out in the tail: read its p-value only as very small."
BY_DEFINITION = "With ties the short formulas only approximate ρ, so the test uses r of the ranks."


class SpearmanTest(CorrelationTest):
    """A test of whether the two rankings are unrelated."""

    method = "Spearman's rank correlation rho"
    estimate_name = "rho"
    statistic_name = "S"

    def __init__(
        self,
        pairs: Pairs,
        alternative: str,
        level: float,
        route: str,
        p_method: str | None,
        highest_first: bool,
    ) -> None:
        super().__init__(pairs, alternative, level)
        rho, n, rank_x, rank_y = work_out_rho(pairs, route, highest_first)
        self.estimate, self._ranks = plain(rho), (plain(rank_x), plain(rank_y))
        self._is_chosen, self._rescue = p_method is not None, ""
        self.p_method = self._usable(p_method)
        with section("Is the correlation significant?"):
            remark(self.hypotheses)
            if one_of(route, SPEARMAN_ROUTES, "Spearman's route") != "ranks" and self._has_ties:
                remark(lambda: BY_DEFINITION)
                rho = r_of_ranks(rank_x, rank_y)
            self.statistic = plain(s_statistic(rho, n))
            self.pvalue = self._never_zero(rank_x, rank_y, rho)
            remark(lambda: words.by_table(self.critical, self.n, alternative, self._has_ties))
            remark(self.conclusion)

    @cached_property
    def _has_ties(self) -> bool:
        return spearman_p.has_ties(*self._ranks)

    def _usable(self, p_method: str | None) -> str:
        if p_method is None:
            return spearman_p.best_method(*self._ranks)
        p_method = one_of(p_method, spearman_p.P_METHODS, "the p method")
        spearman_p.require_usable(p_method, *self._ranks)
        return p_method

    def _never_zero(self, rank_x: Column, rank_y: Column, rho: Number) -> float:
        """Return the p-value. The approximations can reach 0, which no share of pairings can."""
        remark(lambda: words.pairings(self.p_method))
        p = plain(spearman_p.pvalue(rank_x, rank_y, rho, self.p_method, self.alternative))
        if self.p_method == "exact" or (self._is_chosen and p > 0):
            return p
        if p == 0 and self.p_method == "series":
            self.p_method, self._rescue = "t", TOO_FAR_OUT["t"]
            remark(lambda: words.as_sentence(self._rescue))
            p = plain(spearman_p.pvalue(rank_x, rank_y, rho, "t", self.alternative))
        if p > 0.5:
            return p
        least = spearman_p.smallest_possible(*self._ranks, self.alternative)
        if p < least or abs(plain(rho)) == 1:
            self.p_method, self._rescue = "bound", TOO_FAR_OUT["bound"] * (least > TINIEST_P)
            remark(lambda: words.as_sentence(self._rescue))
            p = plain(given("p", least, of="rho"))
        return p

    @cached_property
    def critical(self) -> float:
        """The value in the printed tables, which are for ranks with no ties."""
        return critical_rho(in_one_tail(round(1 - self.level, 12), self.alternative), self.n)

    @cached_property
    def r_pvalue(self) -> float:
        """The p-value that R's cor.test gives."""
        method = spearman_p.method_of_r(*self._ranks)
        with untraced(), section():
            rho = rho_from_ranks(*self._ranks)
            return spearman_p.pvalue(*self._ranks, rho, method, self.alternative)

    def confint(self, level: float | None = None) -> tuple[float, float]:
        """Refuse: as in R, there is none."""
        raise StatsError("Spearman's test has no confidence interval; Pearson's has")

    @cached_property
    def notes(self) -> tuple[str, ...]:
        method_of_r = spearman_p.method_of_r(*self._ranks)
        how, has_exact = spearman_p.P_METHODS[method_of_r], "exact" in (method_of_r, self.p_method)
        with untraced():
            notes = (
                routes_compared(*self._ranks),
                self._rescue,
                ROUGH * (self.p_method == "series" and self.pvalue < 1e-4),
                words.beside_r(self.pvalue, self.r_pvalue, how, self.level, has_exact),
            )
        return self.input_notes + tuple(filter(None, notes))

    def details(self) -> list[str]:
        how = spearman_p.P_METHODS.get(self.p_method)
        return [f"p-value from {how}"] * bool(how) + super().details()

    def critical_lines(self) -> list[str]:
        return [line + " (for untied ranks)" * self._has_ties for line in super().critical_lines()]

    def data(self) -> dict[str, Any]:
        return super().data() | {"p_method": self.p_method, "r_pvalue": self.r_pvalue}
