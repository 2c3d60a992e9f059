"""The test of Spearman's ρ, with R's p-value set beside ours where they differ."""

from functools import cached_property
from typing import Any

from scratchstats.correlation import spearman_p, words
from scratchstats.correlation.permutations import critical_rho
from scratchstats.correlation.public import ranked, routes_compared, work_out_rho
from scratchstats.correlation.result import CorrelationTest
from scratchstats.correlation.spearman import rho_from_ranks, s_statistic
from scratchstats.data.columns import Pairs
from scratchstats.distributions.testing import in_one_tail
from scratchstats.errors import StatsError
from scratchstats.tracing import Column, Number, given, plain, remark, section
from scratchstats.tracing.steps import untraced

TOO_FAR_OUT = {
    "t": "the series fails this far out in the tail, so the t approximation is used.",
    "floor": "the p-value is the least that any pairing of these ranks can have.",
}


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
        rank_x, rank_y = ranked(pairs, highest_first)
        rho = work_out_rho(rank_x, rank_y, route, pairs)
        self.estimate, self._ranks = plain(rho), (plain(rank_x), plain(rank_y))
        self.p_method = p_method or spearman_p.best_method(*self._ranks)
        spearman_p.require_usable(self.p_method, *self._ranks)
        self._rescue = ""
        with section("Is the correlation significant?"):
            remark(self.hypotheses)
            self.statistic = plain(s_statistic(rho, given("n", self.n)))
            self.pvalue = self._never_zero(rank_x, rank_y, rho, is_chosen=p_method is not None)
            remark(self.conclusion)

    def _never_zero(self, rank_x: Column, rank_y: Column, rho: Number, is_chosen: bool) -> float:
        """Return the p-value. The approximations can reach 0, which no share of pairings can."""
        p = plain(spearman_p.pvalue(rank_x, rank_y, rho, self.p_method, self.alternative))
        if self.p_method == "exact" or (is_chosen and p > 0):
            return p
        if p == 0 and self.p_method == "series":
            p = plain(spearman_p.pvalue(rank_x, rank_y, rho, "t", self.alternative))
            self._rescue = TOO_FAR_OUT["t"]
        least = spearman_p.smallest_possible(*self._ranks, self.alternative)
        if p < least or (abs(self.estimate) == 1 and p < 0.5):
            p, self._rescue = least, TOO_FAR_OUT["floor"] * (least > 1e-300)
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
        how = spearman_p.P_METHODS[spearman_p.method_of_r(*self._ranks)]
        with untraced():
            notes = (
                routes_compared(*self._ranks),
                self._rescue,
                words.beside_r(self.pvalue, self.r_pvalue, how, self.level),
            )
        return self.input_notes + tuple(filter(None, notes))

    def details(self) -> list[str]:
        source = [] if self._rescue else [f"p-value from {spearman_p.P_METHODS[self.p_method]}"]
        return source + super().details()

    def data(self) -> dict[str, Any]:
        return super().data() | {"p_method": self.p_method, "r_pvalue": self.r_pvalue}
