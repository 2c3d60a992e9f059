"""Solve a formula for one of its parts, by undoing its operations from the outside in.

From MSE = SSE / df come SSE = MSE × df and df = SSE / MSE, so neither has to be written again.
"""

import math

from scratchstats.tracing import expressions as e
from scratchstats.tracing.arithmetic import as_typed
from scratchstats.tracing.expressions import Applied, Node, primitive
from scratchstats.tracing.records import Record, records_in


def rearranged(record: Record, name: str) -> Record:
    """Return a step for the named operand, which must occur once, in terms of the step's result."""
    side, other_side = record.expression, Record(record.term, None, record.value)
    result: Node = other_side
    while isinstance(side, Applied):
        place = next(i for i, part in enumerate(side.operands) if _holds(part, name))
        result, side = _undone(side, place, result), side.operands[place]
    assert isinstance(side, Record)
    step = Record(side.term, _whole(result) if side.term.quantity.whole else result, side.value)
    step.heading, step.source = record.heading, record.source
    return step


def _holds(part: Node, name: str) -> bool:
    return any(record.name == name for record in records_in(part))


def _undone(side: Applied, place: int, result: Node) -> Node:
    """Return what one operand must be, for the operation to give the result."""
    operation, other = side.operation, side.operands[-1 - place]
    if operation is e.ADD:
        return result - other
    if operation is e.SUBTRACT:
        return other - result if place else result + other
    if operation is e.MULTIPLY:
        return result / other
    if operation is e.DIVIDE:
        return other / result if place else result * other
    if operation is e.ROOT:
        return result**2
    assert operation.name == e.UNSEEN
    return result


@primitive(exact=lambda count: as_typed(round(count) if _is_near_whole(count) else count))
def _whole(count: Node) -> Node:
    """Return a count that was found from rounded numbers, as the whole number that it must be."""
    return count


def _is_near_whole(count: float) -> bool:
    return math.isfinite(count) and abs(count - round(count)) < 0.2
