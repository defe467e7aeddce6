"""Every roster that one person owns, in a fixed number of queries."""

from dataclasses import dataclass

from clubs.models import Club, Member
from rosters import options, profiles
from rosters.army import ArmyList, Line
from rosters.models import Item, Roster, Unit


@dataclass(frozen=True)
class Owned:
    army: ArmyList
    club: Club

    @property
    def sections(self) -> list[tuple[str, list[tuple[Line, list[str]]]]]:
        return [(name, [(line, self._kit(line.unit)) for line in lines]) for name, lines in self.army.sections]

    @property
    def vault(self) -> list[Item]:
        holders = {unit.pk for unit in self.army.units}
        return [item for item in self.army.items if item.holder_id not in holders]

    def _kit(self, unit: Unit) -> list[str]:
        level = [f"Level {unit.wizard_level} wizard"] if unit.wizard_level else []
        chosen = [
            f"{each['name']} ({price})" if (price := options.price_text(each)) else each["name"]
            for each in unit.options
        ]
        return [*level, *chosen, *(item.title for item in self.army.items if item.holder_id == unit.pk)]


def owned_by(members: list[Member]) -> list[Owned]:
    clubs = {member.club_id: member.club for member in members}
    known = profiles.of_clubs(clubs)
    armies = {
        roster.pk: ArmyList(roster, [], [], known[roster.club_id].get(roster.profile))
        for roster in Roster.unmasked.filter(owner__in=members).order_by("club", "name", "id")
    }
    for unit in Unit.unmasked.filter(roster__in=list(armies), state=Unit.State.ACTIVE):
        armies[unit.roster_id].units.append(unit)
    for item in Item.unmasked.filter(roster__in=list(armies)):
        armies[item.roster_id].items.append(item)
    return [Owned(army, clubs[army.club_id]) for army in armies.values()]
