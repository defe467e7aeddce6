"""The words that describe a unit or an item, in any game. Plain Python, so that rules can use them."""

from decimal import Decimal

MOST_UNITS = 200
MOST_MODELS = 200  # as many as one roll has dice

CATEGORIES = {
    "characters": "Character",
    "lords": "Lord",
    "heroes": "Hero",
    "core": "Core",
    "special": "Special",
    "rare": "Rare",
    "mercenaries": "Mercenary",
    "allies": "Ally",
}
CHARACTERS = ("characters", "lords", "heroes")

TRAITS = {
    "wizard": "Wizard",
    "war_machine": "War machine",
    "chariot": "Chariot",
    "monster": "Monster",
    "behemoth": "Behemoth",
    "cavalry": "Cavalry",
    "war_beast": "War beast",
    "swarm": "Swarm",
    "named": "Named character",
    "ally": "Allied",
}

MOUNTS = ("cavalry", "monster", "behemoth", "chariot")

ITEM_KINDS = {
    "weapon": "Weapon",
    "armour": "Armour",
    "standard": "Standard",
    "talisman": "Talisman",
    "enchanted": "Enchanted item",
    "arcane": "Arcane item",
}
SPELL = "spell"


def total_points(own: Decimal, wizard_level: int, level_points: Decimal, items: Decimal) -> Decimal:
    """What a unit costs. Every page, print and API reply gets the figure from here."""
    return own + max(wizard_level - 1, 0) * level_points + items
