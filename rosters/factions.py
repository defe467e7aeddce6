"""The factions that we know by name. A roster may also name one that we do not."""

import re
import tomllib
import unicodedata
from importlib.resources import files

OLD_WORLD = "old-world"
NINTH_AGE = "ninth-age"
GAMES = {OLD_WORLD: "Warhammer: The Old World", NINTH_AGE: "The 9th Age"}

_DATA = tomllib.loads(files("rosters").joinpath("factions.toml").read_text(encoding="utf-8"))

NAMES: dict[str, tuple[str, ...]] = {game: tuple(_DATA[game]) for game in GAMES}


def bare(name: str) -> str:
    """A name without its case, accents, punctuation or leading article."""
    plain = name.strip().casefold().removeprefix("the ").replace("&", "and")
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKD", plain))


ALIASES: dict[str, dict[str, str]] = {
    game: {
        bare(alias): faction
        for faction, others in _DATA[game].items()
        for alias in (faction, *others["aliases"], *others.get("armies", ()))
    }
    for game in GAMES
}


def known(name: str, game: str = OLD_WORLD) -> str | None:
    """The faction's English name, from its name in any language, its id, or one of its armies of infamy."""
    return ALIASES.get(game, {}).get(bare(name))
