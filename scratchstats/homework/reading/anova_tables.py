"""Read an analysis of variance table in a work file, whose rows leave their last cells empty."""

import re

from scratchstats.homework.reading.options import Line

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
_CELL = r"[<>]?\s?[-−]?\d*[.,]?\d+(?:e-?\d+)?|[?_]+"


def without_anova_tables(texts: list[Placed]) -> tuple[list[Line], list[Placed]]:
    """Return a line for each cell of any such table, and the other lines of text."""
    lines, rest, columns = list[Line](), list[Placed](), list[str]()
    for place, text in texts:
        headings = [m.lastgroup or "" for m in re.finditer(_HEADINGS, text.lower())]
        if {"df", "ss"} <= set(headings) and not re.search(r"\d", text):
            columns = headings
        elif columns and (names := _names_in_row(text)):
            cells = re.findall(_CELL, text.replace(",", " ") if text.count(",") > 2 else text)
            filled = [column for column in columns if column in names]
            lines += [Line(names[c], v, place) for c, v in zip(filled, cells) if v.strip("?_")]
        else:
            rest.append((place, text))
    return lines, rest


def _names_in_row(text: str) -> dict[str, str]:
    starts = (names for source, names in _ROWS.items() if re.match(rf"(?i)\W*({source})\b", text))
    return next(starts, {})
