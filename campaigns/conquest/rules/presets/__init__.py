"""The shipped rule packs."""

import tomllib
from functools import cache
from importlib.resources import files

from campaigns.conquest.rules.pack import Pack


@cache
def presets() -> dict[str, Pack]:
    return {"april-2024": Pack.model_validate(tomllib.loads((files(__name__) / "april-2024.toml").read_text("utf-8")))}
