"""The factions that we know by name. A roster may also name one that we do not."""

import re
import unicodedata

OLD_WORLD = "old-world"
GAMES = {OLD_WORLD: "Warhammer: The Old World"}

NAMES = {
    OLD_WORLD: (
        "Beastmen Brayherds",
        "Chaos Dwarfs",
        "Daemons of Chaos",
        "Dark Elves",
        "Dwarfen Mountain Holds",
        "Empire of Man",
        "Grand Cathay",
        "High Elf Realms",
        "Kingdom of Bretonnia",
        "Lizardmen",
        "Ogre Kingdoms",
        "Orc & Goblin Tribes",
        "Renegade Crowns",
        "Skaven",
        "Tomb Kings of Khemri",
        "Vampire Counts",
        "Warriors of Chaos",
        "Wood Elf Realms",
    )
}


def _bare(name: str) -> str:
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKD", name.casefold().replace("&", "and")))


def known(name: str, game: str = OLD_WORLD) -> str | None:
    """The faction's English name, whatever the case and punctuation."""
    return next((faction for faction in NAMES.get(game, ()) if _bare(faction) == _bare(name)), None)
