"""Values that cannot be true, whatever the data: alone, or together."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from scratchstats.correlation.ranks import ranks
from scratchstats.display.phrases import brief, listed
from scratchstats.errors import StatsError
from scratchstats.homework.batches import as_batch
from scratchstats.homework.book import SLOW, Book
from scratchstats.homework.explaining import Reworking
from scratchstats.homework.habits import Taken
from scratchstats.homework.question import Question
from scratchstats.homework.terms import SETTINGS, given_step
from scratchstats.homework.written import Written
from scratchstats.tracing import plain
from scratchstats.tracing.glossary import Term

SAME_SIGN = ("s_xy", "cov", "r", "slope", "slope_of_x")
STRICTLY = {
    "level": (0, 1),
    "alpha": (0, 1),
    "n": (1, np.inf),
    "unit_x": (0, np.inf),
    "unit_y": (0, np.inf),
}


class Impossibility(NamedTuple):
    """A quantity that comes out as it cannot, and the givens that make it so."""

    name: str
    why: str
    givens: list[str]


def require_consistent(question: Question) -> Book:
    """Return the question's book, or refuse givens that are impossible or that contradict."""
    book, stated = question.book, question.stated
    for name, value in stated.items():
        if name in book.given and (why := what_is_impossible(book, name, value, question.stated)):
            raise _refusal(question, f"{_stating(question, [name])} is impossible: {why}")
    for name, why, givens in impossibilities(book) if not question.data else ():
        value = f"{question.symbol(book.term(name))} = {brief(book.value(name), 6)}"
        if not _is_within_rounding(book, name, stated):
            raise _refusal(question, f"{_stating(question, givens)} would make {value}, but {why}")
        question.notes.append(f"as they are rounded, the givens make {value}, so it is left out.")
        book = Book(book.given, [route for route in book.routes if route.name != name])
    for name in reversed(stated):
        if name in book.given and not name.startswith(SETTINGS[2:]):
            _cross_check(question, book, name)
    return book


def what_is_impossible(book: Book, name: str, value: Written, others: Mapping[str, Written]) -> str:
    """Say why a written value cannot be right, by itself or beside the others. Else return ""."""
    floats = value.floats
    if name in STRICTLY and not STRICTLY[name][0] < floats < STRICTLY[name][1]:
        low, high = STRICTLY[name]
        return f"it must be more than {low}" + f" and less than {high}" * (high == 1)
    if why := out_of_bounds(book.term(name), floats):
        return why
    if value.is_column and not np.isnan(floats).any():
        return _impossible_column(book, name, value)
    for other in SAME_SIGN if name in SAME_SIGN else ():
        if other in others and other != name and others[other].floats * floats < 0:
            return f"it must have the same sign as {book.term(other).title}"
    return ""


def out_of_bounds(term: Term, value: object) -> str:
    """Say what a quantity must be, if this value is not that."""
    values, (low, high) = np.atleast_1d(np.asarray(value, dtype=float)), term.quantity.bounds
    if term.quantity.whole and (values % 1 > 0).any():
        return "it must be a whole number"
    if not ((values < low - 1e-12) | (values > high + 1e-12)).any():
        return ""
    if high == np.inf:
        return "it cannot be negative"
    return (
        f"it must lie between {brief(low)} and {high}"
        if low > -np.inf
        else f"it cannot pass {high}"
    )


def impossibilities(book: Book) -> Iterator[Impossibility]:
    """Yield what is impossible among the quantities that follow, leaving out mere consequences."""
    found: set[str] = set()
    for name in book.ways:
        if name not in SLOW and not book.exact(name).rank:
            why = out_of_bounds(book.term(name), book.value(name))
            if why and not (found & {route.name for route in book.derivation([name])}):
                earlier = [r.name for r in book.derivation([name]) if not book.exact(r.name).rank]
                name = next(n for n in earlier if out_of_bounds(book.term(n), book.value(n)))
                found.add(name)
                why = out_of_bounds(book.term(name), book.value(name))
                yield Impossibility(name, why, book.givens_behind(name))


