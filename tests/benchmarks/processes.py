"""Whole processes, from their start to the printed answer, and the memory that they take."""

import os
import re
import shutil
import subprocess
import sys
import tracemalloc
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from statsmodels.formula.api import ols

import scratchstats as ss
from tests.benchmarks.goals import tables
from tests.benchmarks.timing import columns, duration, formula, markdown, race

ROOT = Path(__file__).parents[2]
OURS = [sys.executable, "-m", "scratchstats"]
STATSMODELS = [
    sys.executable,
    "-c",
    "import sys, pandas; from statsmodels.formula.api import ols;"
    "print(ols(sys.argv[1], pandas.read_csv(sys.argv[2])).fit().summary())",
]
R = ["Rscript", "-e", "a <- commandArgs(TRUE); summary(lm(as.formula(a[1]), read.csv(a[2])))"]
# A child's peak counts the process that it was forked from, so a small one has to start it.
PEAK_OF = [
    sys.executable,
    "-c",
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)",
]
RSS_UNIT = 1 if sys.platform == "darwin" else 1024


@contextmanager
def workplace():
    """Yield a function that runs a command in an empty folder, and that folder.

    Python keeps its compiled modules there, as it would for any installed package.
    """
    with TemporaryDirectory() as folder:
        env = os.environ | {"PYTHONPYCACHEPREFIX": folder, "PYTHONPATH": str(ROOT)}
        env.pop("PYTHONDONTWRITEBYTECODE", None)
        yield partial(_output, cwd=folder, env=env), Path(folder)


def _output(command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    found_an_error = done.returncode == 1 and not done.stderr  # as `check` does
    assert done.returncode == 0 or found_an_error, (command, done.stderr)
    return done.stdout


def write_csv(path, data):
    rows = np.column_stack(list(data.values()))
    np.savetxt(path, rows, "%.6f", ",", header=",".join(data), comments="")
    return str(path)


def t_of_x1(summary):
    """Read x1's t from a summary: the third number of its row in all three programs' tables."""
    return float(re.findall(r"^x1 +[-\d]\S* +\S+ +(\S+) +\S+", summary, re.MULTILINE)[-1])


def _race_programs(run, make_file, model, programs, **options):
    def runner(program):
        return lambda path: t_of_x1(run([*program, model, path]))

    runners = [runner(program) for program in programs]
    return race(lambda: [make_file()] * len(runners), runners, margin=0.011, **options)


def startup_table(_):
    programs = {
        "`scratchstats lm --trace`": [*OURS, "lm", "--trace"],
        "`scratchstats lm`": [*OURS, "lm"],
        "A pandas and statsmodels script": STATSMODELS,
    } | ({"Rscript": R} if shutil.which("Rscript") else {})
    with workplace() as (run, folder):

        def make_file():
            return write_csv(folder / "ten.csv", columns(10))

        times = _race_programs(run, make_file, formula(1), programs.values(), fewest=12)
        (floor,) = race(lambda: [[sys.executable, "-c", "import numpy"]], [run])
    rows = zip([*programs, "Python, only importing numpy"], [*times, floor])
    cells = [(name, duration(time), f"{time / times[0]:.2f}") for name, time in rows]
    return markdown(["Program", "Time", "As a multiple of the first"], cells)


def million_table(_):
    programs, model = [[*OURS, "lm"], STATSMODELS], formula(10)
    with workplace() as (run, folder):
        path = write_csv(folder / "million.csv", columns(1_000_000, 10))
        times = _race_programs(run, lambda: path, model, programs, fewest=4)
        peaks = [int(run([*PEAK_OF, *p, model, path]).split()[-1]) * RSS_UNIT for p in programs]
    ours, theirs = tables(1_000_000)
    fit_peaks = _peak(lambda: ss.lm(*ours)), _peak(lambda: ols(*theirs).fit())
    rows = [
        (name, *map(written, pair), f"{pair[0] / pair[1]:.2f}")
        for name, pair, written in [
            ("Whole process, time", times, duration),
            ("Whole process, peak resident memory", peaks, _mebibytes),
            ("The fit alone, peak allocation", fit_peaks, _mebibytes),
        ]
    ]
    return markdown(["Measure", "Ours", "pandas and statsmodels", "Ours over theirs"], rows)


def _peak(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def _mebibytes(size):
    return f"{size / 2**20:,.0f} MiB"
