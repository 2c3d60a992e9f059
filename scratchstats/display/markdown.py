"""Blocks as Markdown: pipe tables, and TeX between dollar signs as Jupyter and GitHub read it."""

import re
from collections.abc import Sequence

from scratchstats.display import blocks as b
from scratchstats.display import tex
from scratchstats.display.text import one_line
from scratchstats.display.typesetting import plain_cell

# Entities where a backslash is not enough: MathJax reads \[ as mathematics, and a bare $ too.
_ESCAPES = str.maketrans(
    {
        **{special: "\\" + special for special in "`*_#|~^{}"},
        **{"&": "&amp;", "<": "&lt;", ">": "&gt;", "[": "&#91;", "]": "&#93;", "\\": "&#92;"},
        "$": r"<span>\$</span>",
    }
)
# Inside \text{…}, MathJax and KaTeX disagree about escapes, so these are written outside it.
_IN_MATHS = {
    **{special: tex.SYMBOLS[special] for special in "{}$%&#_<>|\\~*"},
    **{"^": r"\hat{}", "`": r"\grave{}", "[": r"\lbrack", "]": r"\rbrack"},
}


def render(blocks: Sequence[b.Block]) -> str:
    """Return the blocks as Markdown."""
    return "\n\n".join(filter(None, map(_block, blocks)))


def escaped(text: str) -> str:
    r"""Return Markdown that shows just this text.

    >>> print(escaped("- <b>50% & x_1"))
    \- &lt;b&gt;50% &amp; x\_1
    """
    text = _inline(text)
    return re.sub(r"^(?=[-+=])|^\d+(?=[.)](?: |$))", lambda start: start[0] + "\\", text)


def _inline(text: str) -> str:
    return " ".join(text.split()).translate(_ESCAPES)


def _block(block: b.Block) -> str:
    match block:
        case b.Heading(text, level):
            return f"{'#' * level} {_inline(text)}"
        case b.Paragraph(text):
            return escaped(text)
        case b.Lines(lines):
            return "  \n".join(map(escaped, lines))
        case b.Equation() | b.Matrix():
            return f"$$\n{_equation(block)}\n$$"
        case b.Grid():
            return _table(block)


def _equation(block: b.Equation | b.Matrix) -> str:
    lines = tex.Writer(_word).equation(block)
    if len(lines) == 1:
        return re.sub(r"(?<!\\)&", "", lines[0], count=1)
    return "\\begin{aligned}\n" + " \\\\\n".join(lines) + "\n\\end{aligned}"


def _word(text: str) -> str:
    runs = re.split(f"([{re.escape(''.join(_IN_MATHS))}])", re.sub(r"\s", " ", text))
    return "".join(
        f"{{{_IN_MATHS[run]}}}" if run in _IN_MATHS else rf"\text{{{run}}}" for run in runs if run
    )


def _table(grid: b.Grid) -> str:
    rows = [list(map(_cell, row)) for row in (grid.header, *grid.rows, grid.totals) if row]
    if not rows:
        return ""
    if not grid.header:
        rows.insert(0, [""] * len(rows[0]))
    if grid.totals:
        rows[-1] = [f"**{cell}**" if cell and "$" not in cell else cell for cell in rows[-1]]
    widths = [max(3, *map(len, column)) for column in zip(*rows)]
    lefts = [j < grid.left for j in range(len(widths))]
    rule = [":".ljust(w, "-") if left else ":".rjust(w, "-") for w, left in zip(widths, lefts)]
    lines = (
        [cell.ljust(w) if left else cell.rjust(w) for cell, w, left in zip(row, widths, lefts)]
        for row in (rows[0], rule, *rows[1:])
    )
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _cell(cell: b.Cell) -> str:
    if isinstance(cell := plain_cell(cell), str):
        return _inline(cell)
    maths = tex.Writer(_word).cell(cell)
    # Within a line, some readers take Markdown's escapes out of the mathematics before TeX sees it.
    return f"${maths}$" if maths and not re.search(r"\\[\W_]", maths) else _inline(one_line(cell))
