"""Simulated students, to measure how often `check` is fair.

Run: python -m tests.homework.simulation [TRIALS]

These students share no code with the checker. Their formulas are strings, and a mistake is an edit
to a string or to a result.
"""

import random
import re
import statistics
import sys
import time
from decimal import ROUND_HALF_UP, Decimal

import numpy as np

import scratchstats as ss

MEANS = "sum_x=S(x); sum_y=S(y); mean_x=sum_x/n; mean_y=sum_y/n"
RAW = "sum_xx=S(c(x**2)); sum_yy=S(c(y**2)); sum_xy=S(c(x*y))"
CENTRED = [
    f"{RAW}; s_xx=sum_xx-sum_x**2/n; s_yy=sum_yy-sum_y**2/n; s_xy=sum_xy-sum_x*sum_y/n",
    "s_xx=S(c(c(x-mean_x)**2)); s_yy=S(c(c(y-mean_y)**2)); s_xy=S(c(c(x-mean_x)*c(y-mean_y)))",
]
SPREADS = "var_x=s_xx/(n-1); var_y=s_yy/(n-1); sd_x=sqrt(var_x); sd_y=sqrt(var_y)"
CHOICES = [
    [MEANS],
    CENTRED,
    [
        "r=s_xy/(sqrt(s_xx)*sqrt(s_yy)); slope=s_xy/s_xx",
        f"{SPREADS}; r=s_xy/(sqrt(s_xx)*sqrt(s_yy)); slope=r*sd_y/sd_x",
        f"{SPREADS}; cov=s_xy/(n-1); r=cov/(sd_x*sd_y); slope=cov/var_x",
    ],
    ["intercept=mean_y-slope*mean_x; y_hat=intercept+slope*x0; t_r=r*sqrt(n-2)/sqrt(1-r**2)"],
    [
        "ss_regression=slope*s_xy; ss_residual=s_yy-ss_regression",
        "ss_regression=s_xy**2/s_xx; ss_residual=s_yy-ss_regression",
        "ss_residual=S(c(c(y-c(intercept+slope*x))**2)); ss_regression=s_yy-ss_residual",
    ],
    ["r_squared=r**2", "r_squared=ss_regression/s_yy", "r_squared=1-ss_residual/s_yy"],
    [
        "mse=ss_residual/(n-2); f=ss_regression/mse; sigma=sqrt(mse); se_slope=sigma/sqrt(s_xx);"
        "t_slope=slope/se_slope; margin_slope=t*se_slope; upper_slope=slope+margin_slope;"
        "h0=1/n+(x0-mean_x)**2/s_xx; se_prediction=sigma*sqrt(1+h0);"
        "margin_prediction=t*se_prediction; lower_prediction=y_hat-margin_prediction"
    ],
]
EDITS = [  # a pattern, what it becomes, and words that a fair diagnosis would use
    (r"sqrt", "", "root|in place of"),
    (r"\*\*2", "", "square|in place of"),
    (r"\(n-2\)", "(n-1)", "n − 1|wrong number|df"),
    (r"^1-", "", "1 −|left out"),
    (r"(?<=\w)-(?=[a-z])", "+", r"\+ and −|sign"),
    (r"^(\w+)/(\w+)$", r"\2/\1", "upside down"),
    (r"\bs_xx\b", "s_yy", "in place of|swapped"),
    (r"\bs_xx\b", "sum_xx", "in place of|raw sums"),
    (r"\bsigma\b", "mse", "in place of"),
    (r"\bt\*", "1.96*", "z was used"),
    (r"(?<=[a-z2])/n$", "", "left out"),
    (r"^S\(", "skip(", "left out of"),
    (r"^(.*)$", r"-(\1)", "sign"),
    (r"^(.*)$", r"10*(\1)", "decimal point"),
    (r"^(.*)$", r"swap(\1)", "swapped"),
]


def to_places(value, places):
    """Round as by hand, to text."""
    return str(Decimal(f"{value:.10f}").quantize(Decimal(10) ** -places, ROUND_HALF_UP))


def question(rng, n=None):
    """Return data of the kind that exercises have."""
    n = n or rng.choice([5, 6, 7, 8, 9, 10, 12, 15, 20, 30])
    places, centre = rng.choice([0, 0, 1]), rng.choice([5, 20, 60])
    slope = rng.choice([-1, 1]) * rng.uniform(0.3, 4)
    x = [round(rng.gauss(centre, centre / 3), places) for _ in range(n)]
    noise = abs(slope) * centre / 3 * rng.uniform(0.2, 1.2)
    y = [round(50 + slope * (v - centre) + rng.gauss(0, noise), places) for v in x]
    is_usable = (
        len(set(x)) > 2 and 0.2 < abs(statistics.correlation(x, [*y[:-1], y[-1] + 1e-9])) < 0.99
    )
    return {"x": x, "y": y, "x0": round(centre * 1.2) + 1} if is_usable else question(rng, n)


