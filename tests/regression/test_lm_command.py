"""scratchstats lm"""

import json
import string

import pytest

from scratchstats.cli.main import main
from tests.regression.reference import R, agree

LETTERS = " + ".join(string.ascii_lowercase)


@pytest.fixture
def run(capsys):
    def run(*words, status=0):
        assert main(["lm", *map(str, words)]) == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return run


def result(run, *words):
    return json.loads(run(*words, "--format", "json"))["result"]


def test_typed_numbers_need_no_formula(run):
    found = result(run, "--x", "2,3,4,5,6", "--y", "50,55,62,66,72", "--anova")
    assert found["coef"] == {"(Intercept)": 39, "x": 5.5}
    assert found["anova"]["sum_sq"] == [302.5, 1.5]


@pytest.mark.parametrize("new", ["wt=2.5,3.5", "WT=2.5, 3.5", "2.5,3.5"])
def test_predict_gives_both_intervals(run, new):
    found = result(run, "mpg ~ wt", "mtcars", "--predict", new)
    for kind, expected in R["mpg_at"].items():
        agree(found[kind], expected)


def test_predict_takes_levels_and_spreads_a_lone_value(run, tmp_path):
    rows = [f'{y},{x},"{g}"' for y, x, g in zip([1, 2, 4, 11, 12, 14], [1, 2, 3] * 2, "aaabbb")]
    path = tmp_path / "data.csv"
    path.write_text("\n".join(["y,x,g", *rows]).replace('"b"', '"Bath, UK"'))
    found = result(run, "y ~ x + g", path, "--predict", "x=2,4", "g=Bath, UK")
    agree(found["prediction"]["fit"], [37 / 3, 46 / 3])


def test_the_trace_works_intervals_only_at_the_level_asked_for(run):
    text = run("dist ~ speed", "cars", "--trace", "--level", "0.9")
    assert "With 90% confidence" in text
    assert "95%" not in text


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (["cars"], "a formula comes first"),
        (["dist ~ sped", "cars"], "Did you mean 'speed'"),
        (["dist ~ speed", "cars", "--level", "95"], "between 0 and 1"),
        (["dist ~ speed", "cars", "--route", "qr"], "route must be one of"),
        (["dist ~ speed", "cars", "--predict", "dist=3"], "dist is not one"),
        (["dist ~ speed", "cars", "--predict", "speed="], "no value for speed"),
        (["dist ~ speed", "cars", "--predict", "speed=1", "speed=2"], "twice"),
        (["mpg ~ wt + hp", "mtcars", "--predict", "3"], "NAME=VALUES"),
        (["mpg ~ wt + hp", "mtcars", "--predict", "wt=3"], "needs a value of hp"),
        (["mpg ~ wt + hp", "mtcars", "--predict", "wt=2,3", "hp=1,2,3"], "as many values"),
    ],
)
def test_a_mistake_gets_a_reason(run, words, reason):
    assert reason in run(*words, status=2)


@pytest.mark.parametrize(
    ("formula", "limit"),
    [
        ("Y ~ poly(x, 100000)", "30"),
        (f"Y ~ ({LETTERS})^26", "200 columns"),
        ("Y ~ " + "(" * 10_000 + "x" + ")" * 10_000, "20,000"),
        ("Y ~ " + "(" * 5000 + "x" + ")" * 5000, "30"),
        ("Y ~ I(x * 1e999999999)", "out of range"),
        ("Y ~ factor(x)", "200"),
    ],
    ids=["degree", "expansion", "length", "nesting", "number", "levels"],
)
def test_a_formula_past_a_limit_is_refused_briefly(run, tmp_path, formula, limit):
    rows = [",".join([str(i % 300)] * 26 + [str(i)]) for i in range(600)]
    path = tmp_path / "wide.csv"
    path.write_text("\n".join([",".join([*string.ascii_lowercase, "out"]), *rows]))
    message = run(formula.replace("Y", "out"), path, status=2)
    assert limit in message
    assert len(message) < 600
