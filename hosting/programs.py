"""Finds the programs that Musterhall uses, and installs the platform's own package of any that is missing."""

import glob
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from hosting.env import SetupError, is_root

OLDEST_POSTGRES = 15
CONDA_PREFIX = Path("/opt/musterhall-postgres") if is_root() else Path.home() / ".local/opt/musterhall-postgres"
POSTGRES_FOLDERS = (
    "/usr/lib/postgresql/*/bin",
    "/usr/pgsql-*/bin",
    "/opt/homebrew/opt/postgresql*/bin",
    "/usr/local/opt/postgresql*/bin",
    "/Applications/Postgres.app/Contents/Versions/*/bin",
    f"{glob.escape(str(CONDA_PREFIX))}/bin",
)
BROWSERS = (
    "chromium-headless-shell",  # Chromium with no windows, which is lighter
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)


def installed_postgres() -> dict[int, Path]:
    """Each usable major version, with the folder that holds its programs."""
    if chosen := os.environ.get("MUSTERHALL_POSTGRES_BIN"):
        folders = [Path(chosen)]
    else:
        folders = [Path(folder) for pattern in POSTGRES_FOLDERS for folder in glob.glob(pattern)]
        if on_path := shutil.which("pg_ctl"):
            folders.append(Path(on_path).resolve().parent)
    found: dict[int, Path] = {}
    for folder in dict.fromkeys(folders):
        if all(os.access(folder / name, os.X_OK) for name in ("postgres", "initdb", "pg_ctl")):
            banner = subprocess.run([folder / "postgres", "--version"], capture_output=True, text=True).stdout
            if (version := re.search(r"\) (\d+)", banner)) and int(version[1]) >= OLDEST_POSTGRES:
                found.setdefault(int(version[1]), folder)
    return found


def postgres_folder(major: int | None = None) -> Path:
    found = installed_postgres()
    if major is not None and major not in found:
        raise SetupError(f"Your data was made by PostgreSQL {major}, whose programs were not found. Install it again.")
    if not found:
        raise SetupError(
            f"PostgreSQL {OLDEST_POSTGRES} or newer was not found. {_advice('postgres')} "
            "Or set DATABASE_URL to use a database elsewhere."
        )
    return found[major or max(found)]


def chromium() -> str | None:
    names = [os.environ.get("MUSTERHALL_BROWSER", ""), *BROWSERS]
    return next(filter(None, (shutil.which(name) for name in names if name)), None)


def _install_commands(program: str) -> tuple[list[list[str]], bool]:
    """The commands that install a program here, and whether this user may run them."""
    packages = "postgresql" if program == "postgres" else "^chromium(-headless-shell)?$"  # both, where there are both
    apt = [["apt-get", "update"], ["apt-get", "install", "-y", packages]]
    if shutil.which("apt-get") and is_root():
        return apt, True
    if shutil.which("brew"):
        return [["brew", "install", *(["postgresql@17"] if program == "postgres" else ["--cask", "chromium"])]], True
    if shutil.which("micromamba") and program == "postgres":
        return [["micromamba", "create", "-y", "-p", str(CONDA_PREFIX), "-c", "conda-forge", "postgresql"]], True
    return [["sudo", *command] for command in apt], False


def _advice(program: str) -> str:
    commands, _ = _install_commands(program)
    return f"Install it with: {' && '.join(map(shlex.join, commands))}"


def ensure(program: str) -> None:
    find, name = (installed_postgres, "PostgreSQL") if program == "postgres" else (chromium, "Chromium")
    if find():
        return
    if program == "postgres" and (chosen := os.environ.get("MUSTERHALL_POSTGRES_BIN")):
        raise SetupError(f"MUSTERHALL_POSTGRES_BIN is {chosen}, which holds no PostgreSQL {OLDEST_POSTGRES} or newer.")
    commands, allowed = _install_commands(program)
    if allowed:
        for command in commands:
            print(f"{name} is missing. Running: {shlex.join(command)}", flush=True)
            subprocess.run(command, env={**os.environ, "DEBIAN_FRONTEND": "noninteractive"}, stdin=subprocess.DEVNULL)
    if not find():
        raise SetupError(f"{name} was not found, or is too old. {_advice(program)}")


if __name__ == "__main__":
    try:
        for wanted in sys.argv[1:]:
            ensure(wanted)
    except SetupError as problem:
        sys.exit(str(problem))
