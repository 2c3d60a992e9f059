"""Five classic data sets, as R has them: cars, iris, mtcars, airquality and anscombe.

>>> from scratchstats.data import datasets
>>> datasets.cars.names, len(datasets.cars)
(('speed', 'dist'), 50)
"""

import os

from scratchstats.data.table import Table
from scratchstats.errors import did_you_mean

CREDITS = {
    "cars": "Speed (mph) and stopping distance (ft) of 50 cars in the 1920s. "
    "From M. Ezekiel, Methods of Correlation Analysis (Wiley, 1930).",
    "iris": "Sepal and petal sizes (cm) of 50 flowers from each of three species of iris. "
    "Collected by Edgar Anderson (1935); published by R. A. Fisher, Annals of Eugenics 7 (1936).",
    "mtcars": "Fuel use, design and performance of 32 cars, from Motor Trend magazine (1974). "
    "Published by Henderson and Velleman, Biometrics 37 (1981).",
    "airquality": "Daily ozone and weather in New York, May to September 1973. From the New York "
    "State Department of Conservation and the National Weather Service.",
    "anscombe": "Four sets of 11 points that share one regression line and look nothing alike. "
    "Made by F. J. Anscombe, The American Statistician 27 (1973).",
}
NAMES = tuple(CREDITS)


def __getattr__(name: str) -> Table:
    """Load a data set the first time it is asked for."""
    if name not in NAMES:
        known = f"the data sets are {', '.join(NAMES)}.{did_you_mean(name, NAMES)}"
        raise AttributeError(f"there is no data set {name!r}; {known}")
    globals()[name] = table = _load(name)
    return table


def __dir__() -> list[str]:
    return ["CREDITS", "NAMES", *NAMES]


def _load(name: str) -> Table:
    """These files are known to be clean, so they need none of the general reader's care."""
    path = os.path.join(os.path.dirname(__file__), "bundled", f"{name}.csv")
    with open(path, encoding="utf-8") as file:
        rows = [line.rstrip().split(",") for line in file]
    columns = {heading: [_value(cell) for cell in cells] for heading, *cells in zip(*rows)}
    row_names = [str(label) for label in columns.pop("", [])]
    return Table(columns, row_names or None)


def _value(cell: str) -> float | str | None:
    return None if cell == "NA" else cell if cell[0].isalpha() else float(cell)
