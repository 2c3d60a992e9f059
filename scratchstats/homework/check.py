"""Check a student's working against a question."""

import os
from collections.abc import Mapping, Sequence
from typing import Any

from scratchstats.errors import StatsError
from scratchstats.homework.marking.answers import Answer, read_answer
from scratchstats.homework.marking.diagnosis import diagnose
from scratchstats.homework.marking.readings import marked
from scratchstats.homework.marking.report import Report
from scratchstats.homework.marking.trust import sorted_out
from scratchstats.homework.reading import workfile
from scratchstats.homework.reading.options import Line
from scratchstats.tracing import section
from scratchstats.tracing.steps import untraced


def check(
    given: Mapping[str, Any] | None = None,
    work: Mapping[str, Any] | str | os.PathLike[str] = "",
    *,
    hint: bool = False,
) -> Report:
    """Mark each value of `work`, which is a dict, or the text or Path of a work file.

    >>> sums = {"n": 10, "Σx": 65, "Σy": 730, "Σx²": 505, "Σxy": 5150}
    >>> report = check(sums, {"Sxx": "85", "Sxy": "405", "b": "4.76"})
    >>> report.first_error, report["slope"].verdict
    ('s_xx', 'carried')
    """
    if isinstance(work, os.PathLike):
        more, lines = workfile.read_file(work)
    else:
        more, lines = workfile.parse(work) if isinstance(work, str) else ([], _lines(work))
    return check_lines(_lines(given or {}) + more, lines, hint)


def check_lines(
    given: Sequence[Line], work: Sequence[Line], hint: bool, with_working: bool = False
) -> Report:
    """Mark the lines of working."""
    with untraced(), section():
        question, lines = sorted_out(given, work)
        book, answers = question.book, []
        for line, trusted in lines:
            if trusted:
                answers.append(Answer(line.label, [trusted], question.stated[trusted], True))
                continue
            answer, book = read_answer(question, book, line)
            said = [(other.name, other.value.text) for other in answers]
            answers += [answer] if answer and (answer.name, answer.value.text) not in said else []
        if not answers:
            raise StatsError("there is no working to check; add your own values, such as Sxx = 85")
        marker = marked(question, book, answers)
        for place in range(len(answers)):
            diagnose(marker, place)
        return Report(marker, hint, with_working, is_work_apart=bool(given))


def _lines(values: Mapping[str, Any]) -> list[Line]:
    if not hasattr(values, "items"):
        raise StatsError(f"a dict of names and values is needed, not {type(values).__name__}")
    return [Line(str(label), value) for label, value in values.items()]
