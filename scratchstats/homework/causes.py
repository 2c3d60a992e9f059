"""Find the mistakes that give a student's very number.

We make each mistake ourselves, and see what comes of it. The more mistakes we try, the likelier
that one fits by chance, and a false diagnosis is worse than none. So those at the step itself are
always reported, but those further up only if the values that they give are sparse near this one.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

import numpy as np

from scratchstats.display.numbers import fixed
from scratchstats.homework.batches import Batch, as_batch, evaluate, uses_matrices
from scratchstats.homework.book import SLOW, Book
from scratchstats.homework.candidates import Candidates, Mistakes
from scratchstats.homework.habits import Taken
from scratchstats.homework.misconceptions import MISCONCEPTIONS
from scratchstats.homework.question import Question
from scratchstats.homework.routes import Route
from scratchstats.homework.slips import slips
from scratchstats.homework.students import paths_to
from scratchstats.homework.written import Written

NEIGHBOURS = 400  # the values nearest to the student's, at the same number of digits
MOST_FILLED = 0.02


def causes(
    question: Question,
    book: Book,
    taken: Mapping[str, Taken],
    name: str,
    written: Written,
    look_far: bool,
) -> list[str]:
    """Return each mistake that reproduces a written value, the likeliest first."""
    found: list[str] = []
    as_written = {step: value.written for step, value in taken.items() if step != name}
    as_meant = {step: value.meant for step, value in taken.items() if step != name}
    for values in (as_written, as_meant):
        search = Search(question, book, values, name, from_a_table=values is as_written)
        found = found or search.run(written, look_far)
    return found


class Search(Mapping[str, Any]):
    """The student's working up to one step, into which mistakes can be put."""

    def __init__(
        self,
        question: Question,
        book: Book,
        values: dict[str, Batch],
        name: str,
        from_a_table: bool,
    ) -> None:
        self._book, self._name, self._from_a_table = book, name, from_a_table
        self._values = dict(values)
        self._paths = paths_to(name, book, values)
        self._close = paths_to(name, book, values, keep_close=True)
        self._make = Candidates(question, book, self.read)

    def run(self, written: Written, look_far: bool) -> list[str]:
        """Return the causes at the nearest level that has any."""
        near = [*self._named(), *self._at_the_step(written)]
        if found := _matching(near, written):
            return found
        if written.is_column or self._name in SLOW or not look_far:
            return []
        for further in (self._in_earlier_formulas, self._in_earlier_copying):
            near += (new := list(further()))
            if not _is_sparse(near, written):
                break
            if found := _matching(new, written):
                return found
        return []

    def in_cell(self, written: Written, row: int) -> list[str]:
        """Return the causes of one wrong cell in a column."""
        cell, found = written.cell(row), list[str]()
        for route in self._close.get(self._name, []) if "rank" not in self._name else ():
            plain = [*self._make.in_formula(route), *self._make.in_keying(route)]
            doubtful = list(self._make.in_keying(route, misread=True))
            for level in (plain, doubtful):
                level = [
                    m._replace(values=m.values[:, row : row + 1])
                    for m in level
                    if m.values.shape[1] > row
                ]
                if not found and (len(level) == len(plain) or _is_sparse(level, cell)):
                    found += _matching(level, cell)
        return found + _matching(_in_result(self.read(self._name)[0, row], cell), cell)

    def read(self, name: str) -> Batch:
        """Return a step as the student would have had it."""
        if name not in self._values:
            route = next(iter(self._close.get(name) or self._paths.get(name, [])), None)
            if route is None or uses_matrices(route.expression):
                self._values[name] = as_batch(self._book.exact(name).value)
            else:
                self._values[name] = evaluate(route.expression, self.read)
            if self._from_a_table and name in ("t_critical", "t_multiplier") and name != self._name:
                self._values[name] = self._values[name].round(3)
        return self._values[name]

    def __getitem__(self, name: str) -> Any:
        if name not in self._book:
            raise KeyError(name)
        (value,) = self.read(name)
        return value if len(value) > 1 else float(value[0])

    def __iter__(self) -> Iterator[str]:
        return iter([*self._paths, *(name for name in self._values if name not in self._paths)])

    def __len__(self) -> int:
        return len(list(iter(self)))

    def _named(self) -> Iterator[Mistakes]:
        for what, ways in MISCONCEPTIONS.items():
            for changes in ways:
                with suppress(KeyError):
                    changed = {name: as_batch(value) for name, value in changes(self).items()}
                    for values in self._carried(changed, self._paths):
                        yield Mistakes(values, lambda _, what=what: what)  # type: ignore[misc]

    def _at_the_step(self, written: Written) -> Iterator[Mistakes]:
        yield from self._make.in_place_of(self._name, is_result=True)
        if not written.is_column:
            yield from _in_result(self.read(self._name)[0, 0], written)
        for route in self._close.get(self._name, []):
            yield from self._make.in_formula(route)
            if not written.is_column and self._name not in SLOW:
                yield from self._make.in_adding(route)
                if not any(self._book.exact(need).rank for need in route.needs):
                    yield from self._make.in_keying(route)

    def _in_earlier_formulas(self) -> Iterator[Mistakes]:
        for name, routes in self._close.items():
            if name != self._name:
                made = [m for route in routes for m in self._make.in_formula(route)]
                counts = [n for r in routes for n in r.needs if self._book.term(n).quantity.whole]
                made += [
                    m
                    for r in routes
                    for m in self._make.in_keying(r._replace(needs=(*{*counts} & {*r.needs},)))
                ]
                yield from self._carried_on(name, made)

    def _in_earlier_copying(self) -> Iterator[Mistakes]:
        if self._book.term(self._name).kind == "p":  # too few digits to tell, and slow to try
            return
        used = {need for routes in self._close.values() for route in routes for need in route.needs}
        for name in sorted(used):
            made = list(self._make.in_copying(name)) if self._book.exact(name).rank < 2 else []
            for route in self._close.get(name, []):
                made += self._make.in_adding(route)
                if self._book.exact(name).rank and len(self.read(name)[0]) <= 15:
                    made += self._make.in_keying(route, misread=True)
            yield from self._carried_on(name, made)
        for route in self._close.get(self._name, []):
            yield from self._make.in_adding(route)

    def _carried_on(self, name: str, made: list[Mistakes]) -> Iterator[Mistakes]:
        """Yield what mistakes in an earlier step do to ours."""
        if made:
            starts = np.cumsum([0] + [len(mistakes.values) for mistakes in made])
            symbol = self._make.symbol(name)

            def describe(i: int) -> str:
                which = int(np.searchsorted(starts, i, side="right")) - 1
                what = made[which].describe(i - starts[which])
                return what if f" {symbol}" in what.partition(":")[0] else f"in {symbol}, {what}"

            for values in self._carried({name: np.vstack([m.values for m in made])}, self._close):
                yield Mistakes(values, describe)

    def _carried(self, changed: dict[str, Batch], paths: dict[str, list[Route]]) -> Iterator[Batch]:
        """Yield our step, by each of its routes that some changed values reach."""
        if self._name in changed:
            yield changed[self._name]
            return
        changed = dict(changed)
        for name, routes in paths.items():
            reached = [
                r for r in routes if changed.keys() & r.needs and not uses_matrices(r.expression)
            ]
            results = (
                evaluate(route.expression, lambda n: changed[n] if n in changed else self.read(n))
                for route in reached
            )
            if name == self._name:
                yield from results
            elif reached and name not in changed:
                changed[name] = next(results)


