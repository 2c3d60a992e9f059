"""The working, read as a marker would read it."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import scratchstats as ss
from tests.correlation.reference import (
    HOURS,
    MARKS,
    PEARSON_ROUTES,
    SIDES,
    SPEARMAN_ROUTES,
    TIED,
    exact_r,
    pairs,
)

ROUTES = [("pearson", r) for r in PEARSON_ROUTES] + [("spearman", r) for r in SPEARMAN_ROUTES]


def working(call, *arguments, round_to=None, **options):
    with ss.trace(round_to) as work:
        call(*arguments, **options)
    return work.to_text()


def headers(text):
    return [re.split(r"\s{2,}", line.strip()) for line in re.findall(r"(?m)^ +i  .*", text)]


@pytest.mark.parametrize("method, route", ROUTES)
def test_a_test_counts_its_rows_once_fits_the_page_and_concludes_with_names(method, route):
    text = working(ss.cor_test, *TIED, method, route=route, labels=("maths", "music"))
    assert text.splitlines().count("n = 5") == 1
    assert max(map(len, text.replace("\u0304", "").splitlines())) <= 100
    assert "music tends to rise as maths rises" in text and "Reject H₀ at the 5% level" in text


def test_the_coded_and_the_d_squared_routes_each_have_one_table():
    coded = working(ss.pearson, *TIED, "coded")
    assert headers(coded) == [["i", "x", "y", "u", "v", "u²", "v²", "uv"]]
    assert headers(working(ss.spearman, *TIED, "d2")) == [["i", "x", "y", "Rx", "Ry", "d", "d²"]]


def test_the_users_own_coding_is_the_one_worked():
    with ss.trace() as work:
        r = ss.pearson(*TIED, "coded", origin=(80, 70), unit=(5, 10))
    assert work["u"].tolist() == [0, 1, 1, -2, 2] and work["v"].tolist() == [0, 1, 2, -1, 2.5]
    assert r == approx(exact_r(*TIED))


def test_ties_and_the_count_of_pairings_are_shown():
    text = working(ss.cor_test, *TIED, "spearman", highest_first=True)
    assert "85 occurs 2 times, in places 2 and 3, so each has rank (2 + 3) / 2 = 2.5." in text
    assert "p(ρ) = N(|ρ′| ≥ |ρ|) / n! = 4 / 5! = 0.0333333" in text
    assert "The table is for untied ranks" in text


def test_a_null_other_than_0_is_tested_by_z_with_its_critical_value():
    test = ss.cor_test(HOURS, MARKS, alternative="greater", null=0.9)
    assert (test.statistic_name, test.df) == ("z", None)
    assert "critical z at the 5% level: 1.645" in test.to_text()


def test_rows_keep_their_numbers_when_others_are_dropped():
    text = working(ss.cor_test, [1, None, 3, 4, 6], [2, 3, 5, 4, 9])
    assert re.findall(r"(?m)^  (\d) ", text) == ["1", "3", "4", "5"]


def test_a_matrix_names_each_pair_and_numbers_its_ranks():
    text = working(ss.cor_matrix, ss.datasets.mtcars.select("wt", "mpg", "hp"), "spearman")
    assert "R₃ = rank(x₃)" in text and "mpg and hp:" in text and "_[" not in text


def test_an_r_that_rounds_to_1_is_not_called_perfect_and_the_damage_is_said():
    with ss.trace(round_to=2) as work:
        test = ss.cor_test(HOURS, MARKS)
    assert test.estimate == 1 and "perfect" not in work.to_text()
    assert "without rounding, r = 0.9985" in test.notes[0] and "spoiled" in test.notes[0]
    with ss.trace(round_to=4):
        assert "spoiled" not in ss.cor_test(HOURS, MARKS).notes[0]


@given(
    pairs(st.integers(0, 30).map(lambda k: k / 100) | st.integers(0, 3), most=6),
    st.sampled_from(ROUTES),
    st.sampled_from(SIDES),
    st.integers(0, 3),
)
def test_any_rounding_gives_a_page_with_the_unrounded_answer_on_it(data, how, side, decimals):
    with ss.trace(round_to=decimals) as work:
        test = ss.cor_test(*data, how[0], side, route=how[1])
    text = work.to_text() + test.to_text()
    assert "without rounding" in text and "nan" not in text
    assert not test.pvalue > 1
