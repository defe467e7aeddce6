"""Reads one of Old World Builder's army data files."""

import re
from decimal import Decimal

from clubs.text import NAME_LENGTH, decoded, one_line, unmangled
from rosters import factions, guesses, terms, units
from rosters.catalogue.models import UnitEntry, key_of
from rosters.lists import documents, owb_json, words
from rosters.lists.documents import Node, children, count, text
from rosters.lists.parsed import LARGEST_LIST, ListError, ParsedUnit

MOST_ENTRIES = 500
TOO_LARGE = "A data file may be 5 MB at most."
_LANGUAGE = re.compile(r"name_[a-z]{2}")
_COMMA = re.compile(r", (?![^()]*\))")


def faction_named_by(file_name: str) -> str | None:
    """Allows for what a second download or a copy adds: "skaven (1).json", "skaven - Copy.json.txt"."""
    return factions.known(re.sub(r"(?i)\d|\bcopy\b", "", file_name.partition(".")[0]))


def read(data: bytes, faction: str) -> list[UnitEntry]:
    """Unsaved entries. Raises ListError, whose message names the cause."""
    root = _document(data)
    nodes = [(category, node) for category in terms.CATEGORIES for node in children(root, category)]
    if not nodes:
        raise ListError("It holds no units. Choose the file that is named after a faction.")
    if len(nodes) > MOST_ENTRIES:
        raise ListError(f"A data file may have {MOST_ENTRIES} units at most.")
    found = []
    for place, (section, node) in enumerate(nodes, 1):
        usual = _usual_category(node, section, faction)
        try:
            entry = _entry(node, usual or section)
        except ListError as problem:
            cause = str(problem).removeprefix("Unit 1: ")
            raise ListError(f"{_name(node, 'name_en')[:60] or f'Unit {place}'}: {cause}") from None
        entry.place, entry.faction = place, faction
        found.append((entry, bool(usual)))
    # A unit is listed again for each army of infamy that treats it differently. The grand army's version is kept.
    in_grand_army = {entry.key for entry, usual in found if usual}
    kept: dict[tuple[str, str, Decimal | None], UnitEntry] = {}
    for entry, in_it in found:
        if in_it or entry.key not in in_grand_army:
            kept.setdefault((entry.key, entry.category, entry.model_points), entry)
    return list(kept.values())


def _document(data: bytes) -> Node:
    if len(data) > LARGEST_LIST:
        raise ListError(TOO_LARGE)
    source = unmangled(decoded(data)).strip()
    if not source:
        raise ListError("It is empty. Download it again.")
    if source.startswith("<"):
        raise ListError("It is a web page or XML, not JSON. On GitHub, use “Download raw file”.")
    root = documents.load_json(source)
    if not isinstance(root, dict):
        raise ListError("It is not an army data file. Choose the file that is named after a faction.")
    if "army" in root and "points" in root:
        raise ListError("It is one player's list, not an army data file. Import it as a roster instead.")
    return root


def _name(node: Node, key: str) -> str:
    return one_line(re.sub(r"\{[^{}]*\}|\*", "", text(node, key)))


def _usual_category(node: Node, section: str, faction: str) -> str | None:
    """Where the faction's grand army takes the unit, if it does."""
    armies = node.get("armyComposition")
    if not armies or not isinstance(armies, dict):
        return section
    for army, terms_there in armies.items():
        if factions.bare(army) == factions.bare(faction):
            category = text(terms_there, "category") if isinstance(terms_there, dict) else ""
            return category if category in terms.CATEGORIES else section
    return None


def _as_listed(node: Node, category: str, models: int) -> ParsedUnit:
    """The unit with its default choices, priced as it would be on a list."""
    return owb_json.read({category: [{**node, "strength": models, "detachments": []}]}).units[0]


def _entry(node: Node, category: str) -> UnitEntry:
    least = count(node, "minimum") or 1
    if least > terms.MOST_MODELS:
        raise ListError(f"a unit has 1 to {terms.MOST_MODELS} models, and its minimum is {least}.")
    priced = node.get("points") not in (None, "")
    one, two = _as_listed(node, category, 1), _as_listed(node, category, 2)
    each = (two.points or Decimal(0)) - (one.points or Decimal(0))
    flat = (one.points or Decimal(0)) - each
    if min(each, flat) < 0:
        raise ListError("its points are below 0.")
    name = one.entry or one.name
    options = [part.strip() for option in one.options for part in _COMMA.split(option) if part.strip()]
    guess = guesses.guess_unit(name, category, options)
    choices = children(node, "options")
    choices = choices + [inner for choice in choices for inner in children(choice, "options")]
    level = max((words.wizard_level(text(choice, "name_en")) for choice in choices), default=0)
    names = [name, *(_name(node, key)[:NAME_LENGTH] for key in node if _LANGUAGE.fullmatch(key))]
    return UnitEntry(
        name=name,
        key=key_of(name),
        keys=list(dict.fromkeys(key_of(each) for each in names if each)),
        category=category,
        traits=units.in_order([*guess.traits, *(["named"] if node.get("named") else [])]),
        wounds=guess.wounds,
        min_models=least,
        max_wizard_level=min(level or guess.max_wizard_level, 4),
        model_points=each if priced else None,
        flat_points=flat if priced else None,
        options=options[: terms.MOST_OPTIONS],
    )
