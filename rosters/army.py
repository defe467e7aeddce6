"""A roster with its units and its profile, and the same as one viewer may see it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property

from django.db.models import Q
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from clubs.access import opened
from clubs.errors import Refusal
from clubs.models import Member
from ledger.submit import Stage
from rosters import composition, namesakes, paint, profiles, sight, terms
from rosters.models import Item, Roster, Unit


@dataclass(frozen=True)
class Line:
    unit: Unit
    points: Decimal | None  # None where they are hidden


@dataclass
class ArmyList:
    roster: Roster
    units: list[Unit]
    items: list[Item] = field(default_factory=list)
    profile: composition.Profile | None = None
    masked: bool = False
    known_profiles: profiles.Profiles = field(default_factory=dict)
    others: list[Unit] = field(default_factory=list)  # lost, retired or in reserve, and so not counted

    @property
    def club_id(self) -> int:
        return self.roster.club_id

    @property
    def stage(self) -> Stage:
        tag = self.roster.tag
        return Stage(tag, (tag,), (tag,), owner_id=self.roster.owner_id, secret=self.roster.secret_id)

    def cost(self, unit: Unit) -> Decimal:
        return unit.total(self.items, round_up=bool(self.profile and self.profile.basics.round_up))

    @property
    def total(self) -> Decimal:
        return sum(map(self.cost, self.units), Decimal(0))

    @property
    def points(self) -> Decimal | None:
        return None if self.masked else self.total

    @property
    def lines(self) -> list[Line]:
        return [Line(unit, None if self.masked else self.cost(unit)) for unit in self.units]

    @property
    def other_lines(self) -> list[Line]:
        return [Line(unit, self.cost(unit)) for unit in self.others]

    @property
    def sections(self) -> list[tuple[str, list[Line]]]:
        """Under each category's heading, in the player's order."""
        lines = self.lines
        found = [(name, [line for line in lines if line.unit.category == key]) for key, name in terms.HEADINGS.items()]
        return [(name, lines) for name, lines in found if lines]

    @cached_property
    def report(self) -> composition.Report | None:
        if self.masked or self.roster.text or not (self.profile and self.roster.points_limit):
            return None
        choices = [unit.as_choice(self.items) for unit in self.units]
        return composition.check(choices, self.profile, self.roster.points_limit, self.roster.waivers)

    def unit(self, pk: int) -> Unit:
        for unit in self.units:
            if unit.pk == pk:
                return unit
        raise Refusal("That unit is not on this list.")

    def with_items_hidden(self) -> "ArmyList":
        namesakes.tell_apart(units := [sight.masked(unit) for unit in self.units])
        return replace(self, units=units, items=[], others=[], masked=True)

    def seen_by(self, viewer: Member | None) -> "ArmyList":
        seen = sight.of(self.roster, viewer)
        if seen == sight.Sight.NOTHING:
            raise Http404
        return self if seen == sight.Sight.WHOLE else self.with_items_hidden()


def gather_unmasked(rosters: Sequence[Roster]) -> list[ArmyList]:
    """Any number of them, whole, in three queries at most."""
    known = profiles.of_clubs({roster.club_id for roster in rosters if roster.profile or not roster.governed_by})
    found = {
        each.pk: ArmyList(each, [], profile=known[each.club_id].get(each.profile), known_profiles=known[each.club_id])
        for each in rosters
    }
    for unit in paint.with_paint(Unit.unmasked.filter(roster__in=found)):
        (found[unit.roster_id].units if unit.active else found[unit.roster_id].others).append(unit)
    for item in Item.unmasked.filter(roster__in=[roster.pk for roster in rosters if roster.governed_by]):
        found[item.roster_id].items.append(item)
    for army in found.values():
        namesakes.tell_apart([*army.units, *army.others])
    return list(found.values())


def load_unmasked(which: Q) -> ArmyList:
    """Whole, whoever asks. Pages and the API use `open_roster`."""
    return gather_unmasked([get_object_or_404(Roster.unmasked.select_related("owner", "secret"), which)])[0]


def as_seen(rosters: Sequence[Roster], viewers: Sequence[Member]) -> list[ArmyList]:
    """The viewers are one person's places in their clubs, and the rosters are those that they may see."""
    places = {viewer.club_id: viewer for viewer in viewers}
    return [army.seen_by(places.get(army.club_id)) for army in gather_unmasked(rosters)]


def unmasked_list(pk: int) -> ArmyList:
    return load_unmasked(Q(pk=pk, governed_by=""))


def open_link(token: str) -> ArmyList:
    return load_unmasked(sight.linked(token) & Q(governed_by="")).seen_by(None)


def open_roster(request: HttpRequest, pk: int, *, free: bool = False) -> tuple[ArmyList, Member]:
    """Any roster, or with `free` only a list, as the asker may see it."""
    army, me = opened(request, unmasked_list if free else lambda pk: load_unmasked(Q(pk=pk)), pk)
    return army.seen_by(me), me
