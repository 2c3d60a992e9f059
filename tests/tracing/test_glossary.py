"""Each quantity has one entry, and each spelling one meaning unless courses really differ."""

import ast
import re
from collections import Counter, defaultdict
from importlib import import_module
from pathlib import Path

import pytest

import scratchstats
from scratchstats.display.ascii import in_ascii
from scratchstats.display.text import one_line
from scratchstats.homework.reading.spelling import key_of
from scratchstats.tracing import glossary
from scratchstats.tracing.notation import symbol

CHAPTERS = [
    path
    for path in Path(glossary.__file__).parent.glob("*.py")
    if path.stem not in ("__init__", "quantity")
]

SHARED_SPELLINGS = {
    "syx": {"s_xy", "sigma"},  # some books write s as s_y·x
    "xh": {"x0", "new_design"},  # the new point, for a line and for a general model
}


def test_no_chapter_has_a_key_twice():
    for chapter in CHAPTERS:  # Python would keep the second and say nothing
        dicts = [n for n in ast.walk(ast.parse(chapter.read_bytes())) if isinstance(n, ast.Dict)]
        keys = Counter(k.value for d in dicts for k in d.keys if isinstance(k, ast.Constant))
        assert max(keys.values()) == 1, keys.most_common(1)


def test_every_chapter_is_in_the_glossary_and_no_two_share_a_key():
    chapters = [import_module(f"{glossary.__name__}.{path.stem}") for path in CHAPTERS]
    keys = [key for chapter in chapters for key in chapter.ENTRIES]
    assert sorted(keys) == sorted(glossary.quantities())


def test_no_spelling_has_two_meanings_by_accident():
    meanings = defaultdict(set)
    for kind, quantity in glossary.quantities().items():
        for spelling in quantity.spellings.split():
            for of in quantity.of.split() or ["x"]:
                meanings[key_of(spelling.format(x="x", y="y", of=of))].add(kind)
    assert {key: kinds for key, kinds in meanings.items() if len(kinds) > 1} == SHARED_SPELLINGS


def test_every_step_in_the_source_has_an_entry():
    source = "".join(p.read_text("utf-8") for p in Path(scratchstats.__path__[0]).rglob("*.py"))
    kinds = set(re.findall(r'\b(?:step|given)\(\s*"([\w.]+)"', source))
    assert len(kinds) > 100
    assert {kind.replace("_yy", "_xx") for kind in kinds} <= set(glossary.quantities())


def test_a_step_with_no_entry_is_refused_with_the_nearest():
    with pytest.raises(scratchstats.StatsError, match="no 'slop'.*slope"):
        glossary.term("slop")


def test_every_symbol_is_laid_out_whatever_it_is_of():
    subjects = [glossary.variable("x"), glossary.variable("x1"), glossary.coefficient(2, "wt")]
    for kind, quantity in glossary.quantities().items():
        for of in subjects if "{of}" in quantity.symbol else subjects[:1]:
            printed = in_ascii(one_line(symbol(glossary.term(kind, of))))
            assert not re.search(r"[][{}`\\]", printed), kind


def test_the_rank_of_a_numbered_variable_has_a_subscript_within_a_subscript():
    assert one_line(symbol(glossary.term("rank", glossary.variable("x1")))) == "Rx₁"
