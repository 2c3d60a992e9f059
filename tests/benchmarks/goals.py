"""The tasks at which scratchstats aims to beat scipy and statsmodels, and by how much."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import stats
from statsmodels.formula.api import ols
from statsmodels.stats.outliers_influence import variance_inflation_factor

import scratchstats as ss
from tests.benchmarks.timing import columns, duration, formula, markdown, race

SIZES = (10, 1000, 1_000_000)


def pairs(n):
    return [tuple(columns(n).values())] * 2


def tied_pairs(n):
    """Round to a tenth, and copy a value so that even ten rows have a tie."""
    x, y = (column.round(1) for column in columns(n).values())
    x[0], y[1] = x[1], y[2]
    return [(x, y)] * 2


def tables(n):
    predictors = 2 if n <= 10 else 10
    data = columns(n, predictors)
    return (formula(predictors), data), (formula(predictors), pd.DataFrame(data))


def fits(n):
    ours, theirs = tables(n)
    return ss.lm(*ours), ols(*theirs).fit()


def our_pearson(data):
    test = ss.cor_test(*data)
    return test.estimate, test.pvalue, *test.confint()


def their_pearson(data):
    test = stats.pearsonr(*data)
    return test.statistic, test.pvalue, *test.confidence_interval()


def our_spearman(data):
    test = ss.cor_test(*data, method="spearman", p_method="t")
    return test.estimate, test.pvalue


def their_spearman(data):
    test = stats.spearmanr(*data)
    return test.statistic, test.pvalue


def our_line(data):
    fit = ss.line(*data)
    return fit.coef["x"], fit.se["x"], fit.pvalue["x"]


def their_line(data):
    fit = stats.linregress(*data)
    return fit.slope, fit.stderr, fit.pvalue


def our_summary(data):
    fit = ss.lm(*data)
    str(fit.summary())
    return *fit.coef.values(), *fit.se.values(), fit.r_squared


def their_summary(data):
    fit = ols(*data).fit()
    str(fit.summary())
    return *fit.params, *fit.bse, fit.rsquared


def our_influence(fit):
    return ss.leverage(fit), ss.cooks_distance(fit)


def their_influence(fit):
    influence = fit.get_influence()
    return influence.hat_matrix_diag, influence.cooks_distance[0]


def our_fit_and_influence(data):
    return our_influence(ss.lm(*data))


def their_fit_and_influence(data):
    return their_influence(ols(*data).fit())


def our_vif(fit):
    return list(ss.vif(fit).values())


def their_vif(fit):
    x = fit.model.exog
    return [variance_inflation_factor(x, j) for j in range(1, x.shape[1])]


class Task(NamedTuple):
    name: str
    peer: str
    make: Callable
    runners: tuple[Callable, Callable]
    goals: tuple = (0, 0, 0)


TASKS = [
    Task("Pearson test", "`pearsonr`", pairs, (our_pearson, their_pearson), (4, 4, 3)),
    Task("Spearman test", "`spearmanr`", tied_pairs, (our_spearman, their_spearman), (2.5,) * 3),
    Task("`line`", "`linregress`", pairs, (our_line, their_line), (2, 2, 1.5)),
    Task("`lm`, summary", "`ols`", tables, (our_summary, their_summary), (8, 4, 4)),
    Task(
        "Leverage, Cook's", "`get_influence`", fits, (our_influence, their_influence), (2, 2, 2.5)
    ),
    Task(
        "Fit, leverage, Cook's",
        "`ols`, `get_influence`",
        tables,
        (our_fit_and_influence, their_fit_and_influence),
    ),
    Task("VIF", "`variance_inflation_factor`", fits, (our_vif, their_vif), (2, 2, 20)),
]


def table(only):
    rows = [
        _row(task, n, goal)
        for task in TASKS
        if only.lower() in task.name.lower()
        for n, goal in zip(SIZES, task.goals)
    ]
    return markdown(["Task", "Peer", "n", "Ours", "Theirs", "Times as fast", "Goal"], rows)


def _row(task, n, goal):
    with np.errstate(all="ignore"):
        ours, theirs = race(lambda: task.make(n), task.runners, batch=20 if n <= 1000 else 1)
    verdict = f"{goal:g}" if theirs / ours >= goal else f"{goal:g}, **missed**"
    times = (
        duration(ours),
        duration(theirs),
        f"{theirs / ours:,.{1 if theirs / ours < 100 else 0}f}",
    )
    return task.name, task.peer, f"{n:,}", *times, verdict if goal else ""
