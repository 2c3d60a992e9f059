"""The correlations that users call: each checks its input, then runs the route that was chosen."""

from typing import Any

from scratchstats.correlation import pearson as pearson_formulas
from scratchstats.correlation import spearman as spearman_formulas
from scratchstats.correlation import words
from scratchstats.correlation.ranks import ranks
from scratchstats.data.columns import Missing, Pairs, paired, require_variation, single
from scratchstats.data.row_names import RowNames
from scratchstats.descriptive.moments import sample_size
from scratchstats.errors import StatsError, one_of
from scratchstats.tracing import Column, Number, plain, remark, section, variable

METHODS = ("pearson", "spearman")
PEARSON_ROUTES = {
    "deviations": (pearson_formulas.by_deviations, "from deviations"),
    "sums": (pearson_formulas.by_sums, "from raw sums"),
    "z-scores": (pearson_formulas.by_z_scores, "from z-scores"),
    "coded": (pearson_formulas.by_coding, "from coded values"),
}
SPEARMAN_ROUTES = {
    "ranks": "as Pearson's r of the ranks",
    "d2": "from the differences in rank",
    "d2-corrected": "from the differences in rank, corrected for ties",
}


def pearson(
    x: Any,
    y: Any,
    route: str = "deviations",
    *,
    missing: Missing = "refuse",
    origin: tuple[float, float] | None = None,
    unit: tuple[float, float] = (1, 1),
) -> float:
    """Return Pearson's r. For the coded route, `origin` and `unit` may be given for x and y.

    >>> round(pearson([2, 3, 4, 5, 6], [50, 55, 62, 66, 72]), 6)
    0.99753
    """
    pairs = varying_pairs(x, y, missing, at_least=2)
    if origin is None and unit == (1, 1):
        return plain(work_out_r(pairs, route))
    if route != "coded" or origin is None or min(unit) <= 0:
        raise StatsError('coding needs route="coded", an origin for x and y, and positive units')
    return plain(work_out_r(pairs, route, ((origin[0], unit[0]), (origin[1], unit[1]))))


def spearman(
    x: Any,
    y: Any,
    route: str = "ranks",
    *,
    missing: Missing = "refuse",
    highest_first: bool = False,
) -> float:
    """Return Spearman's ρ. With ties the routes differ, and "ranks" is the definition."""
    pairs = varying_pairs(x, y, missing, at_least=2)
    return plain(work_out_rho(*ranked(pairs, highest_first), route, pairs))


def rank(x: Any, *, highest_first: bool = False, missing: Missing = "refuse") -> Column:
    """Return the ranks, with tied values sharing the average of their places."""
    values, label, _ = single(x, missing=missing, at_least=1)
    with section("Ranks", words.ranking(highest_first)):
        result = ranks(variable("x", values, label), highest_first)
        remark(lambda: words.ties(values, plain(result), label))
    return plain(result)


def varying_pairs(
    x: Any, y: Any, missing: Missing, at_least: int, labels: tuple[str, str] | None = None
) -> Pairs:
    """Return the complete pairs, or refuse data that has no correlation."""
    pairs = paired(x, y, labels=labels, missing=missing, at_least=at_least)
    require_variation(pairs.x, pairs.x_label, "the correlation is undefined")
    require_variation(pairs.y, pairs.y_label, "the correlation is undefined")
    return pairs


def work_out_r(pairs: Pairs, route: str, *code: Any) -> Number:
    """Run one of Pearson's routes, under its heading."""
    formulas, how = PEARSON_ROUTES[one_of(route, PEARSON_ROUTES, "Pearson's route")]
    with section(f"Pearson's r, {how}"):
        r: Number = formulas(*_variables(pairs), *code)
        remark(lambda: words.strength(plain(r), pairs, "linear"))
    return r


def ranked(pairs: Pairs, highest_first: bool = False) -> tuple[Column, Column]:
    """Rank both columns, under a heading."""
    with section("Ranks", words.ranking(highest_first)):
        x, y = _variables(pairs)
        rank_x, rank_y = ranks(x, highest_first), ranks(y, highest_first)
        remark(lambda: words.ties(pairs.x, plain(rank_x), pairs.x_label))
        remark(lambda: words.ties(pairs.y, plain(rank_y), pairs.y_label))
    return rank_x, rank_y


def work_out_rho(rank_x: Column, rank_y: Column, route: str, pairs: Pairs) -> Number:
    """Run one of Spearman's routes, under its heading."""
    route = one_of(route, SPEARMAN_ROUTES, "Spearman's route")
    with section(f"Spearman's ρ, {SPEARMAN_ROUTES[route]}"):
        rho = _rho(rank_x, rank_y, route)
        remark(lambda: words.strength(plain(rho), pairs, "monotone"))
        remark(lambda: words.as_sentence(routes_compared(plain(rank_x), plain(rank_y))))
    return rho


def routes_compared(rank_x: Column, rank_y: Column) -> str:
    """Say what the three formulas for ρ give, if ties make them differ."""
    return words.rhos_differ(*(float(_rho(rank_x, rank_y, route)) for route in SPEARMAN_ROUTES))


def _rho(rank_x: Column, rank_y: Column, route: str) -> Number:
    if route == "ranks":
        return spearman_formulas.rho_from_ranks(rank_x, rank_y)
    n, sum_d2 = sample_size(rank_x), spearman_formulas.sum_of_squared_differences(rank_x, rank_y)
    if route == "d2":
        return spearman_formulas.rho_from_d2(sum_d2, n)
    correction = spearman_formulas.tie_correction(spearman_formulas.tie_sizes(rank_x, rank_y))
    return spearman_formulas.rho_from_corrected_d2(sum_d2, correction, n)


def _variables(pairs: Pairs) -> tuple[Column, Column]:
    rows = None if pairs.rows is None else RowNames(pairs.rows + 1)
    return variable("x", pairs.x, pairs.x_label, rows), variable("y", pairs.y, pairs.y_label, rows)
