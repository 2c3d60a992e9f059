"""How large must r or ρ be to be significant? One value, or the textbook's whole table."""

import math

from scratchstats.correlation.edgeworth import MOST_FOR_SERIES
from scratchstats.correlation.permutations import MOST_UNTIED, critical_rho
from scratchstats.correlation.significance import critical_r, t_of_r
from scratchstats.distributions.answers import Answer, critical_figure, tail_figures
from scratchstats.distributions.student_t import StudentT
from scratchstats.distributions.tables import AREAS, DF, Margin, PrintedTable
from scratchstats.distributions.tails import t_critical
from scratchstats.errors import StatsError
from scratchstats.tracing import given, plain, section, step

PAIRS = (*range(4, 31), 35, 40, 45, 50, 60, 70, 80, 90, 100)

_HOW_RHO = (
    f"assume no ties. They are exact up to n = {MOST_UNTIED}, come from an Edgeworth series up "
    f"to {MOST_FOR_SERIES} (unreliable for areas below 0.0005), and from t after that."
)
_SEARCH = (
    "Under H₀, each of the n! ways of pairing the ranks is equally likely. Go down from ρ = 1, "
    "adding up the share of pairings that give each value, and stop before it passes the area."
)


def r_table(df: Margin = (), areas: Margin = ()) -> PrintedTable:
    """Return critical values of Pearson's r, by degrees of freedom and by number of pairs."""
    df = df or DF
    return PrintedTable(
        "Critical values of Pearson's r",
        "With n pairs, df = n − 2. An r at least as far from 0 as the entry is significant.",
        "df",
        df,
        areas or AREAS,
        lambda df, area: _r_of(t_critical(area, df), df),
        decimals=4,
        two_sided=True,
        beside=("n", [each + 2 for each in df]),
    )


def rho_table(n: Margin = (), areas: Margin = ()) -> PrintedTable:
    """Return critical values of Spearman's ρ, by number of pairs."""
    return PrintedTable(
        "Critical values of Spearman's ρ",
        "A ρ at least as far from 0 as the entry is significant; at a dash, not even ρ = 1 is. "
        f"The values {_HOW_RHO}",
        "n",
        n or PAIRS,
        areas or AREAS,
        lambda n, area: critical_rho(area, n),
        two_sided=True,
    )


def r_answer(df: float, area: float, side: str) -> Answer:
    """Return the critical r for an area on the "lower" or "upper" side, or "two-sided"."""
    with section("From the critical t to the critical r"):
        degrees = given("df", df)
        t = step("t_value", t_critical(_one_tail(area, side), degrees))
        r = plain(_r_of(t, degrees))
    figure = critical_figure(-r if side == "lower" else r, area, side)
    return Answer(f"Critical value of Pearson's r on {df:.15g} df (n = {df + 2:.15g})", [figure])


def rho_answer(n: float, area: float, side: str) -> Answer:
    """Return the critical ρ for an area on the "lower" or "upper" side, or "two-sided"."""
    with section("The critical ρ", _SEARCH):
        rho = plain(step("rho_critical", critical_rho(_one_tail(area, side), given("n", n))))
    if math.isnan(rho):
        raise StatsError(
            f"with {n:.0f} pairs, not even a perfect ρ is significant at {area:g}; "
            "it takes more pairs or a larger area"
        )
    figure = critical_figure(-rho if side == "lower" else rho, area, side)
    notes = (f"ρ moves in steps, so its true area is at most this. Critical values {_HOW_RHO}",)
    return Answer(f"Critical value of Spearman's ρ for {n:.0f} pairs", [figure], notes)


def areas_at_r(df: float, r: float) -> Answer:
    """Return the chances of an r this low, this high and this far from 0, if ρ = 0."""
    if abs(r) > 1:
        raise StatsError(f"r lies between −1 and 1, so it can't be {r:g}")
    with section("From r to t"):
        t = plain(t_of_r(given("r", r), given("df", df)))
    curve = StudentT(df)
    title = f"At {r:.15g}, for Pearson's r on {df:.15g} df (n = {df + 2:.15g})"
    return Answer(title, tail_figures(curve.cdf(t), curve.sf(t)))


def _one_tail(area: float, side: str) -> float:
    return area / 2 if side == "two-sided" else area


def _r_of(t: float, df: float) -> float:
    """Return the r that goes with t. Before t² can overflow, r is ±1 to every digit."""
    return math.copysign(1, t) if abs(float(t)) > 1e100 else critical_r(t, df)
