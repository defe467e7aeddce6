"""./setup-server and ./upgrade, in a clone of their own, with a `docker` that only notes what it is asked."""

import os
import re
import shutil
import subprocess

import pytest

from tests.hosting.test_running import ROOT

DOCKER = """#!/bin/sh
echo "$*" >> ../asked
[ "$2" != logs ] || echo "Make the first account and your club: https://club.example.org/setup/abc/"
[ "$2" != "$FAILING" ]
"""


@pytest.fixture
def shell(tmp_path):
    (tmp_path / "docker").write_text(DOCKER)
    (tmp_path / "docker").chmod(0o755)
    (tmp_path / "origin").mkdir()
    for script in ("setup-server", "upgrade"):
        shutil.copy(ROOT / script, tmp_path / "origin")
    env = {"PATH": f"{tmp_path}:{os.environ['PATH']}", "HOME": str(tmp_path)}
    (tmp_path / ".gitconfig").write_text("[user]\nname = Ann\nemail = ann@example.org\n")

    def run(line, folder="clone"):
        return subprocess.run(line, shell=True, env=env, cwd=tmp_path / folder, capture_output=True, text=True)

    run(
        "git init && git add . && git commit -m Old && git clone . ../clone && git commit --allow-empty -m New",
        "origin",
    )
    return run


def test_set_up_makes_a_private_password_once_and_prints_the_first_link(shell, tmp_path):
    settings = tmp_path / "clone/.env"
    assert (shell("./setup-server 'my club'").returncode, settings.exists()) == (1, False)

    assert "/setup/abc/" in shell("./setup-server https://Club.example.org/").stdout
    written = settings.read_text()

    assert "MUSTERHALL_URL=https://club.example.org\nCOMPOSE_PROFILES=https\n" in written
    assert re.search(r"POSTGRES_PASSWORD=[0-9a-f]{48}\n", written)
    assert settings.stat().st_mode & 0o777 == 0o600
    assert [shell(f"./setup-server {name}.example.org").returncode for name in ("club", "other")] == [0, 1]
    assert settings.read_text() == written


def test_an_upgrade_restarts_only_after_a_good_build_and_remembers_the_way_back(shell, tmp_path):
    assert "running as before" in shell("touch .env; FAILING=build ./upgrade").stderr
    assert "compose up" not in (tmp_path / "asked").read_text()

    assert shell("./upgrade").returncode == 0

    assert "compose up" in (tmp_path / "asked").read_text()
    assert shell("git show -s --format=%s HEAD before-upgrade").stdout.split() == ["New", "Old"]
