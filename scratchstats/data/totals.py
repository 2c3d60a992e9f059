"""Set aside the rows that are not observations: totals, averages, comments and footnotes."""

import re
from collections import Counter
from collections.abc import Sequence

from scratchstats.data.cells import as_float, is_number, mostly_numbers
from scratchstats.data.heading import cell_at, skipped
from scratchstats.data.numbers import is_missing
from scratchstats.data.splitting import Row

FOOT = 12  # how many rows at the bottom may be summaries or footnotes
SUMMARY = "as a summary row"

# A bare word may also be a level or a name: an eclipse is total or partial.
_WORDS = "totals?|sum|summe|gesamt|totale|totaal|somme|suma"
BARE_TOTAL = re.compile(_WORDS, re.IGNORECASE)
TOTAL_PHRASE = re.compile(rf"(?i).+ ({_WORDS})|({_WORDS}) .+")  # "North Total", as Excel writes it
_TOTAL = re.compile(
    rf"(?i)((grand|sub|column|overall)[- ]?)?({_WORDS})"
    r"( ?[:=].*| \(.*\))?|[Σ∑]\S{0,3}( ?=.*)?"
)
_ENDS_A_WORD = re.compile(rf"(?:{_WORDS})\b")
_STATISTIC = r"(?i)(mean|avg|median|sd|st(d|andard)?\.? ?dev(iation)?|variance)\.?:?"
_STATISTIC_OR_NAME = r"(?i)(average|min(imum)?|max(imum)?|count|all|overall):?"
_ONLY_IN_A_SUMMARY = r"(?i)n|range|se"


def observations(rows: Sequence[Row], names: Sequence[str]) -> tuple[list[Row], list[str]]:
    """Return the rows that may be data, and a note of each that is not."""
    kept: list[Row] = []
    asides: dict[str, list[Row]] = {}
    foot = len(rows) - FOOT
    header, totals = tuple(names), _sure_totals(rows)
    in_summary = False
    for i, row in enumerate(rows):
        why = SUMMARY if i in totals else _why_not_data(row, header)
        if not why and i >= foot and kept:
            why = _why_not_data_at_foot(row, kept[-5000:], rows[i:], in_summary)
        in_summary = bool(why) and (in_summary or why == SUMMARY)
        (asides.setdefault(why, []) if why else kept).append(row)
    return kept, [note for why, aside in asides.items() for note in skipped(aside, why)]


def may_be_aside(line: str) -> bool:
    """Say, quickly, whether a line could be a comment or a total."""
    text = line.lower()
    has_word = "t" in text or "m" in text  # one letter is far quicker to look for than a word
    has_word = has_word and any(word in text for word in ("tota", "sum", "gesamt", "somme"))
    has_word = has_word and bool(_ENDS_A_WORD.search(text))
    return has_word or "#" in text and "# " in text or "σ" in text or "∑" in text


def _sure_totals(rows: Sequence[Row]) -> set[int]:
    """Return the rows that their label alone shows to be totals. Arithmetic decides the others."""
    labels = {i: label for i, row in enumerate(rows) if (label := _total_label(row))}
    counts, sample = Counter(labels.values()), rows[:: len(rows) // 500 + 1]
    among_numbers = {j for j, _ in counts if mostly_numbers([cell_at(row, j) for row in sample])}
    return {
        i
        for i, (j, word) in labels.items()
        if j in among_numbers
        or not BARE_TOTAL.fullmatch(word)
        or (counts[j, word] == 1 and (i == 0 or all(map(_closes_table, rows[i + 1 : i + 2]))))
    }


def _total_label(row: Row) -> tuple[int, str] | None:
    """Return the column and text of a row's first word, if that is "Total" or the like."""
    for j, cell in enumerate(row.cells):
        if (cell[:1].isalpha() or cell[:1] == "∑") and cell != "NA":
            return (j, cell) if _TOTAL.fullmatch(cell) else None
    return None


def _closes_table(row: Row) -> bool:
    label = next(filter(None, row.cells))
    words = (_STATISTIC, _STATISTIC_OR_NAME, _ONLY_IN_A_SUMMARY, _TOTAL, "# .*")
    return _is_remark(row) or any(re.fullmatch(word, label) for word in words)


def _why_not_data(row: Row, header: tuple[str, ...]) -> str:
    if row.cells == header and not mostly_numbers(row.cells):
        return "as a repeat of the header"
    return "as a comment" if row.cells[0].startswith("# ") else ""


def _why_not_data_at_foot(row: Row, above: list[Row], rest: Sequence[Row], in_summary: bool) -> str:
    if sum(map(bool, above[-1].cells)) > 1 and all(map(_is_remark, rest)):
        return "as a footnote"
    j, label = next((j, cell) for j, cell in enumerate(row.cells) if cell)
    if in_summary and re.fullmatch(_ONLY_IN_A_SUMMARY, label):
        return SUMMARY
    is_statistic = re.fullmatch(_STATISTIC, label)
    if not is_statistic and not re.fullmatch(_STATISTIC_OR_NAME, label):
        return ""
    column = [cell_at(other, j) for other in above]
    is_level = label in column or label in [cell_at(other, j) for other in rest[1:]]
    # "Average" may be a grade, and "Max" a student.
    is_summary = is_statistic or in_summary or _is_mean(row, above)
    return SUMMARY if mostly_numbers(column) or (is_summary and not is_level) else ""


def _is_remark(row: Row) -> bool:
    """Say whether a row is words alone: a sentence in its first cell, or "Source: ..."."""
    first, *others = [cell for cell in row.cells if cell]
    is_prose = bool(re.search(r"[^\W\d]{2}.*[ :]|^[*†]|^\(?\d+ rows", first[:200]))
    is_whole = not others or bool(re.match(r"(?i)(source|notes?)\b", first))
    return is_prose and is_whole and not is_missing(first)


def _is_mean(row: Row, above: Sequence[Row]) -> bool:
    """Say whether each number in the row is close to the mean of those above it."""
    for j, cell in enumerate(row.cells):
        values = [as_float(cell_at(other, j)) for other in above if is_number(cell_at(other, j))]
        if is_number(cell) and values:
            decimals = len(re.split("[.,]", cell + ".")[1])
            if not abs(as_float(cell) - sum(values) / len(values)) <= 0.51 * 0.1**decimals:
                return False
    return True
