"""Read an analysis of variance table in a work file, whose rows leave their last cells empty."""

import re
from collections.abc import Iterator
from itertools import dropwhile

from scratchstats.data import splitting
from scratchstats.data.numbers import is_missing
from scratchstats.homework.reading.options import Line
from scratchstats.homework.reading.statements import undecorated

Placed = tuple[str, str]  # where a line is, and its text

_HEADINGS = (
    r"\b(?:(?P<df>d\.?f|degrees of freedom)|(?P<ss>ss|sum(?: of)? sq\w*)|(?P<ms>ms|mean sq\w*)"
    r"|(?P<p>p|pr\W+f|sig\w*(?: f)?)|(?P<f>f))\b"
)
_ROWS = {
    r"reg\w*|model": {"df": "df_regression", "ss": "SSreg", "ms": "MSR", "f": "F", "p": "p(F)"},
    r"error|resid\w*": {"df": "df", "ss": "SSE", "ms": "MSE"},
    r"total": {"df": "df_total", "ss": "SST"},
}


def without_anova_tables(texts: list[Placed]) -> tuple[list[Line], list[Placed]]:
    """Return a line for each cell of any such table, and the other lines of text."""
    lines, rest, columns, separator = list[Line](), list[Placed](), list[str](), " "
    for place, text in texts:
        headings = [m.lastgroup or "" for m in re.finditer(_HEADINGS, text.lower())]
        if {"df", "ss"} <= set(headings) and not re.search(r"\d", text):
            columns, separator = headings, splitting.find_separator([text], None)
        elif columns and (names := _names_in_row(text)):
            cells = zip(columns, _cells_after_the_label(text, separator))
            lines += [Line(names[c], v, place) for c, v in cells if c in names and v.strip("?_-–—")]
        else:
            rest.append((place, text))
    return lines, rest


def _cells_after_the_label(text: str, separator: str) -> Iterator[str]:
    if separator not in (" ", splitting.WIDE_GAP):
        return iter(splitting.split([text], separator)[0].cells[1:])
    words = splitting.split([re.sub(r"([<>])\s+", r"\1", undecorated(text))], " ")[0].cells
    return dropwhile(_is_a_word, words)


def _is_a_word(cell: str) -> bool:
    return bool(re.fullmatch(r"\W*[a-zA-Z]+\W*", cell)) and not is_missing(cell)


def _names_in_row(text: str) -> dict[str, str]:
    starts = (names for source, names in _ROWS.items() if re.match(rf"(?i)\W*({source})\b", text))
    return next(starts, {})
