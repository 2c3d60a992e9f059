"""Where courses differ, and none is wrong. Each convention is the book with a few routes changed."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from scratchstats.correlation import ranks, spearman
from scratchstats.descriptive import population
from scratchstats.homework import joins
from scratchstats.homework import options as o
from scratchstats.homework.book import Book, filled_in
from scratchstats.homework.routes import Route, route_of, run
from scratchstats.homework.rules import CENTRED, Rule
from scratchstats.homework.terms import Model
from scratchstats.regression import by_hand
from scratchstats.tracing import step
from scratchstats.tracing.expressions import as_node
from scratchstats.tracing.records import Record

if TYPE_CHECKING:
    from scratchstats.homework.question import Question

HIGHEST_FIRST = "rank 1 goes to the highest value"
LOWEST_FIRST = "rank 1 goes to the lowest value"
SHORT = "the Σd² formula is used although there are ties"
CORRECTED = "Σd² is corrected for ties by adding Σm(m² − 1)/12"
ON_RANKS = "ρ is Pearson's r of the ranks"
BY_T = "the p-value of ρ comes from the t approximation"
CENTRED_R2 = "R² is measured about the mean although there is no intercept"

RULES = {
    HIGHEST_FIRST: [Rule(partial(ranks.ranks, highest_first=True), "x", of="x y")],
    LOWEST_FIRST: [Rule(ranks.ranks, "x", of="x y")],
    "d is the second rank less the first": [
        Rule(lambda rank_x, rank_y: step("d", rank_y - rank_x))
    ],
    SHORT: [Rule(spearman.rho_from_d2)],
    CORRECTED: [Rule(spearman.rho_from_corrected_d2)],
    ON_RANKS: [Rule(spearman.rho_from_ranks)],
    "variances and covariances are averaged over n, not n − 1": [
        Rule(population.variance_over_n, of="x y"),
        Rule(population.covariance_over_n),
        Rule(joins.mean_product_of_z_scores, "z_score_x z_score_y n"),
    ],
    CENTRED_R2: [CENTRED[0]._replace(solve_for=""), Rule(by_hand.r_squared_from_residuals)],
}
ROWS_OF_T_TABLES = (30, 40, 50, 60, 80, 100, 120, 1000)


def as_asked(book: Book, question: Question) -> Book:
    """Return the book under any conventions that the question names."""
    if o.choice(question.options.get("ranking"), o.RANKINGS, "lowest") == "highest" and "x" in book:
        book = under(HIGHEST_FIRST, book)
    has_correction = question.stated.keys() & {"tie_size", "tie_correction"}
    if question.method == "d2-corrected" or has_correction:
        book = under(CORRECTED, book)
    elif question.method == "d2":
        book = under(SHORT, book)
    return book if "p_rho" in book else book.taking(_by_t(question.model))


def under(convention: str, book: Book) -> Book:
    """Return the book under one convention."""
    routes = _routes(convention)
    if convention == CENTRED_R2:
        routes += [r for r in book.routes if r.name == "ss_regression" and r.is_backward][:1]
    if any(route.name == "r" for route in routes):  # every other route to r is as it was
        routes += [r for r in book.routes if r.name == "r" and "zx × zy" not in r.needs]
    return book.taking(routes)


def others(book: Book, model: Model) -> Iterator[tuple[str, Book, set[str]]]:
    """Yield each convention that could apply, its book, and the quantities that it redefines."""
    for name in RULES:
        is_usable = all(need in book for r in _routes(name) for need in r.needs if need.isascii())
        if is_usable and (name != CENTRED_R2 or not model.has_intercept) or "over n" in name:
            yield name, under(name, book), {route.name for route in _routes(name)} - {"r"}
    if "x" in book and "tie_size" in book and book.value("tie_size").max() > 1:
        for name in (SHORT, CORRECTED):
            both = under(name, under(HIGHEST_FIRST, book))
            yield f"{name}, and {HIGHEST_FIRST}", both, {"rho"}
    yield BY_T, book.taking(_by_t(model)), {"p_rho"}
    if "df" in book and book.value("df") > ROWS_OF_T_TABLES[0]:
        below = [row for row in ROWS_OF_T_TABLES if row < book.value("df")][-2:]
        above = [row for row in ROWS_OF_T_TABLES if row > book.value("df")][:1]
        for row in below + above:
            routes = _from_row(book, row)
            yield (
                f"t is read from a table's row for {row} df",
                book.taking(routes),
                {route.name for route in routes},
            )


def _routes(convention: str) -> list[Route]:
    return list(_made(convention))


@lru_cache
def _made(convention: str) -> tuple[Route, ...]:
    return tuple(run(Model(), [("Rank correlation", RULES[convention])]))


@lru_cache
def _by_t(model: Model) -> tuple[Route, ...]:
    rule = Rule(partial(joins.p_of_t, alternative=model.alternative), "t_rho df")
    return tuple(run(Model(), [("Tests", [rule])]))


def _from_row(book: Book, df: int) -> list[Route]:
    routes = []
    for route in book.ways.get("t_critical", []) + book.ways.get("t_multiplier", []):
        looked_up = filled_in(route.expression, {"alpha": book.exact("alpha"), "df": as_node(df)})
        routes.append(route_of(Record(route.record.term, looked_up, looked_up.value)))
    return routes
