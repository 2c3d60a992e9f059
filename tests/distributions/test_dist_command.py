import argparse
import json

import pytest

from scratchstats.cli import dist
from scratchstats.errors import StatsError
from scratchstats.tracing.working import trace


def run(command):
    parser = argparse.ArgumentParser()
    dist.add_arguments(parser)
    return dist.run(parser.parse_args(command.split()))


@pytest.mark.parametrize(
    ("command", "name", "printed"),
    [
        ("t --df 8 --upper 0.025", "critical_value", 2.306),
        ("Student-T --df 8 --lower 2.5%", "critical_value", -2.306),
        ("Z --two-sided 0,05", "critical_value", 1.960),
        ("F --df 3 16 --upper .05", "critical_value", 3.239),
        ("f --df 3,16 --upper .05", "critical_value", 3.239),
        ("χ² --df 10 --two-sided 0.05", "lower_critical_value", 3.247),
        ("chi-squared --df 10 --two-sided 0.05", "upper_critical_value", 20.483),
        ("r --n 10 --two-sided 0.05", "critical_value", 0.632),
        ("r --df 8 --lower 0.025", "critical_value", -0.632),
        ("r --n 10 --at 0.632", "two_sided_p", 0.05),
        ("r --n 10 --at 1", "two_sided_p", 0),
        ("rho --n 7 --upper 0.05", "critical_value", 0.714),
        ("t --df 8 --at -2.306", "two_sided_p", 0.05),
        ("normal --at 0", "density", 0.399),
    ],
)
def test_answers_agree_with_printed_tables_traced_or_not(command, name, printed):
    assert round(run(command).data()[name], 3) == printed
    with trace():
        assert round(run(command).data()[name], 3) == printed


@pytest.mark.parametrize(
    ("command", "row"),
    [
        ("t", "∞ 1.282 1.645 1.960 2.326 2.576 3.090 3.291"),
        ("t --df 8 --two-sided 0.05 --table", "8 2.306"),
        ("f", "10 4.96 4.10 3.71 3.48 3.33"),
        ("f --table --upper 0.01", "∞ 6.63 4.61 3.78"),
        ("f --df 3 16", "16 2.462 3.239"),
        ("chi2", "10 2.156 2.558 3.247 3.940 4.865 15.987 18.307 20.483 23.209 25.188"),
        ("normal", "1.9 0.9713 0.9719"),
        ("r", "8 10 0.4428 0.5494 0.6319"),
        ("rho", "6 0.657 0.829 0.886 0.943 1.000 – –"),
    ],
)
def test_tables_hold_the_textbook_rows_and_fit_the_page(command, row):
    table = run(command)
    lines = table.to_text().splitlines()
    assert any(" ".join(line.split()).startswith(row) for line in lines)
    assert max(map(len, lines)) <= 100
    assert len(json.loads(table.to_json())["result"]["values"]) == len(table.rows)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("nromal", "Did you mean 'normal'"),
        ("t --upper 0.05", "--df 8"),
        ("t --n 10 --upper 0.05", "--df 8"),
        ("f --df 3 --at 2", "--df 3 16"),
        ("normal --df 3", "no degrees of freedom"),
        ("t --df 0 --at 1", "df must be"),
        ("t --df 8 --upper 5", "between 0 and 1"),
        ("t --df eight --at 1", "not a number"),
        ("t --at 2 --table", "leave out --table"),
        ("r --n 2 --upper 0.05", "whole number from 3"),
        ("r --n 10 --at 1.2", "between −1 and 1"),
        ("rho --df 8 --upper 0.05", "--n 10"),
        ("rho --n 4 --two-sided 0.05", "not even a perfect"),
        ("rho --n 9 --at 0.5", "--method spearman"),
    ],
)
def test_a_question_that_has_no_answer_is_refused_with_the_way_out(command, message):
    with pytest.raises(StatsError, match=message):
        run(command)
