from functools import cache
from types import SimpleNamespace

import pytest

from tests.walkthroughs.running import run


@pytest.fixture(scope="session")
def walked(tmp_path_factory):
    """Run each walkthrough once, in an empty folder far from the project."""

    @cache
    def walk(number):
        folder = tmp_path_factory.mktemp("walk")
        return SimpleNamespace(folder=folder, output=run(number, folder))

    return walk
