"""A file gives the same table as its clean form, or a message that names the cell."""

import io
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

from scratchstats.data.assembly import table_from_rows
from scratchstats.data.limits import MAX_COLUMNS, MAX_ROWS
from scratchstats.data.long_files import table_from_long_text
from scratchstats.data.reading import parse_table, read_table
from scratchstats.data.splitting import split
from scratchstats.data.table import Table
from scratchstats.errors import StatsError

CLEAN = "x,y\n2.5,50\n-3,55\n4,1262\n7,66\n"
NAMED = "name,x,y\nAnn Lee,2.5,50\nBo,-3,55\nCy,4,1262\nDi,7,66\n"
X, Y = [2.5, -3, 4, 7], [50, 55, 1262, 66]

SAME = {
    "clean": CLEAN,
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "tabs": CLEAN.replace(",", "\t"),
    "spaces": CLEAN.replace(",", " "),
    "spaces and decimal commas": CLEAN.replace(",", " ").replace(".", ","),
    "spaces after commas": NAMED.replace(",", ", "),
    "aligned": NAMED.replace(",", "   "),
    "byte-order mark": "\ufeff" + CLEAN,
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "pasted minus": CLEAN.replace("-", "−"),
    "empty rows": "\n,\n" + CLEAN.replace("\n", "\n\n,\n"),
    "empty columns": "".join(f",{line.replace(',', ',,')},\n" for line in CLEAN.split()),
    "trailing commas": CLEAN.replace("\n", ",\n").replace("y,", "y"),
    "Markdown": "| x | y |\n|--:|---|\n| 2.5 | 50 |\n| -3 | 55 |\n| 4 | 1262 |\n| 7 | 66 |",
    "fenced": f"```csv\n{CLEAN}```\n",
    "a line break in a cell": NAMED.replace("Ann Lee", '"Ann\nLee"'),
    "a student called Max": NAMED.replace("Di", "Max"),
    "a grade called Average": NAMED.replace("Di", "Average"),
    "numpy's header": "# " + CLEAN.replace(",", " "),
    "semicolons in every name": "g,x,y\n" + "".join(f"a;b,{x},{y}\n" for x, y in zip(X, Y)),
    "remarks at the side": "x,y,,\n2.5,50,,\n-3,55,see,me\n4,1262,,\n7,66,,",
    "currency": "x,y\n2.5,$50\n-3,$55\n4,$1262\n7,$66",
}
SAME_WITH_A_NOTE = {
    "title": "Marks of class 4\n\n" + CLEAN,
    "padded title": "Marks,\n" + CLEAN,
    "title with a comma": "Marks, first term\n" + CLEAN,
    "title over spaces": "Marks of the class\n" + CLEAN.replace(",", " "),
    "metadata": "Exported,2024-01-05\nYear,2024\n\n" + CLEAN,
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "units": CLEAN.replace("y\n", "y\nh,points\n"),
    "no units": CLEAN.replace("y\n", "y\n-,-\n"),
    "bracketed units": NAMED.replace("y\n", "y\n,(furlongs),[stone]\n", 1),
    "no header": CLEAN[4:],
    "no header, semicolons": CLEAN[4:].replace(",", ";").replace(".", ","),
    "no header, spaces": CLEAN[4:].replace(",", " ").replace(".", ","),
    "thousands": CLEAN.replace("1262", '"1,262"'),
    "European thousands": "x;y\n2,5;50\n-3;55\n4;1.262\n7;66",
    "negative in brackets": CLEAN.replace("-3", "(3)"),
    "R's write.csv": '"","x","y"\n"1",2.5,50\n"2",-3,55\n"3",4,1262\n"4",7,66',
    "R's write.table": '"x" "y"\n"1" 2.5 50\n"2" -3 55\n"3" 4 1262\n"4" 7 66',
    "R's printout": "     x    y\n1  2.5   50\n2 -3.0   55\n3  4.0 1262\n4  7.0   66",
    "lists": "x: 2.5 -3 4 7\ny: 50 55 1262 66",
    "lists with commas": "Exercise 3\nx = 2.5, -3, 4, 7\ny = 50, 55, 1262, 66",
    "sideways": "x,2.5,-3,4,7\ny,50,55,1262,66",
    "sideways with spaces": "x 2.5 -3 4 7\ny 50 55 1262 66",
    "sideways with names": "Student,A,B,C,D\nx,2.5,-3,4,7\ny,50,55,1262,66",
    "sideways with a total": "x,2.5,-3,4,7,10.5\ny,50,55,1262,66,1433",
    "total": NAMED + "Total,10.5,1433",
    "total among the numbers": CLEAN + "Total,1433",
    "sigma": CLEAN + "Σx = 10.5,Σy = 1433",
    "unlabelled total": CLEAN + "10.5,1433",
    "unlabelled total and mean": CLEAN + "10.5,1433\n2.625,358.25",
    "unlabelled means": CLEAN + "2.625,358.25",
    "unlabelled rounded means": CLEAN + "2.63,358.3",
    "unlabelled mean and total": CLEAN + "2.625,358.25\n10.5,1433",
    "unlabelled mean and spread": CLEAN + "2.625,358.25\n4.19,602.5",
    "means under another name": NAMED + "Whole class,2.6,358.3",
    "total and count": NAMED + "Total,10.5,1433\nN,4,4",
    "total on top": NAMED.replace("Ann", "Total,10.5,1433\nAnn"),
    "a total for each group": NAMED.replace("Cy", "Total,-0.5,105\nCy") + "Total,11,1328",
    "Excel's subtotals": NAMED.replace("Cy", "A Total,-0.5,105\nCy") + "B Total,11,1328",
    "a student called Suma": NAMED.replace("Bo", "Suma"),
    "a level called Total": NAMED.replace("Bo", "Total").replace("Di", "Total"),
    "levels called sum and mean": "g,x,y\nsum,2.5,50\nsum,-3,55\nmean,4,1262\nmean,7,66",
    "total in another language": NAMED + "Razem,10.5,1433",
    "subtotal": NAMED.replace("Cy", "Subtotal,-0.5,105\nCy"),
    "summaries": NAMED + "Average,2.6,358\nMax,7,1262\nSD,4.2,602",
    "footnote": CLEAN + "\nSource: the class register",
    "comment": CLEAN.replace("4,", "# second week\n4,"),
    "repeated header": CLEAN.replace("4,", "x,y\n4,"),
}


