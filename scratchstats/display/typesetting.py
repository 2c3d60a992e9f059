"""What Markdown, LaTeX and HTML share: mathematics in two dimensions, and fitting it to a page."""

import re
from collections.abc import Iterator, Sequence

from scratchstats.display import blocks as b
from scratchstats.display import maths as m
from scratchstats.display import text

# Widths are counted in digits. These suit A4 and Letter paper.
PAGE_WIDTH = 90
TIGHT = 72  # widths are estimates, so anything wider than this might not fit
WIDEST_CELL = 36  # longer text wraps inside its cell
COLUMN_GAP = 2.5
TALLEST_MATRIX = 30  # rows; a matrix cannot break across pages


def stacked(shape: m.Maths) -> m.Maths:
    """Return the shape as a textbook sets it: no spare brackets, and 2e-5 as 2 × 10⁻⁵."""
    match shape:
        case m.Digits(digits):
            return _number(digits)
        case m.Row(items):
            return m.row(*map(stacked, items))
        case m.Subscript(base, below):
            return m.Subscript(stacked(base), _bare(below))
        case m.Power(base, exponent):
            return m.Power(_as_base(base), _bare(exponent))
        case m.Ratio(top, bottom):
            return m.Ratio(_bare(top), _bare(bottom))
        case m.Root(inner):
            return m.Root(_bare(inner))
        case m.Brackets(m.Ratio() as ratio, one_line_only=True):
            return stacked(ratio)
        case m.Brackets(inner):
            return m.Brackets(stacked(inner))
    return shape


def _bare(shape: m.Maths) -> m.Maths:
    """Stack what a fraction bar, a root or a raised position already holds together."""
    return stacked(shape.inner if isinstance(shape, m.Brackets) and shape.one_line_only else shape)


def _as_base(shape: m.Maths) -> m.Maths:
    """Stack the base of a power, in brackets if the exponent might seem to be on a part of it."""
    base = stacked(shape._replace(one_line_only=False) if isinstance(shape, m.Brackets) else shape)
    is_compound_number = isinstance(shape, m.Digits) and isinstance(base, m.Row)
    return m.Brackets(base) if is_compound_number or isinstance(base, m.Ratio | m.Power) else base


def _number(digits: str) -> m.Maths:
    if digits.startswith("-"):
        return m.row(m.Letter("−"), _number(digits[1:]))
    if parts := re.fullmatch(r"([\d.]+)e\+?(-?\d+)", digits):
        power = m.Power(m.Digits("10"), _number(str(int(parts[2]))))
        return m.row(m.Digits(parts[1]), m.Sign("×"), power)
    if re.fullmatch(r"[\d.]+", digits):
        return m.Digits(digits)
    return m.Letter(digits) if digits == "∞" else m.Word(digits)


def terms(shape: m.Maths) -> list[m.Maths]:
    """Cut a shape before each + or − that is outside all brackets: a line may break there."""
    runs: list[list[m.Maths]] = [[]]
    for item in _side_by_side(shape):
        if isinstance(item, m.Sign) and item.text in "+−" and runs[-1]:
            runs.append([])
        runs[-1].append(item)
    return [m.row(*run) for run in runs]


def _side_by_side(shape: m.Maths) -> list[m.Maths]:
    if isinstance(shape, m.Row):
        return [part for item in shape.items for part in _side_by_side(item)]
    return [shape]


def is_tall(shape: m.Maths) -> bool:
    """Say whether brackets round the shape must stretch."""
    match shape:
        case m.Row(items):
            return any(map(is_tall, items))
        case m.Brackets(inner) | m.Root(inner) | m.Power(inner):
            return is_tall(inner)
    return isinstance(shape, m.Ratio)


def width(shape: b.Cell) -> float:
    """Estimate a shape's width generously, in digits."""
    match shape:
        case str():
            return sum(map(_character_width, shape))
        case m.Letter(letter):
            return 3 if letter == "Σ" else 1.3 * width(letter[:1])
        case m.Word(word) | m.Digits(word):
            return width(word)
        case m.Sign():
            return 2.7
        case m.Row(items):
            return sum(map(width, items))
        case m.Subscript(base, small) | m.Power(base, small):
            return width(base) + 0.85 * width(small)
        case m.Ratio(top, bottom):
            return max(width(top), width(bottom)) + 0.5
        case m.Root(inner) | m.Brackets(inner):
            return width(inner) + 2


