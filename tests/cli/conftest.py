"""Run the command line in this process, in an empty folder."""

import shlex
from typing import NamedTuple

import pytest

from scratchstats.cli.main import main


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(command):
        try:
            status = main(shlex.split(command))
        except SystemExit as stop:  # as argparse ends
            status = stop.code
        return Outcome(status, *capsys.readouterr())

    return run
