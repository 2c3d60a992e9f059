"""Steps that a student wrote down and the formulas do not name: a part such as √Sxx, or a total."""

from scratchstats.data.numbers import parse_number
from scratchstats.homework.givens.question import Question
from scratchstats.homework.reading.idioms import AT
from scratchstats.homework.reading.spelling import key_of
from scratchstats.homework.rounding.batches import uses_matrices
from scratchstats.homework.routing.book import Book, filled_in
from scratchstats.homework.routing.routes import route_of, shape
from scratchstats.tracing.expressions import TOTAL, Applied, Node, as_node, rebuilt, walk
from scratchstats.tracing.glossary import Term
from scratchstats.tracing.glossary.quantity import Quantity
from scratchstats.tracing.records import Record


def with_total(question: Question, book: Book, label: str) -> Book:
    """Return the book with the total that a label names, if it names one."""
    summed = key_of(label).removeprefix("sum") if key_of(label).startswith("sum") else ""
    for name in question.vocabulary.meanings(summed):
        if name in book and book.exact(name).rank == 1:
            return _with_step(book, label, Applied(TOTAL, book.exact(name)))
    return book


def with_part(question: Question, book: Book, label: str) -> Book:
    """Return the book with a step for the part of a formula that a label spells, if any does."""
    key = key_of(label)
    for route in (route for routes in book.ways.values() for route in routes):
        for part in list(walk(route.expression))[1:] if not uses_matrices(route.expression) else ():
            if isinstance(part, Applied) and key in question.vocabulary.keys_for(part):
                return _with_step(book, label, part)
    return book


def _with_step(book: Book, label: str, part: Node) -> Book:
    step = Record(Term(label, "", "a part of the working", Quantity("", "")), part, part.value)

    def named(node: Node) -> Node | None:
        return step if isinstance(node, Applied) and shape(node) == shape(part) else None

    routes = [route_of(step)]
    for route in book.routes:
        if any(map(named, walk(route.expression))):
            expression = rebuilt(route.expression, named)
            route = route_of(
                Record(route.record.term, expression, expression.value), route.is_backward
            )
        routes.append(route)
    return Book(book.given, routes)


def with_prediction(question: Question, book: Book, label: str) -> Book:
    """Return the book with the prediction that a label such as "ŷ at x = 70" names."""
    if not label.startswith(AT) or "intercept" not in book or "slope" not in book:
        return book
    x0 = label.removeprefix(AT)
    formula = next(route for route in book.routes if route.name == "y_hat")
    steps = {name: book.exact(name) for name in ("intercept", "slope")}
    height = filled_in(formula.expression, {**steps, "x0": as_node(parse_number(x0).value)})
    term = formula.record.term._replace(name=label, symbol=f"{{y}}\u0302({x0})")
    return Book(book.given, [*book.routes, route_of(Record(term, height, height.value))])