@pytest.mark.parametrize("kind", [*SAME, *SAME_WITH_A_NOTE])
def test_a_file_as_people_have_it_reads_as_the_clean_one(kind):
    table = parse_table({**SAME, **SAME_WITH_A_NOTE}[kind])
    assert (table.numbers("x").tolist(), table.numbers("y").tolist()) == (X, Y)
    assert table.numeric_names == ("x", "y")
    assert bool(table.notes) == (kind in SAME_WITH_A_NOTE)


@pytest.mark.parametrize("cell", ["4h", "#DIV/0!", "None", "inf", "3/4", "1e999", "5%", "1_0"])
@pytest.mark.parametrize("row", [1, 3, 5])
def test_a_stray_cell_is_named_with_its_place_when_its_column_is_used(cell, row):
    lines = ["hours,y", "2,51", "3,56", "5,64", "6,54", "8,80"]
    lines[row] = f"{cell},61"
    table = parse_table("\n".join(lines))
    assert len(table.numbers("y")) == 5
    for use in (table.numbers, table.categories):
        with pytest.raises(StatsError) as refusal:
            use("hours")
        assert f"hours (data row {row}, file line {row + 1}), '{cell}'" in str(refusal.value)


@pytest.mark.parametrize(
    "text, with_point, with_comma",
    [('x,y\n"1,234",1\n987,2', 1234, 1.234), ("x;y\n1.234;1\n987;2", 1.234, 1234)],
)
def test_an_ambiguous_number_needs_the_decimal_option(text, with_point, with_comma):
    with pytest.raises(StatsError, match="file line 2.*ambiguous; give --decimal"):
        parse_table(text).numbers("x")
    assert parse_table(text, decimal="point")["x"][0] == with_point
    assert parse_table(text, decimal="comma")["x"][0] == with_comma


def test_one_column_of_decimal_commas_is_not_taken_for_two():
    with pytest.raises(StatsError, match="--decimal comma"):
        parse_table("x\n1,5\n2,5\n3,25")
    assert parse_table("x\n1,5\n2,5", decimal="comma")["x"].tolist() == [1.5, 2.5]


def test_fewer_words_mean_missing_among_text_than_among_numbers():
    table = parse_table("x,g,ok,sex\n1,None,TRUE,F\nn/a,-,false,F\n,NA,TRUE,F\n4,,TRUE,F")
    assert_array_equal(table["x"], [1, np.nan, np.nan, 4])
    assert table["g"].tolist() == ["None", "-", None, None]
    assert table["ok"].tolist() == [True, False, True, True]
    assert table["sex"].tolist() == ["F"] * 4
    assert table.notes == ("in column x, 'n/a' was read as a missing value.",)


