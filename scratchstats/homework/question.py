"""Read what a question gives, and open the book on it."""

import re
from collections.abc import Sequence

import numpy as np

from scratchstats.correlation.ranks import ranks
from scratchstats.correlation.spearman_p import has_ties
from scratchstats.data.numbers import quoted
from scratchstats.display.phrases import listed
from scratchstats.display.text import one_line
from scratchstats.errors import StatsError, did_you_mean
from scratchstats.homework import conventions, equations, sources, written
from scratchstats.homework import options as o
from scratchstats.homework.book import Book
from scratchstats.homework.columns import data_of, split_off_data
from scratchstats.homework.editing import edited
from scratchstats.homework.letters import letters_in, named_in
from scratchstats.homework.options import Line
from scratchstats.homework.routes import all_routes
from scratchstats.homework.spelling import Vocabulary, vocabulary_for
from scratchstats.homework.terms import COLUMNS, INTERCEPT, Model, entries, given_step
from scratchstats.homework.written import Written
from scratchstats.tracing.glossary import Term
from scratchstats.tracing.notation import USUAL_LETTERS, formula
from scratchstats.tracing.records import Record

MOST_LINES = 200
MOST_COEFFICIENTS = 20
LISTS = COLUMNS | {"x0", "y0"}


class Question:
    """The givens as they were stated, and all that is needed to work from them."""

    def __init__(self, lines: Sequence[Line], work: Sequence[Line] = ()) -> None:
        if len(lines) + len(work) > MOST_LINES:
            raise StatsError(f"a question and its working may have {MOST_LINES} lines in all")
        self.notes: list[str] = []
        self.readings: dict[str, str] = {}  # what each symbol with two meanings was taken for
        self.stated: dict[str, Written] = {}
        self.options, lines = o.set_apart(lines)
        lists, lines = split_off_data(lines)
        self.data = data_of(lists, self.options)
        self.notes += self.data.notes if self.data else ()
        self.method = o.choice(self.options.get("method"), o.METHODS, "")
        lines = self._find_letters(lines, work)
        side = o.choice(self.options.get("alternative"), o.ALTERNATIVES, "two-sided")
        self.model = Model(self._coefficients(lines, work), side)
        self._read(lines)
        if not self.model.coefficients and not self.data and (k := self._implied_k()) > 2:
            self.model = self.model._replace(coefficients=_numbered(k))
            self._read(lines)
        self.book = self.open(self.stated)

    def symbol(self, step: Record | Term) -> str:
        """Write a quantity's symbol in the question's letters."""
        record = step if isinstance(step, Record) else Record(step, None, 0)
        return one_line(formula(record, self.letters))

    def title(self, term: Term) -> str:
        """Say what a quantity is, with the question's own names for x and y."""
        names = {**self.letters, **self.labels}
        title = re.sub(r"(the coefficient of )?\(Intercept\)", "the intercept", term.title)
        return re.sub(r"\b[xy]\b", lambda letter: names[letter[0]], title)

    def reading_notes(self) -> list[str]:
        """Say what was meant by each symbol that courses use in two ways."""
        taken = [f"{label} as {title}" for label, title in self.readings.items()]
        return [f"symbols with two meanings are read thus: {listed(taken, 20)}."] * bool(taken)

    def open(self, stated: dict[str, Written]) -> Book:
        """Return the book for the question's data and options, with these values given."""
        terms = entries(self.model)
        given = {name: given_step(terms[name].term, w.value) for name, w in stated.items()}
        book = sources.starting_book(self, given)
        tied = has_ties(*map(_ranks, _pair(book.given))) if _pair(book.given) else False
        routes = all_routes(self.model._replace(has_ties=tied))
        book = sources.with_defaults(self, Book(book.given, [*book.routes, *routes]))
        if not self.data and self.options.keys() & {"drop", "add"}:
            book = edited(book, self.options)
        book = conventions.as_asked(book, self)
        self.vocabulary.learn(route.record for route in book.routes)
        return book

    def _find_letters(self, lines: list[Line], work: Sequence[Line]) -> list[Line]:
        """Set the letters and the labels, and return the lines with any coding spelled out."""
        self.labels: dict[str, str] = {}
        labels = [line.label for line in lines or work]
        x, y = letters_in(labels)
        if self.data and self.data.design.is_straight_line:
            self.labels = {"x": self.data.design.names[1], "y": self.data.design.response}
            x, y = (name if len(name) == 1 else letter for letter, name in self.labels.items())
            y = "Y" if self.data.is_exponential else y
        elif "formula" in self.options and not self.data:
            if not (named := named_in(str(self.options["formula"].value))):
                raise self.options["formula"].refusal("with no data, write it as: y on x")
            x, y = named
        elif (x, y) != ("x", "y") and y != "y" and x != "x":
            self.notes.append(f"the line is that of {y} on {x}; for the other, add line={x}~{y}.")
        self.letters = {**USUAL_LETTERS, "x": x, "y": y}
        codes = list(filter(is_coding, lines))
        codes.sort(key=lambda line: line.key in ("v", "y", y))
        for line, (plain, coded) in zip(codes, ("xu", "yv")):
            letter, origin, unit = _coding(line) or ("", "", "")
            self.letters |= {plain: letter, coded: line.key}
            lines = [other for other in lines if other is not line]
            lines += [Line(f"origin_{plain}", origin), Line(f"unit_{plain}", unit)]
        return lines

    def _coefficients(self, lines: list[Line], work: Sequence[Line]) -> tuple[str, ...]:
        if self.data:
            return () if self.data.design.is_straight_line else self.data.design.names
        numbered = r"(?:se?|t|p)?b([1-9]\d?)|(?:sum|mean|s)x([12])[xy]\d?|sumx(1).*|s([12])[12y]"
        found = [re.fullmatch(numbered, line.key) for line in lines or work]
        last = max(
            (2 if m.lastindex > 1 else int(m[1]) for m in found if m and m.lastindex), default=1
        )
        k = max(last + 1, sources.coefficients_in(self.options))
        return _numbered(k) if k > 2 or "xtx" in self.options else ()

    def _implied_k(self) -> int:
        """Return the number of coefficients that part of an ANOVA table implies."""
        if not self.stated.keys() & {"k", "df_regression", "df", "msr", "mse"}:
            return 2
        terms = entries(self.model)
        given = {name: given_step(terms[name].term, w.value) for name, w in self.stated.items()}
        book = Book(given, all_routes(Model((INTERCEPT,))))
        return round(k) if "k" in book and np.isfinite(k := book.value("k")) else 2

    def _read(self, lines: list[Line]) -> None:
        self.vocabulary: Vocabulary = vocabulary_for(self.model, self.letters, self.labels)
        self.stated, self.readings = {}, {}
        for line in sources.spelled_out(self, lines):
            name = self._meaning(line)
            if name in self.stated:
                raise line.refusal(f"{self.title(entries(self.model)[name].term)} is given twice")
            self.stated[name] = read(line, name, whole_row=bool(self.model.coefficients))
        sources.read_as_coded(self)

    def _meaning(self, line: Line) -> str:
        terms = entries(self.model)
        names = [name for name in self.vocabulary.meanings(line.label) if name in terms]
        names = [name for name in names if not name.startswith("curve")]
        is_list = written.is_list(line.value)
        names = [n for n in names if (n in LISTS if is_list else n not in COLUMNS)] or names
        names.sort(key=lambda name: name in self.stated)
        if not names:
            raise unknown(line, list(terms))
        if self.vocabulary.has_two_meanings(line.label):
            self.readings[line.label] = self.title(terms[names[0]].term)
        return names[0]


