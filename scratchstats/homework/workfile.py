"""Read a question and its working from plain text: `Sxx = 85` lines, tables, and headings."""

import os
import re
from collections.abc import Iterator, Sequence

from scratchstats.data import splitting
from scratchstats.data.numbers import quoted
from scratchstats.data.reading import read_text
from scratchstats.errors import StatsError
from scratchstats.homework.equations import linear_terms
from scratchstats.homework.options import Line
from scratchstats.homework.tables import lines_in_table

MOST_CHARACTERS = 200_000
MOST_LABEL = 100

Parts = tuple[list[Line], list[Line]]  # what is given, and the working

_GIVEN = r"(?:the )?(?:givens?|question|data|problem)"
_WORKING = r"(?:my |the )?(?:work(?:ing)?s?|answers?|solution|calculations?|results?|steps)"
_BULLET = r"^(?:[-*•>]|\(?(?:\d{1,2}|[a-h]|[ivx]{1,4})\)|\d{1,2}\.|step \d+[:.]?|so|then|hence|therefore|∴)\s+(?=[^\s=:])"
_TOTALS = r"(?:Σ|∑|sums?|totals?):?"


def lines_in_arguments(arguments: Sequence[str], encoding: str) -> Parts:
    """Read a command's arguments: each is NAME=VALUE, or a file."""
    words = re.sub(r"\0?([=,])\0", r"\1", "\0".join(arguments).replace(",\0", ", ")).split("\0")
    given, work = list[Line](), list[Line]()
    for word in words:
        is_file = word == "-" or os.path.isfile(word) or "=" not in word
        parts = (
            parse(read_text(word, encoding), os.path.dirname(word))
            if is_file
            else parse(word, None)
        )
        given, work = given + parts[0], work + parts[1]
    return given, _numbered_equations(work)


def parse(text: str, folder: str | None = "") -> Parts:
    r"""Return the lines under a heading such as "Given", and all the others.

    >>> parse("Given\nn = 10, r = 0.5\nWorking\nt: 1.63", None)[1]
    [Line(label='t', value='1.63', place='')]
    """
    if len(text) > MOST_CHARACTERS:
        raise StatsError(f"a work file may have {MOST_CHARACTERS:,} characters")
    given, work, table = list[Line](), list[Line](), list[tuple[str, str]]()
    current, has_working = work, False
    for number, raw in enumerate([*splitting.lines_of(text), "="], 1):
        place, line = f"line {number}, " * (folder is not None), _without_decoration(raw)
        heading = re.fullmatch(rf"\W*(?:({_GIVEN})|{_WORKING})\W*", raw, re.IGNORECASE)
        if heading or _is_statement(line):
            current += _table(table)
            table = []
        if heading and heading[1]:
            current = given
        elif heading:
            given, work = given + work * (not has_working), work * has_working
            current, has_working = work, True
        elif _is_statement(line):
            current += _statements(line, place, current, folder)
        elif line:
            table.append((place, raw.partition("#")[0]))
    given = _numbered_equations(given)
    return (
        (given, work) if has_working or folder is None else ([], _numbered_equations(given + work))
    )


def _without_decoration(line: str) -> str:
    line = (
        re.sub(r"(?:^|\s)(?:#(?![A-Z/]+[0!?]|N/A)|//).*|\*\*(?=\D|$)|\$", "", line)
        .strip()
        .strip('"')
    )
    return re.sub(_BULLET, "", line.rstrip(",;\t "), flags=re.IGNORECASE)


def _is_statement(line: str) -> bool:
    if re.match(rf"{_TOTALS}\s|sep=", line, re.IGNORECASE) and not re.search("[^p]=", line):
        return False
    return bool(
        re.search(r"[=≈]|^[^:]+:\s*[-−+\[(<.]?\s*[\d.]|^p[^<>]{0,12}[<>≤≥]", line, re.IGNORECASE)
    )


def _statements(line: str, place: str, earlier: list[Line], folder: str | None) -> Iterator[Line]:
    """Yield each of the values that a line states: n = 10, Σx = 65."""
    if line.startswith("="):  # the line above goes on
        if earlier and line.strip("=≈ -"):
            earlier[-1] = earlier[-1]._replace(value=line[1:].strip())
        return
    for part in re.split(
        r"(?<=[\d%)\]])(?:\s*[,;]\s*(?:and\s)?|\s+and\s|\s\s|\t)\s*(?=[^\W\d][^=,;]{0,40}=)", line
    ):
        label, value = _label_and_value(part)
        if len(label) > MOST_LABEL:
            raise StatsError(f"{place}{quoted(label)}: a name may have {MOST_LABEL} characters")
        if (
            label.lower() in ("data", "file")
            and folder
            and os.path.isfile(os.path.join(folder, value))
        ):
            value = os.path.join(folder, value)
        if value.strip("?_ "):  # a blank that is not yet filled in
            yield Line(label, value, place)


def _label_and_value(text: str) -> tuple[str, str]:
    if (
        named := re.match(r"([^=:]*[^\W\d][^=:]*):\s+(.*)|([^=:]+):([^=]*)$", text)
    ) and not re.match(r"[^:]*[(\[][^)\]]*:", text):
        label, value = named[1] or named[3], named[2] if named[1] else named[4]
        if "=" not in value or re.fullmatch(
            r"(?i)h[1a₁]|line ?[12]|model|curve|formula", label.strip()
        ):
            return label.strip(), value.strip()
        text = value  # what came before the colon only introduces it
    if bound := re.fullmatch(r"(p[^<>=]*?)\s*([<>≤≥].*)", text, re.IGNORECASE):
        return bound[1], bound[2]
    label, value = (*re.split("[=≈]", text, maxsplit=1), "")[:2]
    terms = linear_terms(label) or {}
    if (
        len(terms.keys() - {""}) == 2
        and re.match(r"[-−]?\d", label)
        or len(terms) == 3
        and "" in terms
    ):
        return "", text
    return label.strip(), value.strip()


def _numbered_equations(lines: list[Line]) -> list[Line]:
    """Call the equations that have no names line1 and line2."""
    numbers = iter(range(1, len(lines) + 1))
    return [line if line.label else line._replace(label=f"line{next(numbers)}") for line in lines]


def _table(rows: list[tuple[str, str]]) -> Iterator[Line]:
    """Yield a table's columns, and then its totals. Lines of words alone are passed over."""
    if any(re.search(r"\d", text) for _, text in rows):
        yield from lines_in_table(rows)