def _in_result(right: float, written: Written) -> Iterator[Mistakes]:
    """Yield the slips of the right answer, written to about as many decimals as the student's."""
    if not (np.isfinite(right) and written.unit):
        return
    decimals = max(0, round(-np.log10(written.unit)))
    exactly = [
        slip
        for places in range(max(decimals - 2, 0), decimals + 3)
        for slip in slips(fixed(right, places))
        if abs(slip[1] - written.floats) <= 1e-9 * abs(slip[1])
        and _is_whole_story(slip[0], places, decimals)
    ]
    scaled = [slip for slip in slips(repr(float(right))) if "digit" not in slip[0]]
    found = exactly + scaled
    if found:
        yield Mistakes(np.array([[value] for _, value in found]), lambda i: found[i][0])


def _is_whole_story(what: str, places: int, decimals: int) -> bool:
    return places == decimals and "digit" in what or places == decimals + 1 and "dropped" in what


def _matching(made: Iterable[Mistakes], written: Written) -> list[str]:
    found: dict[str, str] = {}
    for values, describe in made:
        if values.shape[1] == np.size(written.value):
            for i in np.flatnonzero(written.matches(values).all(axis=1)):
                what = describe(int(i))
                if what.partition(" in ")[0] not in found:  # a sign lost anywhere is one mistake
                    found.setdefault(what.partition(":")[0], what)
    return list(found.values())


def _is_sparse(made: list[Mistakes], written: Written) -> bool:
    """Say whether the mistakes leave nearly all of the neighbouring values unexplained."""
    values = np.concatenate([mistakes.values[:, 0] for mistakes in made] or [[]])
    steps = np.round((values - written.floats) / max(written.unit, 2 * written.reach))
    return len(np.unique(steps[abs(steps) <= NEIGHBOURS / 2])) < MOST_FILLED * NEIGHBOURS
