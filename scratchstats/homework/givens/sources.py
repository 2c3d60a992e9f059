"""Givens that need unpacking: data, matrices, a table of coefficients, two lines, a coding."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np

from scratchstats.correlation.spearman import tie_sizes
from scratchstats.errors import StatsError
from scratchstats.homework.givens import models
from scratchstats.homework.reading import equations, written
from scratchstats.homework.reading.options import DIVISORS, Line, choice
from scratchstats.homework.routing.book import Book
from scratchstats.homework.routing.routes import Route, route_of, run
from scratchstats.homework.routing.rules import EXPONENTIAL
from scratchstats.homework.routing.terms import COLUMNS, entries, given_step
from scratchstats.tracing import log10
from scratchstats.tracing.glossary import Term, variable
from scratchstats.tracing.records import Heading, Record

if TYPE_CHECKING:
    from scratchstats.homework.givens.question import Question

_OF_X_OR_Y = r"^(?:sum|s|mean)_[xy]+$"
_TO_CODED = str.maketrans("xy", "uv")
_CRITICAL = ("t_critical", "z_critical", "f_critical", "r_critical", "rho_critical")


def coefficients_in(options: dict[str, Line]) -> int:
    """Return how many coefficients a matrix, or a list of coefficients, implies."""
    line = options.get("xtx") or options.get("coef")
    if line is None:
        return 0
    return len(models.matrix(line)) if "xtx" in options else len(models.matrix(line).flat)


def spelled_out(question: Question, lines: list[Line]) -> Iterator[Line]:
    """Yield the lines, with a list of coefficients or a line's equation as one line a number."""
    options = question.options
    for line in [*lines, *filter(None, [options.get("coef")])]:
        if line is options.get("coef") or line.key == "se" and written.is_list(line.value):
            kind, cells = "se" * (line.key == "se"), written.column(line.value).text.split(", ")
            yield from (Line(f"{kind} b{j}", cell, line.place) for j, cell in enumerate(cells))
        else:
            yield line
    if options.keys() & {"line1", "line2"}:
        for number, parts in enumerate(_two_lines(question), 1):
            yield from (Line(f"line{number}_{part}", v) for part, v in zip("ABC", parts))


def _two_lines(question: Question) -> list[Any]:
    """Return the line of y on x, and then that of x on y."""
    if not question.options.keys() >= {"line1", "line2"}:
        raise StatsError("both regression lines are needed, as line1 and line2")
    x, y = question.letters["x"], question.letters["y"]
    lines = [
        equations.straight_line(line.value, x, y)
        if "=" in str(line.value)
        else models.matrix(line)[0]
        for line in (question.options["line1"], question.options["line2"])
    ]
    if any(len(line) != 3 or not any(line[:2]) for line in lines):
        raise StatsError(f"write each line as 8{x} - 10{y} + 66 = 0, or as its three numbers")
    (a1, b1, _), (a2, b2, _) = lines
    if a1 * b2 == a2 * b1:
        raise StatsError("the two lines are parallel, so they do not give the means")
    if a1 * b1 * a2 * b2 < 0:
        raise StatsError("the two lines are impossible: their slopes must have the same sign")
    is_in_order = abs(a1 * b2) <= abs(a2 * b1)
    note = (
        f"the {'first' if is_in_order else 'second'} line is that of {y} on {x}, since the other "
        f"way round r² would be over 1. It is line 1 here, written as A₁{x} + B₁{y} + C₁ = 0."
    )
    _note(question, note)
    return lines if is_in_order else lines[::-1]


