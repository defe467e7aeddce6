"""Whose saga a member may open, and reading and writing its lore."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse

from campaigns.models import Campaign
from chronicle import posts
from chronicle.models import seen_by
from chronicle.sagas.models import Saga
from clubs.access import member_of, memberships
from clubs.errors import Forbidden
from clubs.models import Member
from clubs.text import NAME_LENGTH
from rosters import sight
from rosters.models import Roster, Unit

_WITH_ROSTER = ("owner", "secret", "entrant__campaign")


@dataclass(frozen=True)
class Hero:
    """What a saga is about: an army, or one of its units."""

    roster: Roster
    unit: Unit | None = None

    @property
    def name(self) -> str:
        return self.unit.title if self.unit else self.roster.name

    @property
    def path(self) -> str:
        return reverse("unit-saga" if self.unit else "roster-saga", args=[(self.unit or self.roster).pk])

    @property
    def campaign(self) -> Campaign | None:
        return self.roster.entrant.campaign if hasattr(self.roster, "entrant") else None

    @property
    def always_open(self) -> bool:
        """A list can be made private at any time, so its names stay out of the titles that the whole club reads."""
        return bool(self.roster.governed_by) and self.roster.secret_id is None


def open_army(request: HttpRequest, pk: int) -> tuple[Hero, Member]:
    roster = get_object_or_404(sight.rosters(memberships(request)).select_related(*_WITH_ROSTER), pk=pk)
    return _opened(request, Hero(roster))


def open_unit(request: HttpRequest, pk: int) -> tuple[Hero, Member]:
    units = sight.units(memberships(request)).select_related(*(f"roster__{each}" for each in _WITH_ROSTER))
    unit = get_object_or_404(units, pk=pk)
    return _opened(request, Hero(unit.roster, unit))


def _opened(request: HttpRequest, hero: Hero) -> tuple[Hero, Member]:
    me = member_of(request, hero.roster.club_id)
    if not sight.of(hero.roster, me) or (hero.unit and not _in_sight(hero.unit, hero.roster, me)):
        raise Http404
    return hero, me


def _in_sight(unit: Unit, roster: Roster, viewer: Member) -> bool:
    return unit.active or sight.of(roster, viewer) == sight.Sight.WHOLE


def units_of(hero: Hero, viewer: Member) -> list[Unit]:
    if hero.unit:
        return [hero.unit]
    return [unit for unit in sight.units([viewer]).filter(roster=hero.roster) if _in_sight(unit, hero.roster, viewer)]


def in_sight(viewers: Sequence[Member]) -> Q:
    """The sagas whose army or unit these people may know of."""
    armies = sight.visible_to(viewers, "roster__") & Q(roster__removed=False)
    return armies | sight.visible_to(viewers, "unit__roster__") & Q(unit__removed=False, unit__roster__removed=False)


def read_by(viewer: Member) -> QuerySet[Saga]:
    return posts.with_post(Saga.objects.filter(seen_by(viewer, "post__")))


@transaction.atomic
def write(member: Member, hero: Hero, **story: Any) -> Saga:
    """What is left out stays. Lore that came with an army is its new player's once they have written in it."""
    if hero.roster.owner_id != member.pk:
        raise Forbidden("Only an army's own player writes its lore.")
    posts.take_turn(member)
    subject = {"unit": hero.unit} if hero.unit else {"roster": hero.roster}
    saga = Saga.objects.filter(**subject).select_related("post").first()
    saga = saga or Saga.objects.create(post=posts.write(member, "saga", title="", path=""), **subject)
    if hero.always_open:
        title, saga.post.path = f"The saga of {hero.name}", hero.path
    else:
        title, saga.post.path = f"The saga of {'a unit' if hero.unit else 'an army'}", reverse("saga", args=[saga.pk])
    saga.post.title, saga.post.author = title[:NAME_LENGTH], member
    posts.change(saga.post, **story)
    posts.require_something(saga.post)
    return saga
