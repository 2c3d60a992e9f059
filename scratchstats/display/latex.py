"""Blocks as LaTeX, for plain pdflatex and the packages that every installation has."""

from collections.abc import Sequence

from scratchstats.display import blocks as b
from scratchstats.display import tex
from scratchstats.display import typesetting as page
from scratchstats.display.latex_text import escaped

PACKAGES = r"\usepackage{amsmath, amssymb, array, booktabs, graphicx, longtable}"

_PREAMBLE = rf"""\documentclass[a4paper, fleqn]{{article}}
\usepackage[margin=22mm]{{geometry}}
{PACKAGES}
\setlength{{\parindent}}{{0pt}}
\setlength{{\parskip}}{{6pt}}
\setlength{{\mathindent}}{{1em}}
\setlength{{\jot}}{{6pt}}
\allowdisplaybreaks
\raggedright
"""
_CYRILLIC = r"\providecommand{\wncyr}[1]{{\font\wn=wncyr10 at 1em \wn\char#1}}" + "\n\n"
_WRITER = tex.Writer(lambda text: rf"\text{{{escaped(text)}}}")


def render(blocks: Sequence[b.Block]) -> str:
    """Return the body of a document that loads PACKAGES."""
    parts, before = [], None
    for block in page.on_the_page(blocks):
        # A blank line before a display would leave an empty line on the page, and let it break.
        parts += ["\n" if isinstance(block, b.Equation | b.Matrix) else "\n\n", _block(block)]
        if isinstance(block, b.Grid) and getattr(before, "leads_in", False):
            parts[-2] += "\\nopagebreak\n"
        if isinstance(block, b.Equation) and isinstance(before, b.Equation):
            parts[-3:] = [_as_one(parts[-3], parts[-1])]
        before = block
    body = "".join(parts).lstrip()
    return _CYRILLIC + body if r"\wncyr{" in body else body


def document(body: str) -> str:
    """Return a whole document."""
    return f"{_PREAMBLE}\\begin{{document}}\n\n{body}\n\n\\end{{document}}\n"


def _as_one(first: str, second: str) -> str:
    """Join two displays, so that a run of equations is set close together."""
    return (
        first.removesuffix("\n\\end{gather*}") + " \\\\" + second.removeprefix(r"\begin{gather*}")
    )


def _block(block: b.Block) -> str:
    match block:
        case b.Heading(text, level):
            return rf"\{'sub' * min(level - 1, 2)}section*{{{escaped(text)}}}"
        case b.Paragraph(text):
            return escaped(text)
        case b.Lines(lines):
            return " \\\\\n".join(escaped(line).strip() or r"\mbox{}" for line in lines)
        case b.Equation() | b.Matrix():
            return f"\\begin{{gather*}}\n{_equation(block)}\n\\end{{gather*}}"
        case b.Grid():
            return _table(block)


def _equation(block: b.Equation | b.Matrix) -> str:
    lines = " \\\\\n".join(_WRITER.equation(block))
    aligned = f"\\begin{{aligned}}\n{lines}\n\\end{{aligned}}"
    sides = [page.stacked(side) for side in block.sides]
    widest = max((page.width(term) for side in sides for term in page.terms(side)), default=0)
    if isinstance(block, b.Matrix):
        widest = max(widest, page.matrix_width(block))
    is_tight = widest + sum(map(page.width, sides[:1])) > page.TIGHT
    return _shrunk(rf"$\displaystyle{aligned}$", r"0.97\linewidth") if is_tight else aligned


def _shrunk(box: str, room: str) -> str:
    """Scale down what cannot be broken, if it is wider than the room."""
    return rf"\resizebox{{\ifdim\width>{room} {room}\else\width\fi}}{{!}}{{{box}}}"


def _table(grid: b.Grid) -> str:
    """Keep a short table in one piece. Let a long one break, with its header on every page."""
    rows = [row for row in (grid.header, *grid.rows, grid.totals) if row]
    widest = [max(column, key=page.width) for column in zip(*rows)]
    columns = "".join(_column(page.width(cell), j < grid.left) for j, cell in enumerate(widest))
    head = [r"\toprule", *([_row(grid.header), r"\midrule"] if grid.header else [])]
    foot = [*([r"\midrule", _row(grid.totals)] if grid.totals else []), r"\bottomrule"]
    lines = [*map(_row, grid.rows), *foot]
    if len(grid.rows) <= b.MOST_ROWS and "p{" not in columns:
        table = "\n".join([rf"\begin{{tabular}}{{{columns}}}", *head, *lines, r"\end{tabular}"])
        is_tight = sum(page.width(cell) + page.COLUMN_GAP for cell in widest) > page.TIGHT
        return (_shrunk(table, r"\linewidth") if is_tight or "U+" in table else table) + r"\medskip"
    # An unprinted row of the widest cells lines the header up on pdflatex's first run.
    head = [_row(widest, end=r"\kill"), *head, r"\endhead"]
    return "\n".join([rf"\begin{{longtable}}[l]{{{columns}}}", *head, *lines, r"\end{longtable}"])


def _column(width: float, is_left: bool) -> str:
    if width <= page.WIDEST_CELL:
        return "l" if is_left else "r"
    ragged = r"\raggedright" if is_left else r"\raggedleft"
    return rf">{{{ragged}\arraybackslash}}p{{{page.WIDEST_CELL / 2:g}em}}"


def _row(cells: Sequence[b.Cell], end: str = r"\\") -> str:
    return " & ".join(map(_cell, map(page.plain_cell, cells))) + f" {end}"


def _cell(cell: b.Cell) -> str:
    if isinstance(cell, str):
        return escaped(cell)
    maths = f"${_WRITER.cell(cell) or '{}'}$"
    return _shrunk(maths, r"\linewidth") if page.width(cell) > page.WIDEST_CELL else maths
