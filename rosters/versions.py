"""A roster as it stood after any entry, worked out by reading the ledger backwards from today."""

from copy import copy
from dataclasses import replace

from django.db.models import QuerySet

from clubs.errors import Forbidden, Refusal
from clubs.models import Member
from ledger import reading, rewind, secrecy
from ledger.models import Entry, Recorded, Sealed
from rosters import differences, namesakes
from rosters.army import ArmyList
from rosters.models import Item, Roster, Unit

PAGE = 50


def changes_to(army: ArmyList) -> QuerySet[Entry]:
    """Newest first. Each one's `seq` names a version."""
    if army.masked:
        raise Forbidden("This list's items are hidden, and so is its history.")
    return rewind.changes_to(army.roster.tag)


def listed(army: ArmyList, viewer: Member, before: int | None = None) -> list[reading.Line]:
    entries = changes_to(army).filter(seq__lt=before) if before else changes_to(army)
    return reading.lines(entries[:PAGE], [viewer, army.roster.owner], viewers=[viewer])


def compare(army: ArmyList, seq: int, other: int) -> tuple[ArmyList, list[differences.Difference]]:
    """The roster at `seq`, and what changed from the earlier of the two versions to the later."""
    chosen, second = at(army, seq, other)
    old, new = (chosen, second) if seq <= other else (second, chosen)
    return chosen, differences.describe(differences.paired_by_id(old.units, new.units), old.cost, new.cost)


def at(army: ArmyList, *seqs: int) -> list[ArmyList]:
    later = list(changes_to(army).filter(seq__gt=min(seqs)).select_related("aside"))
    sealed = secrecy.by_entry(later, Sealed.objects.filter(secret=army.roster.secret_id))
    items = Item.everything.filter(roster=army.roster) if army.roster.governed_by else []
    rows: list[Recorded] = [copy(army.roster), *Unit.everything.filter(roster=army.roster), *items]
    versions = {}
    for seq in sorted(seqs, reverse=True):
        while later and later[0].seq > seq:
            entry = later.pop(0)
            rewind.step_back(rows, secrecy.parts_of(entry, sealed[entry.pk]))
        versions[seq] = _picture(army, [copy(row) for row in rows if not row.removed])
    if versions[seqs[0]].roster.removed:
        raise Refusal("The roster did not exist then.", code="not_found", status=404)
    return [versions[seq] for seq in seqs]


def _picture(army: ArmyList, rows: list[Recorded]) -> ArmyList:
    roster = next((row for row in rows if isinstance(row, Roster)), Roster(removed=True))
    units = sorted((row for row in rows if isinstance(row, Unit) and row.active), key=lambda u: (u.position, u.pk))
    namesakes.tell_apart(row for row in rows if isinstance(row, Unit))
    items = [row for row in rows if isinstance(row, Item)]
    profile = army.known_profiles.get(roster.profile)
    return replace(army, roster=roster, units=units, items=items, others=[], profile=profile)