def test_percentages_are_shares_and_that_is_said():
    table = parse_table("x,y\n95%,1\n2.5%,2")
    assert table["x"].tolist() == [0.95, 0.025] and "0.95" in table.notes[0]


@pytest.mark.parametrize("text", ["x,y\n1,2\n2,4\n3,6", "x,y\n1,2\n2,4\n3,6\n4,8\n10,20"])
def test_a_last_row_that_adds_up_by_chance_is_kept(text):
    assert len(parse_table(text)) == text.count("\n")


def test_a_last_row_that_may_be_the_means_is_kept_and_that_is_said():
    table = parse_table("x,y\n1,2\n2,5\n4,7\n5,10\n3,6")
    assert len(table) == 5 and "last row is the mean" in table.notes[0]


@pytest.mark.parametrize("other", ["North", "north.", "ｎorth"])
def test_levels_that_look_alike_stay_apart_with_a_note(other):
    table = parse_table(f"g,y\nnorth,1\n{other},2\nsouth,5")
    assert len(set(table["g"])) == 3 and f"'north' and '{other}'" in table.notes[0]


def test_an_accent_is_one_letter_however_it_is_stored():
    assert set(parse_table("g,y\nZo\u00eb,1\nZoe\u0308,2")["g"]) == {"Zoë"}


def test_true_and_false_with_a_gap_are_still_true_and_false():
    for table in (parse_table("t,y\nTRUE,1\n,2\nFALSE,4"), Table({"t": [True, None, False]})):
        assert table.is_logical("t") and "t" not in table.take([0, 1]).numeric_names
        assert table.categories("t").tolist() == ["TRUE", None, "FALSE"]
        assert_array_equal(table.numbers("t"), [1, np.nan, 0])
        assert table.copy().is_logical("t") and table.with_columns(table).is_logical("t")
        assert not table.with_columns({"t": [1, None, 0]}).is_logical("t")


def test_a_sideways_label_may_have_several_words():
    table = parse_table("Hours studied 2 3 4\nMark 50 55 62")
    assert table["hours studied"].tolist() == [2, 3, 4] and table["mark"].tolist() == [50, 55, 62]


def test_years_and_pandas_counters_can_be_column_names():
    assert parse_table(",0,1\n0,2.5,3\n1,4,5\n2,6,6").names == ("0", "1")
    assert parse_table("city,2019,2020\nA,5,6\nB,7,9\nC,1,3").names == ("city", "2019", "2020")


def test_neither_of_two_columns_with_one_name_is_chosen_silently():
    table = parse_table("x,x,y\n1,2,3\n4,5,6")
    assert table.names == ("x.1", "x.2", "y") and table.notes


@pytest.mark.parametrize(
    "text, message",
    [
        ("", "empty"),
        ("x,y\n", "no rows"),
        ("x,y\n1,2\n3,1,234\n5,6\n7,8", "line 3 has 3 cells"),
        ("x,y\n1,5,7\n1,8,9\n2,5,3", "line 2 has 3 cells"),
        ("x y z\n1 2 3\n4 5\n6 7 8\n9 1 2", "line 3 has 2 cells"),
        ('g,y\na,1\n"b,2\nc,3\nd,4', "line 3.*not closed"),
        ('g,y\n"a,1\nb,2\n"c,3\nd,4', "line 2.*not closed"),
        ("x: 1 2 3\ny: 4 5", "x has 3, y has 2"),
        pytest.param("1\n" * (MAX_ROWS + 100), "limit", id="rows"),
        pytest.param("1," * MAX_COLUMNS * 2, "limit", id="columns"),
    ],
)
def test_a_table_that_cannot_be_read_safely_is_refused(text, message):
    with pytest.raises(StatsError, match=message):
        parse_table(text)


@pytest.mark.parametrize("ending", ["", "Total,1,2", "Mean,1,2", "Source: us", "\n,,\n", "sums"])
@pytest.mark.parametrize("gap", ["7", "NA", "", "n/a"])
def test_a_long_file_follows_the_same_rules(gap, ending):
    x, y = np.arange(2500) / 4, np.arange(2500.0) % 9
    y[1500] = 7 if gap == "7" else np.nan
    rows = [f'"a, b",{a},{gap if i == 1500 else b}' for i, (a, b) in enumerate(zip(x, y))]
    ending = f",{x.sum()},{np.nansum(y)}" if ending == "sums" else ending
    table = parse_table("\n".join(["A title", "g,x,y", *rows, ending]))
    assert_array_equal([table["x"], table["y"]], [x, y])
    assert set(table["g"]) == {"a, b"} and "A title" in table.notes[0]


