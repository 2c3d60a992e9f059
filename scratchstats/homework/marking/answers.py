"""Read a student's working: which quantity each line is about, and what was written for it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from scratchstats.data.numbers import split_list
from scratchstats.errors import StatsError
from scratchstats.homework.givens import models
from scratchstats.homework.givens.question import NEEDS_DATA, Question, unknown
from scratchstats.homework.marking import parts
from scratchstats.homework.reading import written
from scratchstats.homework.reading.equations import linear_terms
from scratchstats.homework.reading.meanings import BEFORE_A_ROW_NUMBER
from scratchstats.homework.reading.options import Line
from scratchstats.homework.reading.spelling import key_of
from scratchstats.homework.reading.written import Written
from scratchstats.homework.routing.book import SLOW, Book

EITHER_SIGN = ("t_critical", "z_critical", "r_critical", "rho_critical")
_NUMBERED = r"(.*?\D)(\d{1,4})"
_INTERVAL = r"(?:[\d.]+%)?(ci|pi|confidenceinterval|predictioninterval|interval)(?:for)?(.*)"


class Answer(NamedTuple):
    """One value in the working."""

    label: str
    names: list[str]  # what it could be, the most usual first
    value: Written
    is_trusted: bool = False  # is it taken as given, for want of anything to check it against?

    @property
    def name(self) -> str:
        return self.names[0]


def one_value_each(question: Question, lines: Sequence[Line]) -> Iterator[Line]:
    """Yield the lines, with a line's equation or an interval as one line for each number."""
    for line in lines:
        text = line.value if isinstance(line.value, str) else ""
        if interval := re.fullmatch(_INTERVAL, line.key):
            of = "pi" if interval[1][0] == "p" else interval[2] or "ci"
            for end, value in zip(("lower", "upper"), _ends(line)):
                yield Line(f"{end} {of}", value, line.place)
        elif (terms := linear_terms(text.rpartition("=")[2])) and (
            labels := _coefficients(question, line, terms)
        ):
            yield from (
                Line(label, value, line.place) for label, value in zip(labels, terms.values())
            )
        elif line.key in ("coef", "coefs", "coefficients", "se") and written.is_list(line.value):
            cells = written.column(line.value).text.split(", ")
            kind = "se " * (line.key == "se")
            yield from (Line(f"{kind}b{j}", cell, line.place) for j, cell in enumerate(cells))
        else:
            yield line


def read_answer(question: Question, book: Book, line: Line) -> tuple[Answer | None, Book]:
    """Return what a line says, and the book with any new step that it names."""
    names = meanings_in(question, book, line)
    if not names and (cell := _cell(question, book, line)):
        return cell, book
    for extended in (parts.with_prediction, parts.with_total, parts.with_part, _with_formal_checks):
        if not names:
            book = extended(question, book, line.label)
            names = meanings_in(question, book, line)
    if not names:
        if line.key in ("y", "yhat") and "x" in str(line.value):
            raise line.refusal("write the line as y = 4 + 2x, or as y − 10 = 2(x − 3)")
        if shapes := [n for n in question.vocabulary.meanings(line.label) if n in book]:
            size = np.size(book.exact(shapes[0]).value)
            raise line.refusal(f"this should be {'one number' if size == 1 else f'{size} numbers'}")
        if question.vocabulary.meanings(line.label):
            raise line.refusal(NEEDS_DATA)
        if line.place and " " in line.label and not written.is_list(line.value):  # a sentence
            question.pass_over(line)
            return None, book
        raise unknown(line, sorted(book.known))
    if names[0] in EITHER_SIGN and isinstance(line.value, str):
        signs = r"±|\+/-" + "|[-−]" * (question.model.alternative != "greater")
        line = line._replace(value=re.sub(rf"^\s*({signs})", "", line.value))
    return Answer(line.label, names, _value(line, book, names[0])), book


