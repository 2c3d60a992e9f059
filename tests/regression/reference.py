"""What the regression tests compare with: R's results, and least squares in exact fractions."""

import json
import math
from contextlib import nullcontext
from fractions import Fraction
from functools import cache
from pathlib import Path

import numpy as np
import pytest

import scratchstats as ss

R = json.loads((Path(__file__).parents[1] / "fixtures" / "regression.json").read_text("utf-8"))
ROUTES = ("deviations", "sums", "r", "matrix")

traced_or_not = pytest.mark.parametrize("context", [nullcontext, ss.trace], ids=["plain", "traced"])


@cache
def table(name):
    """Return one of the tables that regression.R fits to. Random ones use R's very numbers."""
    if name in R["tables"]:
        return ss.Table(R["tables"][name])
    if name == "curves":
        x = np.arange(1.0, 51)
        growth = np.exp(x / 15) + ss.RandomStream(1).rnorm(50, 0, 5)
        bend = 0.5 * x**2 + 3 * x + ss.RandomStream(2).rnorm(50, 0, 20)
        return ss.Table({"x": x, "growth": growth, "bend": bend})
    if name == "loaded":
        weight = ss.datasets.cars["speed"] * 100 + ss.RandomStream(123).rnorm(50, 0, 200)
        return ss.datasets.cars.with_columns({"weight": weight})
    if name == "long":
        draw = ss.RandomStream(3)
        a, b, g = draw.rnorm(3000, 10, 2), draw.runif(3000), draw.sample(4, 3000, replace=True)
        return ss.Table(
            {"a": a, "b": b, "g": g, "y": 1 + 0.05 * a - b + 0.1 * g + draw.rnorm(3000)}
        )
    return getattr(ss.datasets, name)


def agree(ours, theirs, rel=1e-9, margin=0.0):
    """Assert that numbers, or lists or dicts of them, agree. None is NaN, and must be matched."""
    ours, theirs = (
        np.array(list(side.values()) if isinstance(side, dict) else side, dtype=float)
        for side in (ours, theirs)
    )
    assert ours.shape == theirs.shape
    np.testing.assert_allclose(ours, theirs, rtol=rel, atol=margin)


def digits(ours, truth):
    """Return the correct digits of the worst value, up to 15. A true 0 is judged absolutely."""
    errors = [
        abs(Fraction(a) - Fraction(b)) / (abs(Fraction(b)) or 1) if math.isfinite(a) else 1
        for a, b in zip(ours, truth, strict=True)
    ]
    return -math.log10(max(*errors, 1e-15))


def typed(values):
    """Return numbers as the exact decimals that they print as."""
    return [Fraction(repr(float(value))) for value in values]


def exact_fit(columns, y):
    """Return the coefficients and standard errors, by Gram-Schmidt in fractions or integers."""
    k, everything = len(columns), [np.array(column, dtype=object) for column in (*columns, y)]
    gram = np.array([[Fraction(a @ b) for b in everything] for a in everything])
    basis = []
    for v in np.eye(k + 1, dtype=int).astype(object):
        basis.append(v - sum((v @ gram @ u) / (u @ gram @ u) * u for u in basis))
    *directions, residual = basis
    mse = residual @ gram @ residual / (len(y) - k)
    variances = sum(u**2 / (u @ gram @ u) for u in directions)[:k] * mse
    return list(-residual[:k]), [math.sqrt(v) for v in variances]