def read(line: Line, name: str, whole_row: bool = False) -> Written:
    """Read a line's value as a number or as a column, whichever the quantity is."""
    try:
        if name in COLUMNS or name in LISTS and (written.is_list(line.value) or whole_row):
            cells = written.column(line.value)
            is_single = len(cells.value) == 1 and name not in COLUMNS and not whole_row
            return cells.cell(0) if is_single else cells
        if name in LISTS and re.fullmatch(r"\s*\d+,\d+\s*", str(line.value)):
            raise StatsError(f"{quoted(line.value)} could be one number or two; use . or ;")
        value = written.number(line.value)
    except StatsError as error:
        raise line.refusal(error) from None
    if name in ("level", "alpha") and 1 <= value.value < 100:  # a percentage with no % sign
        return value._replace(value=value.value / 100, unit=value.unit / 100)
    return value


def unknown(line: Line, names: list[str]) -> StatsError:
    """Return the refusal of a label that means nothing here."""
    hint = did_you_mean(line.label[:40], names) or " Write names such as n, sum_x, Sxy, r or slope."
    return line.refusal(f"no quantity has this name.{hint}")


def is_coding(line: Line) -> bool:
    """Say whether a line is a coding, such as u = (x − 190)/10."""
    return len(line.key) == 1 and bool(_coding(line))


def _coding(line: Line) -> tuple[str, str, str] | None:
    return equations.coding(line.value) if isinstance(line.value, str) else None


def _numbered(k: int) -> tuple[str, ...]:
    if k > MOST_COEFFICIENTS:
        raise StatsError(f"solve and check take at most {MOST_COEFFICIENTS} coefficients")
    return (INTERCEPT, *(f"x{j}" for j in range(1, k)))


def _pair(given: dict[str, Record]) -> list[Record]:
    """Return two columns whose ties are those of the ranks, or none."""
    pair = [given.get(f"rank_{x}") or given.get(x) or given.get(f"raw_{x}") for x in "xy"]
    return [column for column in pair if column] if all(pair) else []


def _ranks(column: Record) -> np.ndarray:
    return ranks(np.array(column.value, dtype=float))
