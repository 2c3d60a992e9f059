"""The few words that go with a verdict."""

from typing import Any

import numpy as np

from scratchstats.display.phrases import brief, listed
from scratchstats.homework.givens.question import Question
from scratchstats.homework.reading.written import Written
from scratchstats.homework.rounding import habits
from scratchstats.homework.rounding.explaining import Rounding
from scratchstats.homework.routing.book import Book

WITHIN_ROUNDING = "within rounding"


def rounding(question: Question, book: Book, how: Rounding | None) -> str:
    """Say what was rounded, if a replay gave the very number."""
    if how is None:
        return WITHIN_ROUNDING
    symbols = listed([question.symbol(book.exact(name)) for name in how.names])
    if how.scope == habits.AS_WRITTEN:
        return f"follows from {symbols} as you rounded {'them' if how.names[1:] else 'it'}"
    return f"follows from {symbols or 'each step'} {how.precision}"


def is_as_written(how: Rounding | None) -> bool:
    """Say whether a replay needs no more than the student's own rounded values."""
    return how is not None and how.scope == habits.AS_WRITTEN


def own_rounding(exact: Any, written: Written) -> str:
    """Say so, if a value is the exact one cut off, or rounded to tens or hundreds."""
    if written.matches(exact - np.sign(exact) * written.unit * 0.4999).all() and np.any(
        written.unit < 1
    ):
        return "the last digit is cut off, not rounded"
    digits = written.text.lstrip("-−").rstrip("0")
    if digits.isdigit() and len(digits) >= 2 and written.text.endswith("0"):
        coarser = written._replace(
            unit=10.0 ** (len(written.text.lstrip("-−")) - max(len(digits), 3))
        )
        if coarser.unit > 1 and coarser.matches(exact):
            return f"rounded to {max(len(digits), 3)} significant figures"
    return ""


def stated(question: Question, book: Book, name: str) -> str:
    """Write a quantity with its exact value."""
    return f"{question.symbol(book.exact(name))} = {brief(book.value(name), 6)}"
