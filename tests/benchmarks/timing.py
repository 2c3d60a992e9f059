"""Random data, a fair race, and the tables that report it."""

import math
from itertools import count
from time import perf_counter

import numpy as np

random = np.random.default_rng()


def columns(n, predictors=1):
    """Return y, x1, x2, …, related just strongly enough for a p-value that a float can hold."""
    xs = {f"x{j + 1}": random.normal(10, 2, n) for j in range(predictors)}
    return {"y": sum(xs.values()) / math.sqrt(n) + random.normal(5, 1, n), **xs}


def formula(predictors):
    return "y ~ " + " + ".join(f"x{j + 1}" for j in range(predictors))


def race(make, runners, seconds=2.0, batch=1, fewest=3, margin=1e-11):
    """Return each runner's best time for one call.

    Each round, `make` gives every runner its own form of the same new data, `batch` times over.
    The runners take turns to go first. They return the numbers that they found, which must agree.
    """
    best, deadline = [math.inf] * len(runners), perf_counter() + seconds
    for lap in count():
        if lap >= fewest and perf_counter() > deadline:
            return best
        inputs, answers = list(zip(*(make() for _ in range(batch)))), [None] * len(runners)
        for i in np.roll(range(len(runners)), lap):
            start = perf_counter()
            answers[i] = [runners[i](data) for data in inputs[i]]
            best[i] = min(best[i], (perf_counter() - start) / batch)
        for theirs in answers[1:]:
            np.testing.assert_allclose(answers[0], theirs, rtol=1e-7, atol=margin)


def duration(seconds):
    """Write a time to about three figures."""
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
    return f"{seconds * scale:.{2 - min(2, max(0, int(math.log10(seconds * scale))))}f} {unit}"


def markdown(header, rows):
    lines = ["| " + " | ".join(row) + " |" for row in (header, *rows)]
    return "\n".join([lines[0], "|---" * len(header) + "|", *lines[1:]])
