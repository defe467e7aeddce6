"""An army's or a unit's history. It is read afresh from the log and the battles, so it follows undo."""

from collections.abc import Iterator, Sequence

from django.db.models import Q

from campaigns import contract
from campaigns.battles.table import load_tables
from campaigns.history.annals import Deed, DeedKind, standing
from campaigns.models import Army
from chronicle.sagas.lore import Hero
from clubs.models import Member
from clubs.text import listed
from ledger import reading
from rosters.models import Unit

LIST_DEEDS = ("start_list", "import_list", "update_list")


def of(hero: Hero, units: Sequence[Unit], viewer: Member) -> list[Deed]:
    """Newest first."""
    if campaign := hero.campaign:
        system = contract.of(campaign)
        parts = system.annals.parts_played(hero.unit) if hero.unit else None
        found = [*_battles(hero, parts), *system.annals.deeds(campaign, hero.roster, units, hero.unit)]
    elif hero.unit:
        found = []
    else:
        entries = standing(hero.roster.tag).filter(action__in=LIST_DEEDS)
        lines = reversed(reading.lines(entries, [viewer], viewers=[viewer]))
        found = [*_battles(hero, None), *(Deed(line.at, DeedKind.DEED, line.said, line.id) for line in lines)]
    return sorted(found, key=lambda deed: deed.at)[::-1]


def _battles(hero: Hero, parts: dict[int, str] | None) -> Iterator[Deed]:
    armies = Army.objects.filter(roster=hero.roster, battle__removed=False).exclude(battle__margin="")
    for table in load_tables(Q(battle__in=armies.values("battle"), removed=False)):
        battle, army = table.battle, next(each for each in table.armies if each.roster_id == hero.roster.pk)
        if battle.stated_at and (parts is None or army.pk in parts):
            foes = listed(each.title for each in table.opponents_of(army))
            won = "victory over" if battle.winner == army.side else "defeat by"
            outcome = f"A {battle.margin} {won} {foes}" if battle.winner else f"A draw with {foes}"
            outcome += f"{table.caveat}."
            text = f"{outcome} {parts[army.pk]}" if parts else outcome
            yield Deed(battle.stated_at, DeedKind.BATTLE, text, battle=battle.pk)
