"""An installed copy has every file that the package reads."""

from configparser import ConfigParser
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_every_data_file_is_package_data():
    settings = ConfigParser()
    settings.read(ROOT / "setup.cfg", "utf-8")
    patterns = settings["options.package_data"]["*"].split(", ")
    packages = [path.parent for path in ROOT.glob("scratchstats/**/__init__.py")]
    shipped = {
        p for package in packages for kind in [*patterns, "*.py"] for p in package.glob(kind)
    }
    files = {
        path for path in ROOT.glob("scratchstats/**/*.*") if path.suffix not in (".pyc", ".md")
    }
    assert files - shipped == set()