def _character_width(character: str) -> float:
    if "\u0400" <= character < "\u0460":  # Cyrillic
        return 1.5
    if "\u0460" <= character < "\u1d00" or character >= "\u2300":
        return 9  # pdflatex lacks these scripts, and shows a code such as [U+4E2D]
    if character.isupper() or character in "mw−+=<>%&":
        return 1.6
    return 0.65 if character in " .,:il" else 1


def packed(widths: Sequence[float], room: float) -> list[slice]:
    """Split a sequence into the fewest runs that fit the room. Each run has at least one member.

    >>> packed([4, 4, 4, 20], room=10)
    [slice(0, 2, None), slice(2, 3, None), slice(3, 4, None)]
    """
    starts, used = [0], 0.0
    for i, size in enumerate(widths):
        if used + size > room and i > starts[-1]:
            starts.append(i)
            used = 0
        used += size
    return [slice(start, stop) for start, stop in zip(starts, [*starts[1:], len(widths)])]


def column_widths(rows: Sequence[Sequence[b.Cell]]) -> list[float]:
    """Return the width of each column's widest cell."""
    return [max(map(width, column)) for column in zip(*filter(None, rows))]


def plain_cell(cell: b.Cell) -> b.Cell:
    """Return a table's number as text, so that it is set in the font of its neighbours."""
    if isinstance(cell, str) and re.fullmatch(r" *-[\d.]+(e[-+]\d+)?", cell):  # as R writes it
        return cell.replace("-", "−", 1)
    return text.one_line(cell) if isinstance(cell, m.Digits) else cell


def on_the_page(blocks: Sequence[b.Block]) -> Iterator[b.Block]:
    """Yield the blocks, with wide tables cut into panels and huge matrices set as tables."""
    for block in blocks:
        if isinstance(block, b.Matrix) and not _fits(block):
            yield b.Equation(block.sides, "is the matrix with these rows and columns:")
            header = ["", *(str(j + 1) for j in range(len(block.rows[0])))]
            yield from _panels(b.Grid(header, _numbered(block.rows)))
        elif isinstance(block, b.Grid):
            yield from _panels(block)
        elif isinstance(block, b.Lines):  # a typeset table has a rule of its own
            yield block._replace(lines=[line for line in block.lines if line != "---"])
        else:
            yield block


def matrix_width(matrix: b.Matrix) -> float:
    """Estimate the width of a matrix's array, with its brackets."""
    return sum(size + COLUMN_GAP for size in column_widths(matrix.rows)) + 3


def _fits(matrix: b.Matrix) -> bool:
    return len(matrix.rows) <= TALLEST_MATRIX and matrix_width(matrix) < PAGE_WIDTH - 3


def _numbered(rows: Sequence[Sequence[b.Cell]]) -> list[list[b.Cell]]:
    """Number the rows as far as the first gap, past which their numbers are not known."""
    known = next((i for i, row in enumerate(rows) if row[0] == b.GAP), len(rows))
    return [[str(i + 1) if i < known else "", *row] for i, row in enumerate(rows)]


def _panels(grid: b.Grid) -> Iterator[b.Grid]:
    """Yield a table in parts that fit the page, each with the first column."""
    sizes = column_widths([grid.header, *grid.rows, grid.totals])
    if not sizes:
        return
    first, *others = [min(size, WIDEST_CELL) + COLUMN_GAP for size in sizes]
    for part in packed(others, PAGE_WIDTH - first):
        header, totals, *rows = (
            [*row[:1], *row[1:][part]] for row in (grid.header, grid.totals, *grid.rows)
        )
        left = grid.left and max(grid.left - part.start, 1)
        yield grid._replace(header=header, rows=rows, totals=totals, left=left)
