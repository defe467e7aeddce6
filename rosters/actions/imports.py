"""Whole lists at once: a new one, a newer version of one, or an earlier version brought back."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Any

from clubs.api.fields import Count
from clubs.text import counted, figure, listed
from ledger.inputs import Input
from ledger.recorder import Act
from ledger.submit import Hall
from rosters import differences, merge, previews, units, versions
from rosters.actions.details import begin
from rosters.actions.groups import on_club, on_list
from rosters.army import ArmyList
from rosters.inputs import Audience, Bringing, PreviewList
from rosters.intake import Brought
from rosters.models import Unit

Answers = Sequence[dict[str, Any]]
NOTES_SAID = 3  # the entry's inputs hold them all


def _mention_notes(act: Act, brought: Brought) -> None:
    notes = brought["notes"]
    for note in notes[:NOTES_SAID] + ([f"It had {len(notes)} such notes in all."] if notes[NOTES_SAID:] else []):
        act.say(note)


class UpdateList(Input, Bringing):
    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in super().validate(attrs).items() if name != "found"}


class ImportList(UpdateList, PreviewList, Audience):
    pass


@on_club(goes_stale=False, takes=ImportList, then="list")
def import_list(act: Act, hall: Hall, *, brought: Brought, answers: Answers = (), **details: Any) -> int:
    """Keep a pasted list or a file. `preview-list` previews it, and `answers` gives what it lacks."""
    army, found = previews.new_army(hall.club_id, brought, answers, details)
    stated = {name: getattr(army.roster, name) for name in ("name", "game", "faction", "profile", "points_limit")}
    roster = begin(act, **details | stated)
    merge.require_costs(found, answers)
    for unit in army.units:
        unit.roster = roster
        act.add(unit)
    act.say(f"{act.who} brought in {roster.name}: {counted(len(army.units), 'unit')} of {figure(army.total)} points.")
    _mention_notes(act, brought)
    return roster.pk


def _become(act: Act, army: ArmyList, pairs: Sequence[differences.Pair]) -> str:
    """Each old row takes its partner's values, and so keeps its id and its history."""
    kinds = Counter(each.kind for each in differences.describe(pairs, army.cost, army.cost))
    for old, new in pairs:  # first, since the database allows only one general at a time
        if old and not new:
            act.remove(old)
        elif old and new and not new.is_general:
            act.set(old, is_general=False)
    for old, new in pairs:
        if new is None:
            continue
        fields = {**units.fields_of(new), "guessed": new.guessed, "position": new.position}
        if row := old or (Unit.everything.get(pk=new.pk) if new.pk else None):
            shown = {option["name"] for option in row.options if "revealed" in option}  # a reveal is for good
            fields["options"] = [each | {"revealed": True} if each["name"] in shown else each for each in new.options]
            act.set(row, **fields, removed=False)
        else:
            act.add(Unit(roster=army.roster, **fields))
    army.units = [new for _, new in pairs if new]
    told = [f"{counted(kinds[kind], 'unit')} {kind}" for kind in ("added", "changed", "removed") if kinds[kind]]
    return f"{listed(told) or 'the same units'}, making {figure(army.total)} points"


@on_list(takes=UpdateList)
def update_list(act: Act, army: ArmyList, *, brought: Brought, answers: Answers = ()) -> None:
    """Bring in a newer version. Units that are still there keep their names, marks and history."""
    found = previews.arriving(army.roster, brought, answers, army.units)
    merge.require_costs(found, answers)
    outcome = _become(act, army, merge.pairs(found, army.units))
    act.say(f"{act.who} updated {army.roster.name}: {outcome}.")
    _mention_notes(act, brought)


@on_list()
def restore_list(act: Act, army: ArmyList, *, version: Annotated[int, Count(1, 2**31 - 1)]) -> None:
    """Put the units back as they were after the entry with this `seq`. Later versions stay in its history."""
    (earlier,) = versions.at(army, version)
    outcome = _become(act, army, differences.paired_by_id(army.units, earlier.units))
    act.say(f"{act.who} put {army.roster.name} back as it was: {outcome}.")
