"""Read a question and its working from plain text: `Sxx = 85` lines, tables, and headings."""

import os
import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from scratchstats.data.reading import read_text
from scratchstats.data.splitting import lines_of
from scratchstats.errors import StatsError
from scratchstats.homework.reading.anova_tables import Placed, without_anova_tables
from scratchstats.homework.reading.options import Line, option_of
from scratchstats.homework.reading.statements import statements_in, undecorated
from scratchstats.homework.reading.tables import lines_in_table

MOST_CHARACTERS = 200_000
LONGEST_LINE = 20_000

Parts = tuple[list[Line], list[Line]]  # what is given, and the working

_GIVEN = r"\W*(?:the )?(?:givens?|question|data|problem)\W*"
_WORKING = r"\W*(?:my |the )?(?:work(?:ing)?s?|answers?|solution|calculations?|results?)\W*"


def lines_in_arguments(arguments: Sequence[str], encoding: str) -> Parts:
    """Read a command's arguments. Each is NAME=VALUE, however the shell split that, or a file."""
    joined = re.sub(r"\0?=\0|\0=", "=", "\0".join(arguments)).replace(",\0", ", ")
    given, work = list[Line](), list[Line]()
    for word in joined.split("\0"):
        if "=" in word and not os.path.isfile(word):
            work += _lines([("", word)])
        else:
            more_given, more_work = read_file(word, encoding)
            given, work = given + more_given, work + more_work
    return given, _with_equations_named(work)


def read_file(path: str | os.PathLike[str], encoding: str = "utf-8") -> Parts:
    """Read a work file. A data file that it names is looked for beside it."""

    def located(line: Line) -> Line:
        beside = os.path.join(os.path.dirname(path), str(line.value))
        is_data_file = option_of(line) == "data" and os.path.isfile(beside)
        return line._replace(value=beside) if is_data_file else line

    given, work = parse(read_text(path, encoding))
    return list(map(located, given)), list(map(located, work))


def parse(text: str) -> Parts:
    r"""Return the lines that belong to the question, and the working.

    With no heading such as "Working", all is working, and `check` sorts it out.

    >>> parse("n = 10, r = 0.5\nWorking\nt: 1.63")[1]
    [Line(label='t', value='1.63', place='line 3, ')]
    """
    if len(text) > MOST_CHARACTERS:
        raise StatsError(f"a work file may have {MOST_CHARACTERS:,} characters")
    given, work = list[Placed](), list[Placed]()
    current, has_working = given, False
    for number, line in enumerate(lines_of(text), 1):
        if len(line) > LONGEST_LINE:
            raise StatsError(f"line {number} is over the limit of {LONGEST_LINE:,} characters")
        if len(line) < 100 and re.fullmatch(_WORKING, line, re.IGNORECASE):
            current, has_working = work, True
        elif len(line) < 100 and re.fullmatch(_GIVEN, line, re.IGNORECASE):
            current = given
        elif undecorated(line) and not line.lower().startswith("sep="):
            current.append((f"line {number}, ", line))
    first, second = _with_equations_named(_lines(given)), _lines(work)
    return (first, second) if has_working else ([], first)


def _lines(texts: list[Placed]) -> list[Line]:
    lines: list[Line] = []
    stated = [(place, text, statements_in(undecorated(text))) for place, text in texts]
    for is_table, run in groupby(stated, key=lambda line: line[2] is None):
        if is_table:
            cells, rest = without_anova_tables([(place, text) for place, text, _ in run])
            lines += [*lines_in_table(rest), *cells] if rest else cells
            continue
        for place, text, statements in run:
            if text.lstrip()[:1] not in "=≈":
                lines += _filled_in(place, statements or [])
            elif lines and text.strip("=≈ -"):  # the line above goes on
                lines[-1] = lines[-1]._replace(value=undecorated(text))
    return lines


def _filled_in(place: str, statements: list[tuple[str, str]]) -> Iterator[Line]:
    """Yield the statements, except for blanks that the student has yet to fill in."""
    return (Line(label, value, place) for label, value in statements if value.strip("?_. "))


def _with_equations_named(lines: list[Line]) -> list[Line]:
    """Call the equations that have no labels line1 and line2."""
    numbers = iter(range(1, len(lines) + 1))
    return [line if line.label else line._replace(label=f"line{next(numbers)}") for line in lines]
