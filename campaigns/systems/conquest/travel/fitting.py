"""Whether a roster from elsewhere can be played by this campaign's rules."""

from campaigns.systems.conquest.holding import Holding
from campaigns.systems.conquest.rules.pack import find
from clubs.errors import require
from clubs.text import figure, listed

MOST_POINTS = 9_999_999


def check_fit(holding: Holding) -> None:
    """Names everything that the pack lacks at once, so that one change to the house rules is enough."""
    pack, domain = holding.pack, holding.domain
    lacks = [] if find(pack.sizes, domain.size) else [f"the starting size “{domain.size}”"]
    if domain.stronghold >= len(pack.strongholds):
        lacks.append(f"a stronghold of level {domain.stronghold}")
    if domain.quest and not holding.quest:
        lacks.append(f"the quest “{domain.quest}”")
    lacks += [f"the one-battle reward “{key}”" for key in domain.boons if not find(pack.boons, key)]
    for land in holding.territories:
        if (kind := find(pack.territories, land.kind)) is None or not kind.can_be_held:
            lacks.append(f"the territory “{land.kind}”")
        elif land.upgraded and not kind.upgrade:
            lacks.append(f"an upgrade for {kind.name}")
    abilities = (key for unit in holding.units for key in unit.career.abilities)
    lacks += [f"the veteran ability “{key}”" for key in abilities if not find(pack.abilities, key)]
    require(not lacks, f"This campaign's rules lack {listed(dict.fromkeys(lacks))}, so nothing was entered.")
    if quest := holding.quest:
        require(quest.reward != "item" or domain.quest_item, f"{quest.name} needs the item that it seeks.")
        require(quest.reward != "spell" or domain.quest_lore, f"{quest.name} needs the lore that it seeks.")
    total = sum(unit.total(()) for unit in holding.units) + sum(item.points for item in holding.items)
    require(total <= MOST_POINTS, f"A roster may come to {figure(MOST_POINTS)} points at most.")
