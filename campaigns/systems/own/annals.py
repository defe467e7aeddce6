"""What the chronicle is told of a campaign that runs by its own design. All of it is public."""

from collections.abc import Sequence

from campaigns.battles.recount import Recount, Showing, Troops
from campaigns.battles.table import Table
from campaigns.history.annals import Annals, Deed, DeedKind, Fallen, standing
from campaigns.models import Campaign
from campaigns.rulebook import house_rules
from campaigns.systems.own.models import Passage
from ledger import reading
from ledger.models import Event
from rosters.models import Roster, Unit

NEWS = ("begin_venture", "send_event", "close_turn", "close_turn_on_time")
_KINDS = {Event.Kind.DIED: DeedKind.DEATH, Event.Kind.ROSE: DeedKind.RANK}


def fallen(campaign: Campaign) -> list[Fallen]:
    lost = Unit.objects.filter(roster__entrant__campaign=campaign, state=Unit.State.LOST).select_related("roster")
    return [Fallen(u.tag, u.title, u.roster.name, u.roster.owner_id, False, u.roster.shield, unit=u.pk) for u in lost]


def deeds(campaign: Campaign, roster: Roster, units: Sequence[Unit], only: Unit | None) -> list[Deed]:
    events = Event.objects.filter(subject__in=[unit.tag for unit in units], kind__in=list(_KINDS))
    kinds = {entry: _KINDS[Event.Kind(kind)] for entry, kind in events.order_by("-kind").values_list("entry", "kind")}
    lines = reading.lines(standing(roster.tag).filter(pk__in=list(kinds)), [roster.owner])
    return [Deed(line.at, kinds[line.id], line.said, line.id) for line in reversed(lines)]


def parts_played(unit: Unit) -> dict[int, str]:
    fought = Passage.objects.filter(sealed=False, state__facts__fought__contains=unit.tag, army__roster=unit.roster_id)
    return dict.fromkeys(fought.values_list("army", flat=True), "It fought.")


def recount(table: Table) -> Recount:
    passages = Passage.objects.filter(army__battle=table.battle, sealed=False).order_by("pk")
    told = {each.army_id or 0: each.state["facts"] for each in passages}
    ids = [int(tag[5:]) for facts in told.values() for tag in facts.get("fought", ())]
    units, armies = list(Unit.objects.filter(pk__in=ids)), {}
    for army_id, facts in told.items():
        fates, fought = facts.get("after", {}), (unit for unit in units if unit.tag in facts.get("fought", ()))
        troops = [Troops(unit.title, unit.models, unit.listed_points, fates.get(unit.tag, "")) for unit in fought]
        armies[army_id] = Showing("Attacker" if facts["attacker"] else "Defender", troops)
    scenario = house_rules.rules_of(table.campaign).pack.named.get(table.battle.scenario)
    return Recount(getattr(scenario, "name", ""), getattr(scenario, "text", ""), armies=armies)


ANNALS = Annals(NEWS, fallen, deeds=deeds, parts_played=parts_played)