def meanings_in(question: Question, book: Book, line: Line) -> list[str]:
    """Return the quantities in the book that a line could be about, by its label and its shape."""
    names = dict.fromkeys([*question.vocabulary.meanings(line.label), line.label])
    is_list = written.is_list(line.value)
    return [name for name in names if name in book and _is_several(book, name) == is_list]


def _is_several(book: Book, name: str) -> bool:
    return name not in SLOW and np.size(book.exact(name).value) > 1


def _value(line: Line, book: Book, name: str) -> Written:
    try:
        if not _is_several(book, name):
            return written.number(line.value)
        exact = book.exact(name)
        value = written.column(_flattened(line.value) if exact.rank == 2 else line.value)
    except StatsError as error:
        raise line.refusal(error) from None
    if len(value.value) != exact.value.size:
        raise line.refusal(
            f"there are {len(value.value)} values, where {exact.value.size} are needed"
        )
    return value


def _flattened(matrix: object) -> object:
    if isinstance(matrix, str):
        return "; ".join(
            cell for row in re.findall(r"[^][();]*\d[^][();]*", matrix) for cell in split_list(row)
        )
    return np.array(matrix, dtype=object).ravel()


def columns_with_a_cell(question: Question, book: Book, line: Line) -> list[str]:
    """Return the columns of which a label such as e3 could name one row."""
    if not (numbered := re.fullmatch(_NUMBERED, line.key)):
        return []
    letter = BEFORE_A_ROW_NUMBER.get(line.label[0], "") if len(numbered[1]) == 1 else ""
    return [letter] * (letter in book) + meanings_in(question, book, Line(numbered[1], [0, 0]))


def _cell(question: Question, book: Book, line: Line) -> Answer | None:
    """Read a line about one row of a column, such as e3 or leverage[4]."""
    numbered = re.fullmatch(_NUMBERED, line.key)
    names = columns_with_a_cell(question, book, line)
    if not numbered or not names or written.is_list(line.value):
        return None
    row, n = int(numbered[2]) - 1, len(book.exact(names[0]).value)
    if row >= n and numbered[1] == "h" and numbered[2] == numbered[2][: len(numbered[2]) // 2] * 2:
        row = int(numbered[2][: len(numbered[2]) // 2]) - 1  # h₇₇, on the hat matrix's diagonal
    if row not in range(n):
        raise line.refusal(f"the rows are numbered from 1 to {n}")
    cells = ["NA"] * n
    cells[row] = _value(line, book, "n").text
    return Answer(
        line.label,
        [name for name in names if len(book.exact(name).value) == n],
        written.column(cells),
    )


def _with_formal_checks(question: Question, book: Book, label: str) -> Book:
    return models.with_formal_checks(question, book) if question.data else book


def _ends(line: Line) -> list[object]:
    if not isinstance(line.value, str):
        ends = list(line.value) if written.is_list(line.value) else []
    else:
        text = line.value.rpartition("=")[2].strip().strip("()[]")
        ends = list(
            re.split(r"\s+to\s+|\s*;\s*|,\s+" if re.search(r"to|;|, ", text) else ",", text)
        )
    if len(ends) != 2:
        raise line.refusal("write an interval by its two ends, as in (0.40, 1.71)")
    return ends


def _coefficients(question: Question, line: Line, terms: dict[str, str]) -> list[str]:
    """Return the coefficients that an equation states, or none if it is no fitted equation."""
    keys = [key_of(variable) for variable in terms]
    if keys == [""]:
        return []
    if question.model.coefficients:
        known = {"": "b0"} | {
            f"x{j}": f"b{j}" for j in range(1, len(question.model.coefficients) + 1)
        }
        known |= {key_of(name): f"coef[{name}]" for name in question.model.coefficients}
    else:
        x, y = (
            {key_of(n.get(letter, letter)) for n in (question.letters, question.labels)}
            for letter in "xy"
        )
        is_of_x = line.key.removesuffix("hat") in x
        known = dict.fromkeys(y if is_of_x else x, "slope_of_x" if is_of_x else "slope")
        known[""] = "intercept_of_x" if is_of_x else "intercept"
    return [known[key] for key in keys] if all(key in known for key in keys) else []
