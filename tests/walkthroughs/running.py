"""Run a walkthrough as a student does, and pick out what it prints."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FOLDER = ROOT / "walkthroughs"
SCRIPTS = {int(script.name[:2]): script for script in sorted(FOLDER.glob("[0-9][0-9]_*.py"))}
FROM_R = json.loads(Path(__file__).with_name("answers.json").read_text("utf-8"))


def run(number, folder, *arguments, keys="", encoding="utf-8"):
    """Return what a script prints, run in a folder with no window. A warning is a failure."""
    done = subprocess.run(
        [sys.executable, "-W", "error::RuntimeWarning", SCRIPTS[number], *arguments],
        cwd=folder,
        env=os.environ | {"MPLBACKEND": "Agg", "PYTHONIOENCODING": encoding},
        input=keys,
        capture_output=True,
        encoding=encoding,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def exercises_in(output):
    """Return each exercise's question and command, by its label."""
    pattern = r"^(\d+[a-c])\. (.*?)\n\n    (scratchstats check [^\n]*)"
    found = re.findall(pattern, output, re.MULTILINE | re.DOTALL)
    return {label: (question, command) for label, question, command in found}
