"""Tables, from dicts, data frames and the bundled data sets."""

import json
from datetime import date

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from scratchstats.data import datasets
from scratchstats.data.table import Table, as_table
from scratchstats.errors import StatsError

MARKS = Table({"Hours": [2, 3, None], "group": ["a", None, "None"], "passed": [True, False, True]})


def test_columns_are_floats_text_or_booleans():
    assert_array_equal(MARKS["Hours"], [2, 3, np.nan])
    assert MARKS["group"].tolist() == ["a", None, "None"]
    assert MARKS.numbers("passed").tolist() == [1, 0, 1]
    assert MARKS.categories("passed").tolist() == ["TRUE", "FALSE", "TRUE"]
    assert MARKS.numeric_names == ("Hours",)


def test_names_match_whatever_their_case_unless_that_is_ambiguous():
    assert MARKS.resolve(" hours ") == "Hours" and "HOURS" in MARKS
    table = Table({"ab": [1], "AB": [2]})
    assert table["AB"] == 2
    with pytest.raises(StatsError, match="could be 'ab' or 'AB'"):
        table["Ab"]
    with pytest.raises(StatsError, match="Did you mean 'group'"):
        MARKS["gruop"]


def test_row_names_follow_their_rows():
    assert MARKS.take([2, 0]).take([0]).row_names == ["3"]
    assert MARKS.take(MARKS["passed"]).select("group").row_names == ["1", "3"]
    assert datasets.mtcars.head(2).row_names == ["Mazda RX4", "Mazda RX4 Wag"]
    assert len(MARKS.take([])) == 0


def test_a_table_shares_but_never_changes_its_arrays():
    x = np.array([1.0, 2.0])
    table = as_table({"x": x})
    assert np.shares_memory(table["x"], x) and x.flags.writeable
    assert not table["x"].flags.writeable
    assert table.with_columns({"y": x}).names == ("x", "y") and table.names == ("x",)


def test_columns_of_unequal_length_are_refused():
    with pytest.raises(StatsError, match="y has 1 values, but the table has 2 rows"):
        Table({"x": [1, 2], "y": [1]})


def test_a_bad_column_is_refused_only_when_it_is_used():
    table = Table({"x": [2, "4h", 5], "day": [date(2024, 1, 1)] * 3, "y": [1, 2, 3]})
    assert table.numbers("y").tolist() == [1, 2, 3]
    for use in (table.numbers, table.categories):
        with pytest.raises(StatsError, match=r"column x \(data row 2\), '4h'"):
            use("x")
        with pytest.raises(StatsError, match="date"):
            use("day")


def test_a_long_table_prints_its_ends_and_gives_all_its_rows_as_json():
    lines = datasets.airquality.to_text().splitlines()
    assert lines[5].split() == ["5", "NA", "NA", "14.3", "56", "5", "5"]
    assert len(lines) == 12 and lines[-1].split()[0] == "153"
    assert json.loads(MARKS.to_json())["result"]["Hours"] == [2, 3, None]


def test_a_small_number_is_not_printed_as_zero():
    assert "1e-12" in Table({"pvalue": [0.5, 1e-12]}).to_text()


def test_a_pandas_frame_keeps_its_labels_gaps_and_level_order():
    pd = pytest.importorskip("pandas")
    dose = pd.Categorical(["low", None, "high"], categories=["low", "high"])
    columns = {"dose": dose, 7: pd.array([1, None, 3], "Int64"), "note": ["a", None, "b"]}
    table = as_table(pd.DataFrame(columns, index=["p", "q", "r"]))
    assert table.level_order("dose") == ("low", "high") and table.level_order("note") is None
    assert table.categories("dose").tolist() == ["low", None, "high"]
    assert table.take([2]).row_names == ["r"]
    assert_array_equal(table["7"], [1, np.nan, 3])


def test_a_polars_frame_keeps_its_gaps_and_level_order():
    pl = pytest.importorskip("polars")
    dose = pl.Series(["low", None, "high"], dtype=pl.Enum(["low", "high"]))
    columns = {"dose": dose, "x": [1, None, 3], "g": pl.Series(list("bab"), dtype=pl.Categorical)}
    table = as_table(pl.DataFrame(columns))
    assert table.level_order("dose") == ("low", "high")
    assert table.categories("g").tolist() == ["b", "a", "b"]
    assert_array_equal(table["x"], [1, np.nan, 3])


@pytest.mark.parametrize(
    "name, rows, total",  # in R: nrow(d), and sum(Filter(is.numeric, d), na.rm = TRUE)
    [
        ("cars", 50, 2919),
        ("iris", 150, 2078.7),
        ("mtcars", 32, 13942.202),
        ("airquality", 153, 48960.5),
        ("anscombe", 11, 726.03),
    ],
)
def test_the_data_sets_agree_with_r(name, rows, total):
    table = getattr(datasets, name)
    assert len(table) == rows and datasets.CREDITS[name]
    assert sum(np.nansum(table[n]) for n in table.numeric_names) == pytest.approx(total, rel=1e-12)


def test_an_unknown_data_set_gets_the_nearest_name():
    with pytest.raises(AttributeError, match="Did you mean 'mtcars'"):
        _ = datasets.mtcar
