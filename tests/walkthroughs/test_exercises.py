"""Each exercise's printed command accepts R's answers, and rejects a wrong one in any blank."""

import json
import re
import shlex
from pathlib import Path

import pytest

from scratchstats.cli.main import main
from tests.walkthroughs.running import FROM_R, SCRIPTS, exercises_in

ANSWERS = FROM_R["answers"]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def command_of(label, walked):
    return exercises_in(walked(int(label[:-1])).output)[label][1]


def marked(command, answers, capsys):
    """Fill in the blanks to four figures, run the command, and return its status and verdicts."""

    def filled(blank):
        return blank[1] + "=" + ",".join(f"{value:.4g}" for value in answers[blank[1]])

    words = shlex.split(re.sub(r"(\S+)=_", filled, command))
    if words[2].endswith(".txt"):  # the student mends a copy of the file
        question, heading, working = Path(words[2]).read_text("utf-8").partition("\nWorking\n")
        words[2] = "mended.txt"
        Path(words[2]).write_text(question + heading + re.sub(r"(\S+) = .*", filled, working))
    status = main([*words[1:], "--format", "json"])
    findings = json.loads(capsys.readouterr().out)["result"]["findings"]
    return status, {finding["label"]: finding["verdict"] for finding in findings}


def test_every_exercise_has_an_answer(walked):
    labels = [label for number in SCRIPTS for label in exercises_in(walked(number).output)]
    assert labels == list(ANSWERS)


@pytest.mark.parametrize("label", ANSWERS)
def test_rs_answers_are_marked_correct(label, walked, capsys):
    status, verdicts = marked(command_of(label, walked), ANSWERS[label], capsys)
    assert status == 0
    assert verdicts == dict.fromkeys(ANSWERS[label], "correct")


@pytest.mark.parametrize(("label", "name"), [(k, name) for k in ANSWERS for name in ANSWERS[k]])
def test_a_wrong_answer_is_marked_wrong(label, name, walked, capsys):
    spoiled = ANSWERS[label] | {name: [0.7531 * value or 0.3 for value in ANSWERS[label][name]]}
    status, verdicts = marked(command_of(label, walked), spoiled, capsys)
    assert status == 1
    assert verdicts[name] == "wrong"


def test_the_file_to_mend_has_the_one_slip_that_it_promises(walked, capsys):
    assert main([*shlex.split(command_of("12a", walked))[1:], "--format", "json"]) == 1
    findings = json.loads(capsys.readouterr().out)["result"]["findings"]
    faults = {f["label"]: f["verdict"] for f in findings if f["verdict"] != "correct"}
    assert faults == {"Sxx": "wrong", "r": "carried"}


def test_the_other_commands_that_are_suggested_run(walked):
    text = "".join(walked(number).output for number in SCRIPTS).replace("YOUR_T", "1.414")
    commands = re.findall(r"(?:`|^    )scratchstats (?!check)([^`\n]*)", text, re.MULTILINE)
    assert {command.split()[0] for command in commands} == {"dist", "cor", "lm", "report", "solve"}
    assert [command for command in commands if main(shlex.split(command)) != 0] == []
