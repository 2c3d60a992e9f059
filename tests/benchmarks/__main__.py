"""Print the tables of walkthroughs/manual/speed.md. Install the peers with ".[benchmark]"."""

import argparse
import os
import platform
import re
from importlib.metadata import version
from pathlib import Path

from tests.benchmarks import goals, processes, survey

SECTIONS = {
    "goals": goals.table,
    "startup": processes.startup_table,
    "million": processes.million_table,
    "python": survey.python_table,
    "commands": survey.commands_table,
}
LIBRARIES = ("numpy", "scipy", "statsmodels", "pandas", "matplotlib")


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
    parser.add_argument("--only", default="", metavar="TEXT", help="just the tasks with this text")
    parser.add_argument("--into", type=Path, metavar="PAGE", help="also renew this page's tables")
    args = parser.parse_args()
    if unknown := set(args.sections) - set(SECTIONS):
        parser.error(f"there is no section called {min(unknown)}")
    if args.only and args.into:
        parser.error("--into writes whole tables, so it can't go with --only")
    publish("machine", machine(), args.into)
    for name in args.sections or SECTIONS:
        publish(name, SECTIONS[name](args.only), args.into)


def machine():
    cpuinfo = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", cpuinfo.read_text()) if cpuinfo.exists() else None
    versions = ", ".join(f"{name} {version(name)}" for name in LIBRARIES)
    threads = os.environ.get("OPENBLAS_NUM_THREADS", "not set")
    return (
        f"Measured on {os.cpu_count()} cores of {model[1] if model else platform.machine()}, under "
        f"{platform.system()}, with Python {platform.python_version()},\n{versions}. "
        f"`OPENBLAS_NUM_THREADS` was {threads}."
    )


def publish(name, text, page):
    """Print the text, and put it between the page's <!-- name --> and <!-- end --> lines."""
    print(f"<!-- {name} -->\n\n{text}\n", flush=True)
    if page:
        before, mark, rest = page.read_text("utf-8").partition(f"<!-- {name} -->")
        _, end, after = rest.partition("<!-- end -->")
        if not end:
            raise SystemExit(f"{page} has no place marked for {name}")
        page.write_text(f"{before}{mark}\n\n{text}\n\n{end}{after}", "utf-8")


if __name__ == "__main__":
    main()
