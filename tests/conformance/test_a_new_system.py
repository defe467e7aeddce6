"""A game system is one folder and one line. It is installed in a process of its own, so no other test meets it."""

import os
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent


def test_the_toy_system_is_under_200_lines():
    files = [each for each in (HERE / "duel").rglob("*") if each.suffix in (".py", ".html")]
    lines = sum(len(each.read_text().splitlines()) for each in files if each.parent.name != "migrations")
    assert 100 < lines < 200


def test_the_toy_system_plays_and_passes_the_conformance_suite():
    tests = [HERE / "test_promises.py", HERE / "a_duel_is_played.py"]
    line = [sys.executable, "-m", "pytest", "-q", "--ds", "tests.conformance.with_a_duel", "-k", "duel", *tests]
    alone = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_XDIST")}
    done = subprocess.run(line, capture_output=True, text=True, env=alone, cwd=HERE.parents[1], timeout=600)
    assert done.returncode == 0 and "2 passed" in done.stdout, done.stdout + done.stderr