@pytest.mark.parametrize("separator", ",;\t |")
@pytest.mark.parametrize(
    "line",
    ["", "g,x,y", "# week 2", "Subtotal,1,2", "Total,1,2", "a,4h,1", "a,inf,1", "a,−3,?"],
)
def test_a_long_file_reads_as_the_general_reader_would_read_it(line, separator):
    rows = [f"{'ab'[i % 2]},{i / 4},{i % 9}" for i in range(2100)]
    lines = [row.replace(",", separator) for row in ["g,x,y", *rows[:999], line, *rows[999:]]]
    quick = table_from_long_text(lines, separator, None)
    assert quick.to_json() == table_from_rows(split(lines, separator), separator, None).to_json()


def test_a_short_or_a_long_line_deep_in_a_long_file_is_named():
    rows = ["x,y", *(f"{i},{i % 9}" for i in range(2100))]
    table = table_from_long_text([*rows[:999], "7", *rows[999:]], ",", None)
    assert np.isnan(table["y"][998]) and "line 1000 is short" in table.notes[0]
    with pytest.raises(StatsError, match="line 1000 has 3 cells"):
        table_from_long_text([*rows[:999], "7,1,234", *rows[999:]], ",", None)


def test_a_long_file_may_have_decimal_commas_and_thousands():
    text = "x;y\n" + "1,5;2\n" * 2400
    assert set(parse_table(text)["x"]) == {1.5}
    assert set(parse_table(text + "1,5;1.234")["y"]) == {2, 1234}


def test_a_stray_cell_deep_in_a_long_file_is_found():
    table = parse_table("x,y\n" + "1,2\n" * 2400 + "4h,2\n" + "1,2\n" * 50)
    with pytest.raises(StatsError, match="data row 2401, file line 2402"):
        table.numbers("x")


def test_a_file_in_another_encoding_needs_the_option(tmp_path):
    path = tmp_path / "marks.csv"
    for encoding in ("cp1252", "utf-16", "utf-16-le"):
        path.write_text("é,y\n1,2\n", encoding)
        with pytest.raises(StatsError, match="--encoding"):
            read_table(path)
        assert read_table(path, encoding=encoding).names == ("é", "y")
    with pytest.raises(StatsError, match="no text encoding"):
        read_table(path, encoding="klingon")
    with pytest.raises(StatsError, match="cannot read"):
        read_table(tmp_path / "absent.csv")


def test_a_dash_reads_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(CLEAN.encode())))
    assert read_table("-")["x"].tolist() == X


def test_a_workbook_is_read_from_its_first_sheet_with_a_table(tmp_path):
    book = pytest.importorskip("openpyxl").Workbook()
    book.active.append(["Read me first"])
    page = book.create_sheet("Marks")
    for row in [["Marks"], [], ["x", "y"], *zip(X, Y), ["Total", 1433]]:
        page.append(row)
    book.save(path := tmp_path / "marks.xlsx")
    assert read_table(path)["x"].tolist() == read_table(path, sheet="marks")["x"].tolist() == X
    with pytest.raises(StatsError, match="the sheets are Sheet, Marks"):
        read_table(path, sheet="Other")


def test_without_openpyxl_the_message_gives_the_install_command(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "openpyxl", None)
    (tmp_path / "marks.xlsx").touch()
    with pytest.raises(StatsError, match="pip install openpyxl"):
        read_table(tmp_path / "marks.xlsx")


PIECES = [
    *',,;\t|  "\n\n\n\n:.-%#',
    "x",
    "y",
    "1",
    "25",
    "1,234",
    "NA",
    "Total",
    "Mean",
    "sep=",
    "e9",
]


@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_any_text_gives_a_table_or_a_refusal(text):
    try:
        table = parse_table(text)
    except StatsError:
        return
    assert len(table) > 0 and table.to_text() is not None


@given(
    st.lists(
        st.lists(st.integers(-(10**6), 10**6), min_size=3, max_size=3), min_size=1, max_size=4
    ),
    st.sampled_from([(",", "."), (";", ","), ("\t", "."), ("\t", ","), (" ", "."), ("|", ".")]),
)
def test_a_written_table_is_read_back(hundredths, marks):
    separator, decimal = marks
    values = np.array(hundredths) / 100
    lines = [separator.join(f"{v:.2f}".replace(".", decimal) for v in row) for row in values]
    table = parse_table("\n".join([separator.join("abc"), *lines]))
    assert_array_equal([table[name] for name in "abc"], values.T)
