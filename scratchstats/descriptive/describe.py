"""A first look at a table, as R's summary() gives it: six numbers a column, and the spread."""

import math
from collections import Counter
from typing import Any

from scratchstats.data.columns import single
from scratchstats.data.table import Table, as_table
from scratchstats.descriptive import moments
from scratchstats.descriptive.quantiles import in_order, quantile
from scratchstats.display.blocks import Block, Grid, Lines, note_blocks
from scratchstats.display.phrases import brief, listed
from scratchstats.display.rstyle import r_column, r_number
from scratchstats.errors import StatsError
from scratchstats.tracing import Column, given, plain, remark, section, variable

ROWS = ("Min.", "1st Qu.", "Median", "Mean", "3rd Qu.", "Max.", "SD", "NA's")
QUARTILES = {"first_quartile": 0.25, "median": 0.5, "third_quartile": 0.75}


class Description(Table):
    """A column for each numeric variable and a row for each of ROWS; for the rest, `counts`."""

    counts: dict[str, dict[str, int]]

    def blocks(self) -> list[Block]:
        columns = [
            [*r_column(values[:6], 4), r_number(values[6], 4), r_number(values[7], 15)]
            for _, values in self.items()
        ]
        tallies = [
            f"{name}: " + listed([f"{level} ({count})" for level, count in counts.items()], most=7)
            for name, counts in self.counts.items()
        ]
        return [
            *([Grid(["", *self.names], list(zip(ROWS, *columns)), left=1)] if columns else []),
            *([Lines(tallies)] if tallies else []),
            *note_blocks(self.notes),
        ]

    def data(self) -> dict[str, Any]:
        return {name: dict(zip(ROWS, values)) for name, values in self.items()} | self.counts


def describe(data: Any) -> Description:
    """Summarise each column of a table. Missing values are counted, and otherwise left out."""
    table = as_table(data)
    if not len(table):
        raise StatsError("the table has no rows")
    numbers = {name: _summary(table.numbers(name), name) for name in table.numeric_names}
    description = Description(numbers, ROWS, table.notes)
    description.counts = {
        name: dict(Counter(level or "NA" for level in table.categories(name)).most_common())
        for name in table.names
        if name not in numbers
    }
    return description


def _summary(column: Column, name: str) -> list[float]:
    values, _, _ = single(column, label=name, missing="drop", at_least=0)
    missing = len(column) - len(values)
    if not len(values):
        return [math.nan] * 7 + [missing]
    with section(f"A summary of {name}"):
        x = variable("x", values, name)
        n, mean = moments.sample_size(x), moments.mean(x)
        sd = moments.standard_deviation(moments.variance(moments.centred_squares(x, mean), n))
        remark(lambda: _centre_in_words(name, plain(mean), plain(sd)))
    with section(f"The quartiles of {name}"):
        ordered = in_order(x)
        quartiles = []
        for kind, share in QUARTILES.items():
            with section(quantile=kind):
                quartiles.append(plain(quantile(ordered, n, given("share", share))))
        first, median, third = quartiles
        remark(lambda: _quartiles_in_words(name, first, median, third))
    return [values.min(), first, median, plain(mean), third, values.max(), plain(sd), missing]


def _centre_in_words(name: str, mean: float, sd: float) -> str:
    if math.isnan(sd):
        return f"There is one value of {name}, so its standard deviation is undefined."
    return f"The mean of {name} is {brief(mean, 6)}, and its standard deviation is {brief(sd, 6)}."


def _quartiles_in_words(name: str, *quartiles: float) -> str:
    first, median, third = (brief(value, 6) for value in quartiles)
    return f"The median of {name} is {median}, and its middle half lies from {first} to {third}."
