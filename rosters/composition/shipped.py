"""The profiles that come with Musterhall."""

import tomllib
from functools import cache
from importlib.resources import files

from rosters.composition.profile import Profile

_KEYS = ("ninth-age", "old-world", "8th", "7th")


def profiles() -> dict[str, Profile]:
    return {key: _read(key) for key in _KEYS}


@cache
def _read(key: str) -> Profile:
    text = (files("rosters.composition") / "data" / f"{key}.toml").read_text(encoding="utf-8")
    return Profile.model_validate(tomllib.loads(text))
