"""Draw any number of points, and name the ones that stand out."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, LogNorm

from scratchstats.data.columns import Column, Rows
from scratchstats.plots.lettering import AS_TEXT, shortened
from scratchstats.plots.style import BLUE, INK, SKY

CROWD = 5_000  # more points than this hide one another


def draw_points(ax: Axes, x: Column, y: Column, scale: float = 1) -> list[str]:
    """Draw a scatter, on a smaller scale for a small panel. Return any notes that it needs."""
    if len(x) <= CROWD:
        size, opacity = np.interp(np.log10(len(x) + 1), [1, 3.5], [45, 8]), 0.8 - len(x) / 12_000
        ax.scatter(x, y, s=size * scale**0.5, color=BLUE, alpha=opacity, linewidths=0, zorder=2)
        return []
    rows, counts = one_per_cell([x, y], cells=int(160 * scale))
    shades = LinearSegmentedColormap.from_list("crowding", [SKY, BLUE, "#00243A"])
    norm = LogNorm(1, max(counts.max(), 10))
    ax.scatter(x[rows], y[rows], 14, counts, cmap=shades, norm=norm, linewidths=0, rasterized=True)
    return [f"{len(x):,} rows: a darker dot stands for more of them."]


def one_per_cell(columns: Sequence[Column], cells: int) -> tuple[Rows, Rows]:
    """Lay a grid over the points. Return a row from each occupied cell, and how many it holds.

    Unlike a random sample, this loses no outlier. The most crowded cells come last.

    >>> one_per_cell([np.array([0.0, 0.1, 0.2, 9.0])], cells=10)
    (array([3, 2]), array([1, 3]))
    """
    places = [((c - c.min()) / (np.ptp(c) or 1) * (cells - 1)).astype(np.intp) for c in columns]
    cell = np.ravel_multi_index(tuple(places), [cells] * len(columns))
    counts = np.bincount(cell)
    row_in = np.zeros(len(counts), np.intp)
    row_in[cell] = np.arange(len(cell))
    occupied = np.argsort(counts, kind="stable")[-np.count_nonzero(counts) :]
    return row_in[occupied], counts[occupied]


def largest(sizes: Column, count: int = 3) -> Rows:
    """Return the rows with the largest sizes above zero, the very largest first."""
    rows = np.flatnonzero(sizes > 0)
    if len(rows) > count:
        rows = rows[sizes[rows] >= np.partition(sizes[rows], -count)[-count]]
    return rows[np.argsort(-sizes[rows], kind="stable")[:count]]


def name_points(ax: Axes, x: Column, y: Column, names: Sequence[str]) -> None:
    """Write each name beside its point, on the side with more room, and clear of the others."""
    (left, right), (bottom, top) = ax.get_xlim(), ax.get_ylim()
    across, up = (x - left) / (right - left), (y - bottom) / (top - bottom)
    taken: list[tuple[float, float, float]] = []  # each name's start, end and height
    for i in np.argsort(-up, kind="stable"):
        name, side = shortened(names[i], 22), 1 if across[i] < 0.5 else -1
        start, end = sorted([across[i], across[i] + side * 0.02 * (len(name) + 1)])
        height = min([up[i], *(h - 0.05 for s, e, h in taken if s < end and start < e)])
        taken.append((start, end, height))
        label = ax.annotate(
            name,
            (x[i], y[i]),
            (across[i] + side * 0.018, height),
            textcoords="axes fraction",
            horizontalalignment="left" if side > 0 else "right",
            verticalalignment="center",
            fontsize=8,
            color=INK,
            **AS_TEXT,
        )
        label.set_in_layout(False)