def in_their_company(question: Question, names: list[str]) -> list[str]:
    """Return the givens' names, changed where the other givens show that more is meant."""
    is_coded = any(name.startswith(("origin", "unit")) for name in names)
    is_coded &= not question.model.coefficients
    if is_coded and not question.data and not any(re.search("_[uv]+$", name) for name in names):
        coded = [re.sub(_OF_X_OR_Y, lambda m: m[0].translate(_TO_CODED), name) for name in names]
        if coded != names:
            _note(question, "the sums given are taken as those of the coded values, u and v.")
        names = coded
    divisor = choice(question.options.get("divisor"), DIVISORS, "")
    has_sigma = any(name.startswith("sigma_n") for name in names)
    if divisor == "n" or not divisor and has_sigma and {"cov", "var_x", "var_y"} & {*names}:
        question.is_over_n = True
        _note(question, "variances and covariances are averaged over n, as σ is.")
        names = [name.replace("sigma_n", "sd") for name in names]
    return names


def _note(question: Question, note: str) -> None:
    question.notes += [note] * (note not in question.notes)


def starting_book(question: Question, given: dict[str, Record]) -> Book:
    """Return the givens with the data among them, and the routes that only this question has."""
    data, routes = question.data, list[Route]()
    if data and data.design.is_straight_line:
        design = data.design
        given = {"x": _column("x", design.columns[1], design.names[1], data), **given}
        if data.is_exponential:
            (response,) = (name for name in design.model.names if name not in design.predictors)
            term = variable("raw_y", response)._replace(symbol="y")
            given["raw_y"] = given_step(term, design.model[response])
            routes += [_logarithms(given["raw_y"]), *run(question.model, [EXPONENTIAL])]
        else:
            given["y"] = _column("y", design.y, design.response, data)
    columns = {name: step for name, step in given.items() if name in COLUMNS - {"tie_size"}}
    if len({len(step.value) for step in columns.values()}) > 1:
        lengths = ", ".join(f"{name} has {len(step.value)}" for name, step in columns.items())
        raise StatsError(f"the columns must be equally long: {lengths} values")
    for name, step in columns.items():
        if np.isnan(np.array(step.value, dtype=float)).any():
            raise StatsError(f"{name} has a missing value; leave that row out")
        n = given.setdefault("n", given_step(_term(question, "n"), len(step.value))).value
        if n != len(step.value):
            raise StatsError(f"n = {float(n):g}, but {name} has {len(step.value)} values")
    book = Book(given, routes)
    return models.with_general_model(question, book) if question.model.coefficients else book


def with_defaults(question: Question, book: Book) -> Book:
    """Add what goes without saying, and drop the test of 0 where there is another null value."""
    names, defaults = book.given.keys(), dict[str, Any]()
    if not names & {"alpha", *_CRITICAL}:
        defaults["level"] = 0.95
    if not question.model.coefficients or not question.data:
        k = len(question.model.coefficients) or 2
        defaults |= {"k": k, "df_regression": k - 1}
    if any(name.startswith(("origin", "unit")) for name in names):
        defaults |= {"origin_x": 0, "unit_x": 1, "origin_y": 0, "unit_y": 1}
    if "x" in names and len(distinct := set(book.given["x"].value)) < len(book.given["x"].value):
        defaults["distinct_x"] = len(distinct)
    if "rank_x" in book and "rank_y" in book:
        defaults["tie_size"] = tie_sizes(book.value("rank_x"), book.value("rank_y"))
    given = {name: given_step(_term(question, name), v) for name, v in defaults.items()}
    tested = {f"t{name[4:]}": name for name in names if name.startswith("null")}
    routes = [
        route
        for route in book.routes
        if all(null in route.needs for t, null in tested.items() if t == route.name)
        and not (route.is_backward and tested.keys() & route.needs)
    ]
    return Book(book.given | given | book.given, routes)


def _term(question: Question, name: str) -> Term:
    return entries(question.model)[name].term


def _column(letter: str, values: Any, label: str, data: Any) -> Record:
    step = given_step(variable(letter, label), values)
    step.row_names = data.design.row_names
    return step


def _logarithms(raw_y: Any) -> Route:
    logarithms = log10(raw_y)
    step = Record(variable("y"), logarithms, logarithms.value)
    step.heading = Heading("Sums, means and spreads")
    return route_of(step)
