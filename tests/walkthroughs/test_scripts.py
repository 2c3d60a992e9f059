"""Every walkthrough runs, has all its parts, and says what R says."""

import re

import pytest
from matplotlib.image import imread

from scratchstats.display.text import width
from tests.walkthroughs.running import FOLDER, FROM_R, ROOT, SCRIPTS, exercises_in, run

scripts = pytest.mark.parametrize("number", SCRIPTS)


def parts_of(output):
    return re.findall(r"^══ (.*?) ═", output, re.MULTILINE)


@scripts
def test_it_goes_from_a_question_to_exercises(walked, number):
    output = walked(number).output
    assert output.splitlines()[1].startswith(f"{number}. ")
    assert "?" in output.partition("\n══ ")[0]
    order = "By hand.*The trace.*Real data.*What can go wrong.*Read next.*Exercises"
    assert re.search(order, " ".join(parts_of(output)), re.IGNORECASE)
    assert len(exercises_in(output)) in (2, 3)


@scripts
def test_it_fits_the_screen_and_shows_no_raw_value(walked, number):
    output = walked(number).output.replace(ROOT.as_posix() + "/", "")
    assert [line for line in output.splitlines() if width(line) > 100] == []
    assert re.findall(r"\bnan\b|np\.|array\(|[{}]|\d\.\d{11}", output) == []


@scripts
def test_its_pictures_are_where_it_says(walked, number):
    walk = walked(number)
    named = re.findall(r"Saved as (.*)", walk.output)
    assert named
    assert sorted(walk.folder / name for name in named) == sorted(walk.folder.rglob("*.*"))
    assert all(imread(walk.folder / name).std() > 0 for name in named)


@scripts
def test_the_files_that_it_names_exist(walked, number):
    output = walked(number).output
    source = ROOT / re.search(r"══ Read next ═+\s+(\S+)", output)[1]
    assert source.is_file()
    for name in re.findall(
        r"(?<![\w/])[\w/]+\.(?:py|md)\b", output.rpartition("Next: ")[0] or output
    ):
        assert (ROOT / name).is_file() or (source.parent / name).is_file(), name
    if number + 1 in SCRIPTS:
        assert output.rstrip('"\n').endswith(SCRIPTS[number + 1].name)


@scripts
def test_its_prose_has_the_figures_that_r_gives(walked, number):
    prose = " ".join(walked(number).output.replace("−", "-").split())
    assert [phrase for phrase in FROM_R["phrases"][str(number)] if phrase not in prose] == []


def test_pause_waits_before_each_part(tmp_path):
    output = run(2, tmp_path, "--pause", keys="\n" * 20)
    assert output.count("Enter to go on") == len(parts_of(output)) > 0


def test_pause_stops_asking_when_nobody_answers(tmp_path):
    output = run(2, tmp_path, "--pause")
    assert output.count("Enter to go on") == 1
    assert parts_of(output)[-1] == "Exercises"


def test_save_chooses_the_folder(tmp_path):
    run(2, tmp_path, "--save", "my pictures")
    assert list(tmp_path.rglob("*.png")) == [tmp_path / "my pictures" / "02_ranks.png"]


def test_a_terminal_without_unicode_gets_it_spelled_out(tmp_path):
    output = run(2, tmp_path, encoding="ascii")
    assert "Spearman's rho" in output
    assert "??" not in output


def test_the_syllabus_lists_every_walkthrough():
    syllabus = (FOLDER / "README.md").read_text("utf-8")
    assert re.findall(r"]\((\d\d_\w+\.py)\)", syllabus) == [path.name for path in SCRIPTS.values()]
    assert list(SCRIPTS) == list(range(1, 13))


@pytest.mark.parametrize("picture", sorted(FOLDER.glob("pictures/*")), ids=lambda path: path.name)
def test_each_picture_in_the_syllabus_is_one_that_a_script_draws(walked, picture):
    drawn = walked(int(picture.name[:2])).folder / "figures" / picture.name
    assert imread(drawn).shape == imread(picture).shape
