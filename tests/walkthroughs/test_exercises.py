"""Each exercise's printed command accepts R's answers, and rejects a wrong one in any blank."""

import json
import re
import shlex

import pytest

from scratchstats.cli.main import main
from tests.walkthroughs.running import FROM_R, SCRIPTS, exercises_in

ANSWERS = FROM_R["answers"]


def command_of(label, walked):
    return exercises_in(walked(int(label[:-1])).output)[label][1]


def marked(command, answers, capsys):
    """Fill in the blanks to four figures, run the command, and return its status and verdicts."""

    def filled(blank):
        return blank[1] + "=" + ",".join(f"{value:.4g}" for value in answers[blank[1]])

    words = shlex.split(re.sub(r"(\S+)=_", filled, command))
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
