"""One of every kind of trace and result, for each format to be tried on."""

from functools import cache

import scratchstats as ss

ODD = "<b>50% & $x_1$"
HOURS, MARKS = [2, 3, 4, 5, 6], [50, 55, 62, 66, 72]
CARS, MTCARS = ss.datasets.cars, ss.datasets.mtcars
SUMS = {"n": 10, "Σx": 65, "Σy": 730, "Σx²": 505, "Σxy": 5150}
WORK = {"x̄": "6.5", "Sxx": "85", "Sxy": "405", "b": "4.76", "a": "42.06"}


def traced(*calls, **options):
    with ss.trace(**options) as work:
        for call in calls:
            call()
    return work


def naming(name):
    """Return the results and working in which a column, a level or a row may have this name."""
    table = ss.Table(
        {name: [2, 3, 4, 5, 6, 9], "g": [name, "!", "!"] * 2, "y": [*MARKS, 71]},
        [*"abcde", name],
    )
    quoted = "`" + name + "`"
    fit = ss.lm(f"y ~ {quoted} + g", table)
    return [
        table,
        ss.describe(table),
        ss.cor_matrix(table),
        ss.cor_test(table[name], table["y"], labels=(name, "y")),
        fit.summary(),
        fit.anova(),
        ss.diagnose(fit),
        ss.solve(formula=f"y ~ {quoted}", data=table),
        ss.solve(formula=f"y ~ {quoted} + g", data=table),
        ss.check({"formula": f"y ~ {quoted}", "data": table}, {f"{name} mean": "4.5", "b": "3"}),
        traced(lambda: ss.lm(f"{quoted} ~ y", table)),
        traced(lambda: ss.cooks_distance(fit)),
    ]


@cache
def samples():
    line, plane = ss.line(HOURS, MARKS), ss.lm("mpg ~ wt * hp", MTCARS)
    tied = ([1, 2, 2, 4, 5, 7], [3, 1, 4, 4, 9, 8])
    routes = ("deviations", "sums", "z-scores", "coded")
    return {
        "pearson": traced(*(lambda r=r: ss.pearson(HOURS, MARKS, route=r) for r in routes)),
        "tests": traced(
            lambda: ss.cor_test(CARS["speed"], CARS["dist"]),
            lambda: ss.cor_test(*tied, "spearman", route="d2-corrected"),
            lambda: ss.cor_test([1, 2, 3, 4, 5], [2, 1, 4, 3, 5], "spearman", route="d2"),
        ),
        "describe": traced(lambda: ss.describe(CARS), lambda: ss.cor_matrix(CARS)),
        "line": traced(
            lambda: line.predict([7], "prediction"),
            lambda: (line.aic, line.anova(), ss.rstudent(line), ss.cooks_distance(line)),
            lambda: ss.rmse(MARKS, line.fitted),
        ),
        "rounded": traced(lambda: ss.line([1, 2, 4], [-1e-7, 3, 2e9], route="sums"), round_to=2),
        "why": traced(lambda: ss.line(HOURS, MARKS, route="r")).why("slope"),
        "matrices": traced(lambda: plane.predict({"wt": [2.5], "hp": [110]}, "confidence")),
        "long": traced(lambda: ss.pearson(CARS["speed"], CARS["dist"]), all_rows=True),
        "undefined": traced(lambda: ss.line([1, 2, 3], [2, 4, 6])),
        "tails": traced(lambda: ss.StudentT(8).sf(2.3), lambda: ss.FisherF(3, 16).isf(0.05)),
        "checks": traced(lambda: ss.diagnose(plane)),
        "diagnosis": ss.diagnose(plane),
        "table": MTCARS,
        "summary": plane.summary(),
        "anova": ss.anova(ss.lm("mpg ~ wt", MTCARS), plane),
        "intervals": plane.confint(),
        "prediction": line.predict([7, 30], "prediction"),
        "matrix": ss.cor_matrix(MTCARS),
        "test": ss.cor_test(*tied, "spearman"),
        "solved from sums": ss.solve(SUMS, x0=7, round_to=3),
        "solved from data": ss.solve(x=HOURS, y=MARKS, find=["rho", "p_slope", "cooks_distance"]),
        "solved from matrices": ss.solve(XtX=[[5, 20], [20, 90]], Xty=[305, 1275], SSE=1.5),
        "marked": ss.check(SUMS, WORK),
        "hint": ss.check(SUMS, WORK, hint=True),
        "marked table": ss.check({"x": HOURS, "y": MARKS}, {"e": "0, -0.5, 1.5, -0.5, 0"}),
    }
