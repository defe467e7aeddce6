"""What every system's bots share: acting through the real actions, with either kind of dice."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.db.models import Min
from django.utils import timezone

from campaigns.models import Due
from campaigns.turns import deadlines
from clubs.models import Club, Member, User
from ledger import chain
from ledger.actions import Action, Done
from ledger.dice import NeedsRoll
from ledger.submit import Actor, Submit, TableRoll

NAMES = ("Astrid", "Bram", "Carys", "Dev", "Edda", "Femi", "Greta", "Hugo", "Ines", "Jonah", "Kirsty", "Luca")


class Stuck(Exception):
    """A bot found no way forward, or found a rule broken."""


class Hands:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.actions = 0

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def do(self, member: Member, action: Action[Any, Any], pk: int, /, **inputs: Any) -> Done:
        table: tuple[TableRoll, ...] | None = () if self.chance(0.3) else None
        while True:
            try:
                done = action(Submit(Actor.of(member), table=table, or_app=True), pk, **inputs)
            except NeedsRoll as wanted:
                faces = tuple(self.random.randint(1, wanted.sides) for _ in range(wanted.count))
                tally = wanted.succeeds_on and wanted.count > 2
                told = TableRoll(hits=sum(face in wanted.succeeds_on for face in faces)) if tally else TableRoll(faces)
                table = (*(table or ()), told)
            else:
                self.actions += 1
                return done

    def make(self, member: Member, action: Action[Any, Any], pk: int, /, **inputs: Any) -> int:
        made = self.do(member, action, pk, **inputs).result
        assert made is not None
        return made


@contextmanager
def own_clock() -> Iterator[None]:
    """Time that is skipped inside is given back afterwards."""
    token = chain.time_skipped.set(timedelta(0))
    try:
        yield
    finally:
        chain.time_skipped.reset(token)


def skip_to_deadline(hands: Hands, source: str) -> None:
    """Nobody who is awake can act, so the clock moves on."""
    if not (due := Due.objects.filter(source=source).aggregate(first=Min("at"))["first"]):
        raise Stuck("The campaign waits for nobody, and has no deadline.")
    chain.time_skipped.set(max(due - timezone.now() + timedelta(seconds=1), chain.time_skipped.get()))
    if not (fired := deadlines.fire_due()) or Due.objects.filter(source=source, wanted_at__lte=due).exists():
        raise Stuck("A deadline did not move the campaign on.")
    hands.actions += fired


def make_club(name: str, players: int) -> list[Member]:
    """A club of players who have no password. The first is its admin."""
    club = Club.objects.create(name=name)
    members = []
    for place in range(players):
        person = NAMES[place % len(NAMES)] + (f" {place // len(NAMES) + 1}" if place >= len(NAMES) else "")
        user = User(username=f"{person} (demo club {club.pk})")
        user.set_unusable_password()
        user.save()
        role = Member.Role.PLAYER if place else Member.Role.ADMIN
        members.append(Member.objects.create(club=club, user=user, name=person, role=role))
    return members
