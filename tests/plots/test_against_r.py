"""Lowess and the diagnostic panels against R's (tests/fixtures/plots.R)."""

import json
from pathlib import Path

import numpy as np
import pytest

import scratchstats as ss
from scratchstats import plots

R = json.loads((Path(__file__).parents[1] / "fixtures" / "plots.json").read_text())


def thinned(values):
    return np.asarray(values)[np.unique(np.linspace(1, len(values), 25).round().astype(int)) - 1]


@pytest.mark.parametrize(
    "case, data, x, y, span",
    [
        ("cars", "cars", "speed", "dist", 2 / 3),
        ("narrow", "cars", "speed", "dist", 0.2),
        ("ties", "mtcars", "cyl", "mpg", 2 / 3),
        ("outlier", "anscombe", "x3", "y3", 2 / 3),
        ("lever", "anscombe", "x4", "y4", 2 / 3),
    ],
)
def test_lowess_is_rs_curve(case, data, x, y, span):
    table = getattr(ss.datasets, data)
    _, curve = plots.lowess(table[x], table[y], span)
    assert thinned(curve) == pytest.approx(R["lowess"][case], rel=1e-10)


@pytest.mark.parametrize("n, tolerance", [(6, 1e-10), (12, 1e-10), (500, 1e-10), (50_000, 1e-5)])
def test_lowess_is_rs_curve_among_heavy_tails(n, tolerance):
    stream = ss.RandomStream(n)
    x = stream.rnorm(n)
    _, curve = plots.lowess(x, np.sin(2 * x) + stream.rnorm(n) ** 3)
    assert thinned(curve) == pytest.approx(R["lowess"][str(n)], abs=tolerance)


@pytest.mark.parametrize("case", R["panels"])
def test_the_panels_have_rs_curves_quantiles_and_named_rows(case):
    data, formula = case.split(": ")
    expected = R["panels"][case]
    panels = plots.diagnostics(ss.lm(formula, getattr(ss.datasets, data))).axes
    for ax, curve in zip([panels[0], *panels[2:]], expected["curves"]):
        (drawn,) = [line for line in ax.lines if line.get_linestyle() == "-"]
        assert thinned(drawn.get_ydata()) == pytest.approx(curve, abs=1e-9)
    scores = np.sort(panels[1].collections[0].get_offsets()[:, 0])
    assert thinned(scores) == pytest.approx(expected["scores"])
    for ax, names in zip(panels, expected["named"]):
        assert {text.get_text() for text in ax.texts if "D =" not in text.get_text()} == set(names)
