"""Sort a student's lines into those that can be checked, and those that must be taken as given."""

from collections.abc import Sequence

from scratchstats.homework import written
from scratchstats.homework.answers import meanings_in, one_value_each
from scratchstats.homework.columns import split_off_data
from scratchstats.homework.consistency import require_consistent
from scratchstats.homework.options import Line, option_of
from scratchstats.homework.question import Question, is_coding
from scratchstats.homework.terms import COLUMNS, SETTINGS, entries


def sorted_out(
    given: Sequence[Line], work: Sequence[Line]
) -> tuple[Question, list[tuple[Line, str]]]:
    """Return the question, and each line of working with the name it is trusted under, or ""."""
    given, work = _with_the_question_apart(list(given), list(work))
    question = Question(given, work)
    question.book = require_consistent(question)
    work, trusted = list(one_value_each(question, work)), dict[int, str]()

    def trusting(places: Sequence[int]) -> Question:
        return Question([*given, *(work[place] for place in places)], work)

    for place, line in enumerate(work):
        if _must_be_trusted(question, line):
            before, question = question.stated, trusting([*trusted, place])
            trusted[place] = next(iter(question.stated.keys() - before.keys()), "")
    for place, name in reversed(list(trusted.items())):  # later lines may lead to an earlier one
        if not name.startswith(SETTINGS) and name in question.book.without(name):
            del trusted[place]
            question = trusting(list(trusted))
    names = dict(zip(reversed(trusted), reversed(question.stated)))
    return question, [(line, names.get(place, "")) for place, line in enumerate(work)]


def _with_the_question_apart(given: list[Line], work: list[Line]) -> tuple[list[Line], list[Line]]:
    """Move lines that can only be part of the question, such as its data, out of the working."""
    options = {option_of(line) for line in given}
    has_data = "data" in options or split_off_data(given)[0]
    moved = (
        [] if has_data else list(split_off_data([w for w in work if not option_of(w)])[0].values())
    )
    has_data = has_data or moved or "data" in map(option_of, work)
    for line in work:
        is_option = option_of(line) not in {None, *options}
        is_result = option_of(line) in ("xtx", "xty", "coef") and (has_data or "xtx" in options)
        is_size = line.key in ("k", "predictors") and not given and not has_data
        if is_option and not is_result or is_size or is_coding(line):
            moved.append(line)
    return given + moved, [line for line in work if not any(line is other for other in moved)]


def _must_be_trusted(question: Question, line: Line) -> bool:
    is_list = written.is_list(line.value)
    names = [
        name for name in question.vocabulary.meanings(line.label) if name in entries(question.model)
    ]
    names = [name for name in names if (name in COLUMNS) == is_list or name in ("x0", "y0")]
    if names and names[0].startswith(SETTINGS):
        is_settled = names[0] in ("level", "alpha") and question.stated.keys() & {"level", "alpha"}
        return names[0] not in question.stated and not is_settled
    return (
        bool(names)
        and not meanings_in(question, question.book, line)
        and not _is_a_cell(question, line)
    )


def _is_a_cell(question: Question, line: Line) -> bool:
    column = Line(line.key.rstrip("0123456789"), [0, 0])
    return line.key[-1:] in set("123456789") and bool(meanings_in(question, question.book, column))