def _impossible_column(book: Book, name: str, value: Written) -> str:
    cells, n = value.floats, len(value.floats)
    if name.startswith("order") and sorted(cells) != list(range(1, n + 1)):
        return f"an order must list each of the items 1 to {n} once"
    if name.startswith("rank") and cells.sum() != n * (n + 1) / 2:
        return f"{n} ranks must total {n * (n + 1) // 2}, and these total {brief(cells.sum(), 8)}"
    if name.startswith("rank") and (ranks(cells) != cells).any():
        return f"these are not the places 1 to {n}, with ties averaged"
    must_cancel = name in ("residual", "d") or name.startswith(("deviation", "z_score"))
    if must_cancel and (
        name != "residual" or any("intercept" in n.lower() for r in book.routes for n in [r.name])
    ):
        for what, weights in (("they", 1), ("their products with x", _centred_x(book, name))):
            terms, slack = cells * weights, abs(value.unit * weights).sum() / 2 * (name != "d")
            if abs(terms.sum()) > slack + abs(terms).sum() / 10 * (name != "d"):
                return f"{what} must add up to 0"
    return ""


def _centred_x(book: Book, name: str) -> object:
    return book.value("x") - book.value("x").mean() if name == "residual" and "x" in book else 0


def _as_rounded(book: Book, stated: Mapping[str, Written]) -> dict[str, Taken]:
    """Return the givens as numbers that may themselves have been rounded."""
    return {
        name: Taken(*[as_batch(value.value)] * 2, as_batch(value.unit / 2))
        for name, value in stated.items()
        if name in book.given
        and not (book.term(name).quantity.whole or name.startswith(SETTINGS) or value.is_column)
    }


def _is_within_rounding(book: Book, name: str, stated: Mapping[str, Written]) -> bool:
    quantity = book.term(name).quantity
    ranges = Reworking(name, book, _as_rounded(book, stated)).ranges()
    lowest, highest = quantity.bounds
    return not quantity.whole and any(low <= highest and high >= lowest for low, high, _ in ranges)


def _cross_check(question: Question, book: Book, name: str) -> None:
    others = book.without(name)
    if name == "n" and (
        columns := [
            s for s in others.given.values() if s.name in ("x", "y", "rank_x", "order_x", "d")
        ]
    ):
        if len(columns[0].value) != book.value("n"):
            raise StatsError(
                f"n = {book.value('n'):g}, but the data have {len(columns[0].value)} rows"
            )
    if name not in others or np.isnan(others.value(name)).any():
        return
    value = question.stated[name]
    if np.shape(others.value(name)) == np.shape(value.value):
        if value.matches(others.value(name)).all():
            return
        if Reworking(name, others, _as_rounded(others, question.stated)).explanations(value):
            return
        if "xtx" in question.options and _is_within_matrix_rounding(others, name, value):
            return
    theirs = "other values" if value.is_column else brief(others.value(name), len(value.text) + 2)
    sources = _stating(question, others.givens_behind(name))
    raise _refusal(
        question, f"{_stating(question, [name])} contradicts {sources}: from that it is {theirs}"
    )


def _is_within_matrix_rounding(book: Book, name: str, value: Written) -> bool:
    """Say whether X′X and X′y, if they are rounded, could give the value. They can magnify much."""
    random, results = np.random.default_rng(0), []
    for _ in range(20):
        given = dict(book.given)
        for matrix in (given["xtx"], given["xty"]):
            unit = 0.1 ** next(
                d for d in range(200) if not (matrix.value * 10**d % 1).any() or d > 14
            )
            nudges = random.choice([-0.5, 0.5], matrix.value.shape) * unit
            given[matrix.name] = given_step(matrix.term, plain(matrix) + nudges)
        results.append(book.giving(given).value(name))
    return bool(value.overlaps(min(results), max(results)))


def _stating(question: Question, names: list[str]) -> str:
    """List givens with their values."""
    stated = {name.removeprefix("old_"): name for name in names}
    parts = [
        question.symbol(question.book.term(name))
        + (f" = {question.stated[short].text}" if not question.stated[short].is_column else "")
        for short, name in stated.items()
        if short in question.stated
    ]
    return (
        listed(parts + ["the data"] * bool(question.data and len(parts) < len(names)))
        or "the question"
    )


def _refusal(question: Question, problem: str) -> StatsError:
    return StatsError("; ".join([problem, *question.reading_notes()]).removesuffix("."))