def steps_of(rng):
    """Return one student's route, as names and formulas."""
    text = "; ".join(rng.choice(choices) for choices in CHOICES)
    return [tuple(step.strip().split("=")) for step in text.split(";")]


def worked(given, steps, places, seed=0):
    """Return each step as written. `places` gives the decimals that each one is rounded to."""
    rng, n = random.Random(seed), len(given["x"])

    def swap(value):
        digits = re.sub(r"(\d)(\.?)(?!\1)(\d)", r"\3\2\1", to_places(value, places[name]), count=1)
        return float(digits)

    def cells(column):
        return np.array([float(to_places(v, places["cells"])) for v in column])

    values = {name: np.array(value, dtype=float) for name, value in given.items()}
    values |= {"n": n, "t": round(ss.StudentT(n - 2).isf(0.025), 3), "S": np.sum, "sqrt": np.sqrt}
    values |= {"c": cells, "swap": swap, "skip": lambda v: v.sum() - v[rng.randrange(n)]}
    values["sum_xx"], work = np.sum(values["x"] ** 2), {}
    for name, formula in steps:
        with np.errstate(all="ignore"):
            value = eval(formula, {}, values)
        if not abs(value) < 1e12:
            break
        work[name] = to_places(value, places[name])
        values[name] = np.float64(work[name])
    return work


def places_for(rng, steps):
    """Return 2 to 4 decimals for each step: the same throughout or, now and then, mixed."""
    usual, is_mixed = rng.randint(2, 4), rng.random() < 0.3
    places = {name: rng.randint(2, 4) if is_mixed else usual for name, _ in steps}
    return places | {"cells": rng.choice([usual, 9])}


def correct_work(seed):
    """Return the values of right working that were called wrong. Some steps go unwritten."""
    rng = random.Random(seed)
    given, steps = question(rng), steps_of(rng)
    work = worked(given, steps, places_for(rng, steps))
    share = rng.choice([1, 0.5, 0.2, 0])
    shown = [name for name in work if rng.random() < share] or [rng.choice(list(work))]
    report = ss.check(given, {name: work[name] for name in shown})
    return [f for f in report.findings if f.verdict in ("wrong", "carried")]


def planted_mistake(seed):
    """Return whether one mistake, larger than its rounding, was placed and whether it was named."""
    rng = random.Random(seed)
    while True:
        given, steps = question(rng), steps_of(rng)
        places, place = places_for(rng, steps), rng.randrange(len(steps))
        (name, formula), (pattern, edit, words) = steps[place], rng.choice(EDITS)
        wrong = [
            *steps[:place],
            (name, re.sub(pattern, edit, formula, count=1)),
            *steps[place + 1 :],
        ]
        right, work = worked(given, steps, places), worked(given, wrong, places, seed)
        if name in work and name in right and _is_past_rounding(given, name, right, work):
            report = ss.check(given, work)
            is_placed = report.first_error == name
            return is_placed, is_placed and bool(re.search(words, " ".join(report[name].causes)))


def _is_past_rounding(given, name, right, work):
    """Say whether a value is off by more than ten times what rounding did, and 0.05."""
    exact, fair, wrong = ss.solve(given, find=name)[name], float(right[name]), float(work[name])
    return abs(wrong - fair) > max(10 * abs(fair - exact), 0.05)


def random_number(seed):
    """Return whether a random four-digit answer, within 50% of the truth, was given a cause."""
    rng = random.Random(seed)
    given, steps = question(rng), steps_of(rng)
    work = worked(given, steps, places_for(rng, steps))
    name = rng.choice(list(work))
    earlier = {step: work[step] for step in list(work)[: list(work).index(name)]}
    number = f"{float(work[name]) * rng.uniform(0.5, 1.5):#.4g}".rstrip(".")
    return bool(ss.check(given, (earlier if seed % 2 else {}) | {name: number})[name].causes)


def seconds_for_30_rows(seed):
    """Time a check of 30 rows in which every step is rounded, and one is wrong."""
    rng = random.Random(seed)
    given, steps = question(rng, n=30), steps_of(rng)
    work = worked(given, steps, places_for(rng, steps))
    name = rng.choice(list(work))
    work = (work if seed % 2 else {}) | {name: to_places(float(work[name]) * 1.37, 3)}
    start = time.perf_counter()
    str(ss.check(given, work))
    return time.perf_counter() - start


def main(trials):
    seeds = range(20_000, 20_000 + trials)  # none of these is used by the tests
    unfair = sum(bool(correct_work(seed)) for seed in seeds)
    print(f"right working called wrong: {unfair} of {trials}")
    placed, named = np.mean([planted_mistake(seed) for seed in seeds], axis=0)
    print(f"a planted mistake placed at its step: {placed:.1%}; named: {named:.1%}")
    print(f"a random number given a cause: {np.mean([random_number(s) for s in seeds]):.1%}")
    seconds = [seconds_for_30_rows(seed) for seed in seeds[:100]]
    print(f"30 rows: median {np.median(seconds):.2f} s, slowest {max(seconds):.2f} s")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 2000)
