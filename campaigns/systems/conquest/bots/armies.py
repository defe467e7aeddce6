"""Made-up armies for the bots. The points are ours, and from no army book."""

from dataclasses import dataclass
from decimal import Decimal

from rosters.units import Typed


@dataclass(frozen=True)
class Host:
    name: str
    faction: str
    origin: str
    general: str
    entries: tuple[str, ...]  # a lord, a wizard, two core units, a special, a rare machine, a monster


HOSTS = (
    Host("The Grudge of Karak Dunn", "Dwarfen Mountain Holds", "Karak Dunn", "Orla Flintbrow",
         ("Thane", "Runesmith", "Dwarf Warriors", "Quarrellers", "Hammerers", "Flame Cannon", "Ogre Hirelings")),
    Host("Snaggit's Moonlit Mob", "Orc & Goblin Tribes", "The Damp Caves", "Snaggit the Sly",
         ("Warboss", "Oddgit", "Night Goblins", "Wolf Riders", "Black Orcs", "Rock Lobber", "Troll Mob")),
    Host("Legion of the Third Dawn", "Tomb Kings of Khemri", "Ka-Sabet", "Prince Amenet",
         ("Tomb Prince", "Mortuary Priest", "Skeleton Warriors", "Skeleton Archers", "Tomb Guard", "Catapult",
          "Ushabti")),
    Host("The Ostwald Levy", "Empire of Man", "Ostwald", "Captain Ilse Brandt",
         ("Captain", "Master Mage", "State Troops", "Handgunners", "Greatswords", "Helblaster", "Demigryph Knights")),
    Host("Wardens of the Ash Grove", "Wood Elf Realms", "The Ash Grove", "Sylwen Thornfoot",
         ("Glade Captain", "Spellsinger", "Glade Guard", "Dryads", "Wardancers", "Waywatchers", "Tree Kin")),
    Host("The Errantry of Montclair", "Kingdom of Bretonnia", "Montclair", "Sir Aubry the Late",
         ("Paladin", "Damsel", "Men-at-Arms", "Knights Errant", "Questing Knights", "Trebuchet", "Pegasus Knights")),
    Host("The Hungry Tide", "Skaven", "Under-Marsh", "Skritt Twitchwhisker",
         ("Chieftain", "Grey Seer", "Clanrats", "Stormvermin", "Plague Monks", "Warp Cannon", "Rat Ogres")),
    Host("Host of the Black Fjord", "Warriors of Chaos", "The Black Fjord", "Ulfrun the Marked",
         ("Champion", "Sorcerer", "Marauders", "Chaos Warriors", "Chosen", "Gorebeast Chariot", "Chaos Trolls")),
)  # fmt: skip

_ROLES = (
    ("characters", 1, 85),
    ("characters", 1, 70),
    ("core", 15, 105),
    ("core", 10, 90),
    ("special", 10, 140),
    ("rare", 1, 120),
    ("special", 3, 155),
)


def entry(host: Host, role: int) -> Typed:
    category, models, points = _ROLES[role]
    typed = Typed(entry=host.entries[role], category=category, models=models, points=Decimal(points))
    if role == 1 and host.faction != "Dwarfen Mountain Holds":
        typed["max_wizard_level"] = 4
    return typed
