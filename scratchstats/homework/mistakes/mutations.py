"""The small changes that turn a right formula into a wrong one. They apply to any expression."""

from collections.abc import Iterator
from functools import lru_cache
from typing import cast

from scratchstats.tracing.expressions import (
    ADD,
    DIVIDE,
    MULTIPLY,
    POWER,
    ROOT,
    SUBTRACT,
    TOTAL,
    UNSEEN,
    Applied,
    Node,
    as_node,
    rebuilt,
    walk,
)
from scratchstats.tracing.records import Record

Mutation = tuple[str, Node]  # what was done, and the expression that it leaves


@lru_cache(maxsize=2048)
def mutations(expression: Node) -> list[Mutation]:
    """Return the expression with each change made in turn, at each place where it can be."""
    expression = _without(UNSEEN, expression)
    found = list(_anywhere(expression))
    if sum(isinstance(part, Applied) and part.operation is ROOT for part in walk(expression)) > 1:
        found.append(("the square roots were left out", _without(ROOT.name, expression)))
    return found


def _anywhere(node: Node) -> Iterator[Mutation]:
    if isinstance(node, Applied):
        yield from _changes(node)
        for place, operand in enumerate(node.operands):
            for what, changed in _anywhere(operand):
                operands = [*node.operands[:place], changed, *node.operands[place + 1 :]]
                yield what, Applied(node.operation, *operands)


def _changes(node: Applied) -> Iterator[Mutation]:
    operation, (first, *rest) = node.operation, node.operands
    if operation is ROOT:
        yield "a square root was left out", first
    elif operation is POWER:
        yield "a square was left out" if rest[0].value == 2 else "a power was left out", first
        if rest[0].value == 2:
            yield "a number was doubled instead of squared", 2 * first
        elif rest[0].value == 3:
            yield "a cube was taken as a square", first**2
    elif operation in (ADD, SUBTRACT):
        yield from _of_a_sum(node, first, rest[0])
    elif operation in (MULTIPLY, DIVIDE):
        yield from _of_a_product(node, first, rest[0])
    elif operation is not TOTAL and not rest and first.rank == node.rank and not first.rank:
        yield "a function was left out", first


def _of_a_sum(node: Applied, a: Node, b: Node) -> Iterator[Mutation]:
    is_difference = node.operation is SUBTRACT
    yield "a term was left out", a
    yield (
        "the “1 −” was left out" if is_difference and _is_constant(a) else "a term was left out",
        b,
    )
    yield "+ and − were confused", a + b if is_difference else a - b
    if is_difference:
        yield "a subtraction was done the wrong way round", b - a
    if _is_constant(b) and b.value in (1, 2, 3):
        for other in {1, 2, 3} - {b.value}:
            yield (
                "the wrong number was taken off" if is_difference else "the wrong number was added",
                (Applied(node.operation, a, as_node(other))),
            )
    if isinstance(b, Applied) and b.operation in (MULTIPLY, DIVIDE):
        inner = Applied(node.operation, a, b.operands[0])
        yield (
            "the operations were done in the wrong order",
            Applied(b.operation, inner, b.operands[1]),
        )


def _of_a_product(node: Applied, a: Node, b: Node) -> Iterator[Mutation]:
    operation = node.operation
    if operation is DIVIDE:
        yield "a division was left out", a
        yield "a fraction was turned upside down", b / a
        yield "× and ÷ were confused", a * b
    else:
        yield from (("a factor was left out", kept) for kept in (a, b))
        yield "× and ÷ were confused", a / b
    if isinstance(a, Applied) and a.operation in (ADD, SUBTRACT):
        last = Applied(operation, a.operands[1], b)
        yield "brackets were left out", Applied(a.operation, a.operands[0], last)
    if isinstance(b, Applied) and (
        b.operation in (ADD, SUBTRACT) or operation is DIVIDE and b.operation is MULTIPLY
    ):
        start = Applied(operation, a, b.operands[0])
        yield "brackets were left out", Applied(b.operation, start, b.operands[1])


def _without(name: str, node: Node) -> Node:
    """Return the expression with each operation of this name left out."""

    def inside(part: Node) -> Node | None:
        is_named = isinstance(part, Applied) and part.operation.name == name
        return _without(name, cast(Applied, part).operands[0]) if is_named else None

    return rebuilt(node, inside)


def _is_constant(node: Node) -> bool:
    return not isinstance(node, Applied | Record)
