"""Sort a student's lines into those that can be checked, and those that must be taken as given."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from scratchstats.errors import StatsError
from scratchstats.homework.givens.consistency import require_consistent
from scratchstats.homework.givens.question import Question
from scratchstats.homework.marking.answers import columns_with_a_cell, meanings_in, one_value_each
from scratchstats.homework.reading import written
from scratchstats.homework.reading.columns import split_off_data
from scratchstats.homework.reading.letters import is_coding
from scratchstats.homework.reading.options import Line, counts_parameters, option_of
from scratchstats.homework.routing.terms import COLUMNS, SETTINGS, can_be_given

Sorted = list[tuple[Line, str]]  # each line, with the name that it is trusted under, or ""


def sorted_out(given: Sequence[Line], work: Sequence[Line]) -> tuple[Question, Sorted]:
    """Return the question, enlarged by each line of working that does not follow from it."""
    given, work = _with_the_question_apart(list(given), list(work))
    question = Question(given, work)
    if origins := list(_assumed_means(question, work)):
        given += origins
        question = Question(given, work)
    question.book = require_consistent(question)
    is_bare = not (question.stated.keys() - {"k", "df_regression"} or question.data)
    work, trusted = list(one_value_each(question, work)), list[Line]()
    for line in work:
        if _must_be_trusted(question, line, only_forward=is_bare):
            trusted.append(line)
            question = Question([*given, *trusted], work)
            if question.name_of[line.label] not in question.book:
                raise line.refusal("this follows from none of the sums that the question gives")
    for only_forward in (True, False):  # the later lines may lead to an earlier one
        for line in reversed(trusted.copy()):
            others = question.book.without(name := question.name_of[line.label])
            if name in (others.forward if only_forward else others) and not name.startswith(
                SETTINGS
            ):
                trusted = [other for other in trusted if other is not line]
                question = Question([*given, *trusted], work)
    question.notes += [f"{o.label[-1]} is taken to be measured from {o.value}." for o in origins]
    names = {id(line): question.name_of[line.label] for line in trusted}
    return question, [(line, names.get(id(line), "")) for line in work]


def _with_the_question_apart(given: list[Line], work: list[Line]) -> tuple[list[Line], list[Line]]:
    """Move lines that can only be part of the question, such as its data, out of the working."""
    options = {option_of(line) for line in given}
    has_data = "data" in map(option_of, given + work) or bool(_data_in(given))
    moved = [] if has_data else _data_in(work)
    can_work_out = has_data or bool(moved) or "xtx" in options
    keys = {line.key for line in work}
    for line in work:
        option = option_of(line)
        is_result = option in ("xtx", "xty", "coef") and can_work_out
        is_size = _sizes_the_model(line, keys) and not given and not can_work_out
        is_observed = line.key == "y0" and "yhat" in keys
        is_setting = option and not is_result
        if is_setting or is_size or is_observed or is_coding(line) or line.value is None:
            moved.append(line)
    rest = [line for line in work if not any(line is other for other in moved)]
    return given + [
        line for line in moved if not option_of(line) or option_of(line) not in options
    ], rest


def _sizes_the_model(line: Line, keys: set[str]) -> bool:
    """Say whether a line tells how many predictors there are, when nothing else does."""
    is_df = line.key in ("dfregression", "dfreg", "dfmodel")
    is_told = keys & {"k", "predictors", "sumx", "sxx", "r"}
    return line.key in ("k", "predictors") or counts_parameters(line) or is_df and not is_told


def _assumed_means(question: Question, work: list[Line]) -> Iterator[Line]:
    """Yield each origin that a total of dx or dy gives away: from the true mean, it would be 0."""
    book = question.book
    for letter in "xy" if question.data and "origin_x" not in book and "x" in book else ():
        totals = [line for line in work if line.key == f"sumd{letter}"]
        with suppress(StatsError):
            if totals and (total := written.number(totals[0].value).floats):
                origin = (book.value(f"sum_{letter}") - total) / book.value("n")
                if abs(origin - round(origin)) < 1e-9:
                    yield Line(f"origin_{letter}", round(origin))


def _data_in(lines: list[Line]) -> list[Line]:
    return list(split_off_data([line for line in lines if not option_of(line)])[0].values())


def _must_be_trusted(question: Question, line: Line, only_forward: bool) -> bool:
    """Say whether a line names a quantity that nothing so far leads to."""
    is_list = written.is_list(line.value)
    names = [n for n in question.vocabulary.meanings(line.label) if can_be_given(n, question.model)]
    names = [name for name in names if (name in COLUMNS) == is_list or name in ("x0", "y0")]
    known = meanings_in(question, question.book, line)
    if not names or line.label in question.name_of or _is_a_cell(question, line):
        return False
    if names[0] in ("level", "alpha"):  # these have a default, which the working may overrule
        return not question.stated.keys() & {"level", "alpha"}
    is_forward = question.book.forward.intersection(known) or question.book.given.keys() & known
    return not known or only_forward and not is_forward and not question.stated.keys() & names


def _is_a_cell(question: Question, line: Line) -> bool:
    return not line.key.endswith("0") and bool(columns_with_a_cell(question, question.book, line))
