"""Plain text: where lines break, how columns line up, and its spelling in ASCII."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scratchstats.display import blocks as b
from scratchstats.display import text
from scratchstats.display.ascii import in_ascii
from scratchstats.display.wrapping import width, wrapped_maths, wrapped_prose
from tests.formats.samples import naming, samples


@pytest.mark.parametrize("phrase", ["(p = 0.02)", "(Bonferroni p < 1e-300)", "|ρ| ≥ 0.8857"])
def test_a_line_does_not_break_inside_a_figure(phrase):
    for before in range(70, 101):
        assert phrase in "\n".join(wrapped_prose(f"{'word ' * 12}{'a' * (before - 60)} {phrase}."))


def test_a_formula_breaks_before_an_operator_outside_its_brackets():
    first, *others = wrapped_maths(" + ".join(["(1.23456 − 7) × (8 + 9.87654)"] * 9), indent=4)
    assert others
    assert all(line.startswith("    + (") for line in others)


@given(
    st.lists(st.sampled_from(["a", "x̄", "時", "=", "(", ")", " ", " ", "+", "z" * 60]), min_size=40)
)
def test_wrapping_fits_the_page_and_loses_nothing(pieces):
    whole = "".join(pieces)
    for lines in (wrapped_prose(whole), wrapped_prose(whole, 4), wrapped_maths(whole, 23)):
        assert max(map(width, lines)) <= 100
        assert "".join(lines).replace(" ", "") == whole.replace(" ", "")


@pytest.mark.parametrize("kind", samples())
def test_every_sample_fits_100_columns(kind):
    assert max(map(width, samples()[kind].to_text().splitlines())) <= 100


def test_a_long_name_does_not_widen_the_working():
    for work in naming("the number of hours spent in revision " * 2 + "each week")[-2:]:
        assert max(map(width, work.to_text().splitlines())) <= 100


def test_bars_hats_and_wide_characters_keep_columns_in_line():
    lines = text.render([b.Grid(["x̄", "β̂₁"], [["時間", "1"], ["1", "22.5"]])]).splitlines()
    assert lines == ["     x̄     β̂₁", "  時間      1", "     1   22.5"]


def test_a_slightly_wide_table_closes_up_rather_than_break_in_two():
    assert len(text.render([b.Grid(["12345678"] * 10, [["1"] * 10])]).splitlines()) == 2


def test_ascii_spells_a_bar_or_hat_on_any_letter_but_not_inside_a_word():
    assert in_ascii("ē + ŵ − Σā") == "ebar + what - sum abar"
    assert in_ascii("fête") == r"f\xeate"
