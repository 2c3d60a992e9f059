"""Answers to what one would look up in a table: a critical value, or the areas at a value."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from scratchstats.display.blocks import Block, Equation, Heading, note_blocks
from scratchstats.display.displayable import Displayable
from scratchstats.display.maths import Digits, Word
from scratchstats.display.numbers import significant
from scratchstats.distributions.distribution import Distribution


class Figure(NamedTuple):
    """One number of an answer."""

    name: str
    value: float
    remark: str = ""


@dataclass(frozen=True, repr=False)
class Answer(Displayable):
    """A few named numbers under a title."""

    title: str
    figures: Sequence[Figure]
    notes: tuple[str, ...] = ()

    def blocks(self) -> list[Block]:
        lines = [
            Equation([_in_words(name), Digits(significant(value))], remark)
            for name, value, remark in self.figures
        ]
        return [Heading(self.title), *lines, *note_blocks(self.notes)]

    def data(self) -> dict[str, Any]:
        return {"title": self.title} | {figure.name: figure.value for figure in self.figures}


def _in_words(name: str) -> Word:
    return Word(name.replace("two_sided", "two-sided").replace("_", " "))


def areas_at(distribution: Distribution, x: float) -> Answer:
    """Return the density and both tails at x and, for a symmetric curve, the two-sided p."""
    density, lower, upper = distribution.pdf(x), distribution.cdf(x), distribution.sf(x)
    figures = [Figure("density", density), *tail_figures(lower, upper, distribution.is_symmetric)]
    has_underflowed = min(lower, upper) == 0 and (x > 0 or distribution.is_symmetric)
    notes = ("an area shown as 0 is not 0, but below 1e-308.",) if has_underflowed else ()
    return Answer(f"At {x:.15g}, for {distribution.title}", figures, notes)


def tail_figures(lower: float, upper: float, is_symmetric: bool = True) -> list[Figure]:
    """Return both tails and, for a symmetric curve, twice the smaller."""
    both = [Figure("two_sided_p", 2 * min(lower, upper))] if is_symmetric else []
    return [Figure("lower_tail", lower), Figure("upper_tail", upper), *both]


def critical_value(distribution: Distribution, area: float, side: str) -> Answer:
    """Return what cuts off the area on the "lower" or "upper" side, or half of it on each."""
    if side != "two-sided":
        value = distribution.ppf(area) if side == "lower" else distribution.isf(area)
        figures = [critical_figure(value, area, side)]
    elif distribution.is_symmetric:
        figures = [critical_figure(distribution.isf(area / 2), area, side)]
    else:
        lower, upper = distribution.ppf(area / 2), distribution.isf(area / 2)
        figures = [
            critical_figure(lower, area / 2, "lower")._replace(name="lower_critical_value"),
            critical_figure(upper, area / 2, "upper")._replace(name="upper_critical_value"),
        ]
    has_overflowed = any(math.isinf(figure.value) for figure in figures)
    notes = ("a value shown as ∞ is finite, but beyond 1e308.",) if has_overflowed else ()
    return Answer(f"Critical value of {distribution.title}", figures, notes)


def critical_figure(value: float, area: float, side: str) -> Figure:
    """Return a critical value, with a remark on where its area lies."""
    where = {"lower": "below it", "upper": "above it", "two-sided": "beyond ± it"}[side]
    return Figure("critical_value", value, f"(area {significant(area, 10)} {where})")
