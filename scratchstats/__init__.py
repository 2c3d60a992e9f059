"""Correlation and linear regression from scratch, where every formula can show its working.

>>> import scratchstats as ss
>>> with ss.trace() as work:
...     r = ss.pearson([2, 3, 4, 5, 6], [50, 55, 62, 66, 72])
>>> work["s_xy"]
55.0

Each public name is imported on first use, so that a command loads only what it needs.
`__init__.pyi` lists the same names for type checkers and editors.
"""

from importlib import import_module

_NAMES_IN = {
    "correlation.cor_test": "cor_test",
    "correlation.matrix": "cor_matrix",
    "correlation.public": "pearson rank spearman",
    "data.reading": "read_table",
    "data.table": "Table",
    "descriptive.describe": "describe",
    "descriptive.public": "covariance mean quantile sd variance",
    "diagnostics.diagnose": "diagnose",
    "diagnostics.durbin_watson": "durbin_watson_test",
    "diagnostics.ncv": "ncv_test",
    "diagnostics.rows": "cooks_distance leverage rstandard rstudent",
    "diagnostics.shapiro": "shapiro_test",
    "diagnostics.vif": "vif",
    "distributions.chi_square": "ChiSquare",
    "distributions.fisher_f": "FisherF",
    "distributions.normal": "Normal",
    "distributions.random_stream": "RandomStream",
    "distributions.student_t": "StudentT",
    "errors": "StatsError",
    "homework.check": "check",
    "homework.solve": "solve",
    "regression.anova": "anova",
    "regression.fit": "Fit",
    "regression.fitting": "line lm",
    "regression.validation": "mae rmse train_test_split",
    "report.workflow": "report_page",
    "tracing.working": "trace",
}
_HOMES = {name: module for module, names in _NAMES_IN.items() for name in names.split()}
_MODULES = {"datasets": "data.datasets", "plots": "plots"}

__all__ = sorted([*_HOMES, "datasets"])


def __getattr__(name: str) -> object:
    if name in _MODULES:
        value: object = import_module(f"scratchstats.{_MODULES[name]}")
    elif name in _HOMES:
        value = getattr(import_module(f"scratchstats.{_HOMES[name]}"), name)
    else:
        raise AttributeError(f"module 'scratchstats' has no attribute {name!r}")
    globals()[name] = value
    return value


def __dir__() -> list[str]:
    return [*__all__, "plots"]
