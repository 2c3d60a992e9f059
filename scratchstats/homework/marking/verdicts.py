"""Give each of a student's values the first verdict that fits it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from scratchstats.display.phrases import listed
from scratchstats.homework.givens.impossible import impossibilities, what_is_impossible
from scratchstats.homework.givens.question import Question
from scratchstats.homework.marking import remarks
from scratchstats.homework.marking.answers import Answer
from scratchstats.homework.mistakes.causes import Search, causes
from scratchstats.homework.reading.written import Written
from scratchstats.homework.rounding.batches import as_batch
from scratchstats.homework.rounding.explaining import Explanation, Reworking
from scratchstats.homework.rounding.habits import Taken
from scratchstats.homework.routing import conventions
from scratchstats.homework.routing.book import Book

FAULTY = ("wrong", "carried")
NEAR = 0.02  # a share of the exact value
NO_COINCIDENCE = 50  # units of the last digit written, between a value and the exact one
SAME = [("ss_total", "s_yy"), ("ss_regression", "msr")]  # the second pair only for a line


@dataclass
class Finding:
    """What `check` makes of one value."""

    label: str  # as the student wrote it
    name: str
    written: Written
    verdict: str
    exact: Any  # None if the value had to be taken as given
    remark: str = ""
    causes: list[str] = field(default_factory=list)
    rows: list[int] = field(default_factory=list)  # the wrong cells of a column, counted from 1
    is_doubtful: bool = False  # is it far out, and only just within the reach of rounding?
    blame: float = field(default=np.inf, repr=False)  # the place of the error that it carries
    meant: Any = field(default=None, repr=False)  # its exact value, under the student's convention


class Marker:
    """Marks values one after another, each in the light of those before it."""

    def __init__(self, question: Question, book: Book, answers: list[Answer]) -> None:
        self.question, self.book, self.findings = question, book, list[Finding]()
        self._written = {answer.name: answer.value for answer in answers}
        self._impossible = self._impossible_together(answers)
        for answer in answers:
            self.findings.append(self._mark(answer))

    def taken(self, book: Book, before: int | None = None) -> dict[str, Taken]:
        """Return the earlier values that the student could have used, under a book's convention."""
        taken = {}
        for f in self.findings[:before]:
            if f.name not in book or book.exact(f.name).rank == 2:
                continue
            exact, written = as_batch(book.exact(f.name).value), as_batch(f.written.value)
            is_partial = np.isnan(written).any()
            needs_rounding = (as_batch(f.written.unit) < 1) | (exact % 1 != 0)
            doubt = as_batch(f.written.unit) / 2 * needs_rounding * (f.verdict != "correct")
            if f.verdict in FAULTY:
                written = np.where(np.isnan(written), exact, written)
                taken[f.name] = Taken(written, written, doubt, f.blame)
            elif not is_partial and np.allclose(f.meant, exact, rtol=1e-9, atol=0):
                taken[f.name] = Taken(
                    written,
                    exact,
                    doubt * (f.verdict != "convention" or not f.written.matches(exact).all()),
                )
        is_line = not self.question.model.coefficients
        for first, second in SAME[: 2 if is_line else self.question.model.has_intercept]:
            if value := taken.get(first) or taken.get(second):
                taken = {first: value, second: value} | taken
        return taken

    def books_for(self, name: str) -> Iterator[tuple[str, Book]]:
        """Yield each convention that bears on a quantity, with its book."""
        in_use = {f.remark for f in self.findings if f.verdict == "convention"}
        behind = Reworking(name, self.book, {}).paths.keys()
        for convention, book, redefined in self._conventions:
            if redefined & behind and name in book:
                is_same = np.allclose(book.value(name), self.book.value(name), rtol=1e-9, atol=0)
                if not is_same or any(convention in remark for remark in in_use):
                    yield convention, book

    @cached_property
    def _conventions(self) -> list[tuple[str, Book, set[str]]]:
        return list(conventions.others(self.book, self.question.model))

    def _mark(self, answer: Answer) -> Finding:
        name, value = answer.name, answer.value
        exact = self.book.value(name)
        finding = Finding(answer.label, name, value, "correct", exact, meant=np.ravel(exact))
        earlier = {
            other: v
            for other, v in self._written.items()
            if other in {f.name for f in self.findings}
        }
        why = what_is_impossible(
            self.book,
            name,
            value,
            self.question.stated | earlier if not answer.is_trusted else earlier,
        )
        if answer.is_trusted:
            finding.verdict, finding.exact = "given", None
        elif not is_right(self.book, name, value):
            self._explain(finding)
        if name in self._impossible or why and answer.is_trusted:
            finding.verdict, finding.exact = "wrong", None
            finding.remark = f"this is impossible: {self._impossible.get(name) or why}"
        elif why and finding.verdict != "correct":
            finding.remark = "; ".join(
                filter(None, [finding.remark, f"it is impossible, since {why}"])
            )
        if finding.verdict == "wrong":
            finding.blame = len(self.findings)
        return finding

    def _explain(self, finding: Finding) -> None:
        """Settle the verdict of a value that is not the exact one."""
        name, value = finding.name, finding.written
        finding.verdict = "wrong"
        for first in self.findings:  # the same value again, as in the line's equation
            if (
                first.name == name
                and first.verdict in FAULTY
                and not value.is_column
                and value.matches(first.written.floats)
            ):
                return self._carried(finding, first.blame)
        if name in self.book.given or self.book.exact(name).rank == 2:
            return None
        ways = self._ways(name, value, self.book)
        others = [
            (convention, book, self._ways(name, value, book))
            for convention, book in self.books_for(name)
        ]
        blames = [way.blame for way in ways + [w for *_, more in others for w in more]]
        if min(blames, default=np.inf) < np.inf:
            return self._carried(finding, min(blames))
        exactly = [
            (convention, book) for convention, book, _ in others if is_right(book, name, value)
        ]
        roughly = [(convention, book) for convention, book, more in others if more]
        own_rounding = remarks.own_rounding(finding.exact, value)
        if exactly or roughly and not (ways or own_rounding):
            convention, book = (exactly or roughly)[0]
            finding.verdict, finding.meant = "convention", np.ravel(book.value(name))
            finding.remark = f"right{'' if exactly else ', within rounding,'} if {convention}"
        elif own_rounding and not (ways and remarks.is_as_written(ways[0].rounding)):
            finding.verdict, finding.remark = "rounded", own_rounding
        elif ways and (ways[0].is_replayed or not self._is_likelier_a_mistake(finding)):
            finding.verdict = "rounded"
            finding.remark = remarks.rounding(self.question, self.book, ways[0].rounding)
        elif not ways and self._is_rounded_on_a_detour(finding):
            finding.verdict, finding.remark = "rounded", remarks.WITHIN_ROUNDING
        return None

    def _is_rounded_on_a_detour(self, finding: Finding) -> bool:
        """Say whether a near value fits a longer route, through steps that were not written."""
        name, value, taken = finding.name, finding.written, self.taken(self.book)
        gap = abs(value.floats - finding.exact)
        if value.is_column or not gap < NEAR * abs(finding.exact):
            return False
        ranges = Reworking(name, self.book, taken).ranges(by_detours=True)
        if not any(value.overlaps(low, high).all() for low, high, _ in ranges):
            return False
        is_slight = gap < NO_COINCIDENCE * value.unit
        return bool(is_slight or not causes(self.question, self.book, taken, name, value, False))

    def _is_likelier_a_mistake(self, finding: Finding) -> bool:
        """Say whether a usual mistake hits a value that rounding could reach, but was not seen to.

        Steps that are left out can magnify rounding enough to cover a real error.
        """
        name, value = finding.name, finding.written
        if value.is_column or abs(value.floats - finding.exact) < NO_COINCIDENCE * value.unit:
            return False
        earlier = {step: taken.meant for step, taken in self.taken(self.book).items()}
        earlier.pop(name, None)
        return bool(Search(self.question, self.book, earlier, name).surely(value))

    def _ways(self, name: str, value: Written, book: Book) -> list[Explanation]:
        return Reworking(name, book, self.taken(book)).explanations(value)

    def _carried(self, finding: Finding, blame: float) -> None:
        finding.verdict, finding.blame = "carried", blame
        finding.remark = f"follows from your {self.findings[int(blame)].label}"

    def _impossible_together(self, answers: list[Answer]) -> dict[str, str]:
        """Return the lines to flag when values taken on trust cannot all be true."""
        trusted = [answer.name for answer in answers if answer.is_trusted]
        flagged: dict[str, str] = {}
        alone = [n for n in trusted if what_is_impossible(self.book, n, self._written[n], {})]
        for name, why, givens in impossibilities(self.book) if trusted else ():
            suspects = [other for other in trusted if other in givens]
            symbols = listed([self.question.symbol(self.book.term(other)) for other in suspects])
            if not suspects or set(alone) & set(suspects):
                continue
            if name in self._written:
                flagged.setdefault(name, f"{why}, so look again at {symbols}")
            else:
                result = remarks.stated(self.question, self.book, name)
                flagged.setdefault(suspects[-1], f"{symbols} would make {result}, but {why}")
        return flagged


def is_right(book: Book, name: str, value: Written) -> bool:
    """Say whether a value is the exact one, by any route, at the digits written."""
    if value.matches(np.ravel(book.value(name))).all():
        return True
    routes = [] if value.is_column else [r for r in book.ways.get(name, []) if not r.is_backward]
    return any(value.matches(float(book.worked(route))) for route in routes)
