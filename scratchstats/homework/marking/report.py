"""The result of `check`: the first wrong step, and then a verdict on every value."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from scratchstats.display.blocks import Block, Cell, Equation, Grid, Heading, Paragraph, note_blocks
from scratchstats.display.displayable import Displayable
from scratchstats.display.maths import Digits
from scratchstats.display.numbers import significant
from scratchstats.display.phrases import brief, listed
from scratchstats.errors import StatsError, did_you_mean
from scratchstats.homework.marking.diagnosis import right_line
from scratchstats.homework.marking.verdicts import Finding, Marker
from scratchstats.homework.reading.spelling import key_of
from scratchstats.homework.solving.missing import what_is_missing, why_undefined
from scratchstats.homework.solving.setting_out import work_through
from scratchstats.tracing.equations import line
from scratchstats.tracing.working import trace

MOST_CELLS = 8
MOST_CAUSES = 3
SHORT_REMARK = 45  # a longer one goes under the table


class Report(Displayable):
    """report["slope"] is the finding on one value; `first_error` names the first that is wrong."""

    def __init__(self, marker: Marker, hint: bool, with_working: bool, is_work_apart: bool) -> None:
        self._marker, self._question, self._hint = marker, marker.question, hint
        self.findings = marker.findings
        self._wrong = [place for place, f in enumerate(self.findings) if f.verdict == "wrong"]
        self.first_error = self.findings[self._wrong[0]].name if self._wrong else None
        self.notes = (*self._question.notes, *self._question.reading_notes())
        self._say_what_is_unchecked(is_work_apart)
        self._lines = {place: right_line(marker, place) for place in self._wrong}
        self._working = None
        if with_working and not hint:
            with trace() as self._working:
                work_through(marker.book, [f.name for f in self.findings if f.exact is not None])
            self._working.style = self._working.style._replace(letters=self._question.letters)

    def __getitem__(self, name: str) -> Finding:
        """Return the finding for a quantity's name, or for a label as it was written."""
        meanings = self._question.vocabulary.meanings
        for is_it in (
            lambda f: f.name == name,
            lambda f: f.label == name,
            lambda f: f.name in meanings(name) or name in meanings(f.label),
        ):
            if found := next(filter(is_it, self.findings), None):
                return found
        hint = did_you_mean(name, [finding.name for finding in self.findings])
        raise StatsError(f"the working has no value for {name!r}.{hint}")

    def __iter__(self) -> Iterator[str]:
        return (finding.name for finding in self.findings)

    def blocks(self) -> list[Block]:
        page: list[Block] = [] if self._wrong else [Paragraph(self._all_clear())]
        for place in self._wrong[: 1 if self._hint else None]:
            page += self._wrong_step(place)
        page += [Heading("Every step"), *self._table()]
        if self._working:
            page += [Heading("The right working", level=1), *self._working.blocks()]
        return page + note_blocks(self.notes)

    def data(self) -> dict[str, Any]:
        told = (
            "label",
            "name",
            "verdict",
            "rows",
            *(() if self._hint else ("exact", "remark", "causes")),
        )
        findings = [
            {"written": f.written.text, **{part: getattr(f, part) for part in told}}
            for f in self.findings
        ]
        return {"first_error": self.first_error, "findings": findings}

    def steps_data(self) -> list[dict[str, Any]]:
        return self._working.steps_data() if self._working else []

    def _say_what_is_unchecked(self, is_work_apart: bool) -> None:
        """Say what each trusted value needs, unless it is plainly part of the question."""
        book, is_work = self._marker.book, is_work_apart
        for finding in self.findings:
            is_work |= finding.verdict != "given"
            if (
                finding.verdict == "given"
                and is_work
                and not finding.name.startswith(("x0", "y0", "level", "alpha", "null"))
            ):
                missing = what_is_missing(
                    self._question, book.without(finding.name), [finding.name]
                )
                finding.remark = f"not checked, since {missing}"

    def _all_clear(self) -> str:
        counts = Counter(finding.verdict for finding in self.findings)
        unchecked = [f.label for f in self.findings if f.verdict == "given" and f.remark]
        if counts.keys() == {"given"}:
            return "Nothing here could be checked: no value follows from the others."
        doubtful = [finding.label for finding in self.findings if finding.is_doubtful]
        buts = [f"{listed(unchecked)} could not be checked"] if unchecked else []
        buts += [f"look again at {listed(doubtful)}, and show more steps"] if doubtful else []
        buts += ["not every line could be read"] if self._question.has_unread_working else []
        if buts:
            return f"No step is {'surely ' * bool(doubtful)}wrong, but {'; '.join(buts)}."
        return "No step is wrong."

    def _wrong_step(self, place: int) -> Iterator[Block]:
        finding, step = self.findings[place], self._lines[place]
        term = self._marker.book.term(finding.name)
        which = "The first wrong step" if place == self._wrong[0] else "Also wrong"
        title = self._question.title(term)
        adds_to_it = term.kind and key_of(title) != key_of(finding.label)
        yield Heading(f"{which}: {finding.label}" + (f", {title}" if adds_to_it else ""))
        yield Paragraph(" ".join(self._what_is_wrong(finding)))
        if step and finding.exact is not None and step.rank < 2:
            sides = line(step, self._question.letters)
            sides = (
                sides._replace(substitution=None, fraction=None, result=None)
                if self._hint
                else sides
            )
            if len(sides.sides()) > 1:
                yield Paragraph(
                    "The formula is" if self._hint else "The right working is", leads_in=True
                )
                yield Equation(sides.sides())
        if not self._hint and finding.exact is not None:
            yield from self._causes(finding)

    def _what_is_wrong(self, finding: Finding) -> Iterator[str]:
        written, rows = finding.written, finding.rows
        if not written.is_column:
            yield f"You wrote {written.text}."
        elif self._hint or np.ndim(finding.exact) != 1:
            yield (
                f"Look again at {'rows' if rows[1:] else 'row'} {listed([*map(str, rows)])}."
                * bool(rows)
            )
        else:
            for row in rows[:MOST_CELLS]:
                right = brief(finding.meant[row - 1], 6)
                yield f"Row {row} is {written.cell(row - 1).text}, and should be {right}."
            yield f"{len(rows) - MOST_CELLS} more rows are wrong." * (len(rows) > MOST_CELLS)
        if finding.remark:
            yield finding.remark[0].upper() + finding.remark[1:] + "."
        if finding.exact is not None and not written.is_column and np.isnan(finding.exact):
            yield why_undefined(self._question, self._marker.book, finding.name) + "."
        elif self._hint:
            yield "Work this step again."

    def _causes(self, finding: Finding) -> Iterator[Block]:
        if not finding.causes:
            yield Paragraph("It is unexplained: no usual mistake gives just this.")
        for i, cause in enumerate(finding.causes[:MOST_CAUSES]):
            yield Paragraph(f"{'Or if' if i else 'You would get just this if'} {cause}.")

    def _table(self) -> Iterator[Block]:
        stated = [f for f in self.findings if f.verdict == "given" and not f.remark]
        if stated:
            values = [f.label + f" = {f.written.text}" * (not f.written.is_column) for f in stated]
            yield Paragraph(f"Taken as given: {listed(values, len(values))}.")
        shown = [f for f in self.findings if not any(f is other for other in stated)]
        remarks = ["" if f.verdict == "wrong" or self._hint else f.remark for f in shown]
        short = [remark if len(remark) <= SHORT_REMARK else "see below" for remark in remarks]
        columns: dict[str, Sequence[Cell]] = {
            "Step": [f.label for f in shown],
            "Verdict": [f.verdict for f in shown],
            "Why": short,
            "You wrote": [self._values(f)[0] for f in shown],
            "Exact": [] if self._hint else [self._values(f)[1] for f in shown],
        }
        columns = {heading: cells for heading, cells in columns.items() if any(cells)}
        if columns:
            yield Grid(list(columns), list(zip(*columns.values())), left=2 + any(short))
        for finding, remark in zip(shown, remarks):
            if len(remark) > SHORT_REMARK:
                yield Paragraph(f"{finding.label}: {remark}.")

    def _values(self, finding: Finding) -> list[Cell]:
        exact, written = finding.exact, finding.written
        filled = np.flatnonzero(~np.isnan(np.ravel(written.floats)))
        if written.is_column and len(filled) != 1:
            return [f"{len(filled)} values", ""]
        text = written.cell(int(filled[0])).text if written.is_column else written.text
        digits = max(6, sum(map(str.isdigit, text.lstrip("-−0."))) + 1)
        return [
            text,
            ""
            if exact is None
            else Digits(significant(np.ravel(exact)[filled[0]], min(digits, 15), 2)),
        ]
