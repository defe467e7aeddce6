"""An epic battle as it stands. Troops, markers and cards are read only when they are wanted."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import Q
from django.shortcuts import get_object_or_404

from campaigns.battles.results import Statement
from campaigns.systems.epic.models import Epic, General, Marker, Reward, Troop
from campaigns.systems.epic.rules import marches, table
from campaigns.systems.epic.rules.pack import Objective, Pack, Seat
from campaigns.turns.game import Game, Part
from clubs.errors import Refusal
from ledger.submit import Actor, Stage

SIDES = (1, 2)


@dataclass
class Fight(Game[Pack]):
    epic: Epic
    generals: list[General]

    @property
    def root(self) -> Epic:
        return self.epic

    def is_player(self, actor: Actor) -> bool:
        return self.side_of(actor.member_id) is not None

    def staged(self, target: str, *scopes: str, **more: Any) -> Stage:
        return super().staged(target, target, relies_on=(f"rules:{self.campaign.pk}",), **more)

    @cached_property
    def troops(self) -> list[Troop]:
        return list(Troop.objects.filter(general__epic=self.epic))

    @cached_property
    def markers(self) -> list[Marker]:
        return list(Marker.objects.filter(epic=self.epic))

    @cached_property
    def rewards(self) -> list[Reward]:
        return list(Reward.objects.filter(general__epic=self.epic))

    @property
    def commands(self) -> list["Command"]:
        """In the order of the rules' armies."""
        taken = {each.army: each for each in self.generals}
        return [Command(self, taken[seat.key]) for seat in self.pack.armies if seat.key in taken]

    @property
    def vacant(self) -> list[Seat]:
        taken = {each.army for each in self.generals}
        return [seat for seat in self.pack.armies if seat.key not in taken]

    def command(self, pk: int) -> "Command":
        for each in self.generals:
            if each.pk == pk:
                return Command(self, each)
        raise Refusal("That general is not in this battle.")

    def of_side(self, side: int | None) -> list["Command"]:
        return [each for each in self.commands if each.side == side]

    def side_name(self, side: int | None) -> str:
        return self.pack.sides[side - 1].name if side else ""

    def side_of(self, member_id: int | None) -> int | None:
        return next((each.side for each in self.commands if each.general.member_id == member_id), None)

    def opposes(self, member_id: int | None, other_id: int | None) -> bool:
        """A player opposes the other side, and witnesses for an organiser who has no side."""
        return self.side_of(member_id) not in (None, self.side_of(other_id))

    @property
    def count(self) -> Statement:
        return Statement(self.epic, [each.member_id for each in self.generals], "the count of the markers", "count_")

    @property
    def deploying(self) -> "Command | None":
        return self.command(self.epic.queue[0]) if self.epic.queue and not self.epic.unordered else None

    @property
    def opening(self) -> table.Opening:
        """Forced Marches are revealed when the edges are chosen."""
        return table.opening([each.side for each in self.commands if each.general.known_march == marches.FORCED])

    def placer(self, marker: Marker) -> "Command | None":
        return self.numbered(marker.place % len(self.generals) + 1)

    def numbered(self, number: int | None) -> "Command | None":
        return next((each for each in self.commands if number and each.general.number == number), None)

    def score(self, side: int) -> int:
        return sum(each.score for each in self.of_side(side))

    @property
    def scores(self) -> list[int]:
        return [self.score(side) for side in SIDES]

    @property
    def winner(self) -> int | None:
        return table.winner(*self.scores) if self.epic.step == Epic.Step.OVER else None


@dataclass(frozen=True)
class Command(Part):
    """One general's part of it."""

    fight: Fight
    general: General

    @property
    def stage(self) -> Stage:
        return self.fight.staged(self.general.tag, owner_id=self.general.member_id)

    @property
    def pk(self) -> int:
        return self.general.pk

    @property
    def seat(self) -> Seat:
        seat = self.fight.pack.seat(self.general.army)
        assert seat, "the rules cannot lose an army that has a general"
        return seat

    @property
    def name(self) -> str:
        return self.seat.name

    @property
    def side(self) -> int:
        return self.fight.pack.side_of(self.seat)

    @property
    def troops(self) -> list[Troop]:
        return [each for each in self.fight.troops if each.general_id == self.pk]

    @property
    def units(self) -> list[marches.Unit]:
        return [each.unit for each in self.troops]

    def in_state(self, state: Troop.State) -> list[Troop]:
        return [each for each in self.troops if each.state == state]

    def role(self, troop: Troop) -> marches.Role:
        """Secret, until the march is revealed."""
        orders = self.general.orders
        assert orders
        detached, garrison = troop.pk in orders.detached, troop.pk in orders.garrison
        return marches.role_of(orders.march, detached=detached, garrison=garrison, left_over=troop.left_over)

    def arrival(self, troop: Troop) -> marches.Arrival:
        return marches.arrival(self.role(troop), troop.traits, self.fight.pack)

    @property
    def objective(self) -> Objective | None:
        """Secret, until it is revealed."""
        aim = self.general.aim
        return next((each for each in self.fight.pack.objectives if aim and each.key == aim.objective), None)

    @property
    def claim(self) -> Statement:
        return Statement(self.general, [self.general.member_id], f"the claim of {self.name}")

    @property
    def held(self) -> list[Marker]:
        return [each for each in self.fight.markers if each.holder_id == self.pk]

    @property
    def holds_own_marker(self) -> bool:
        return any(each.number == self.general.number for each in self.held)

    @property
    def score(self) -> int:
        return table.score(len(self.held), bool(self.general.settled and self.general.achieved), self.fight.pack)

    @property
    def rewards(self) -> list[Reward]:
        return [each for each in self.fight.rewards if each.general_id == self.pk]


def find_fight(which: Q) -> Fight:
    epic = get_object_or_404(Epic.objects.select_related("campaign__host"), which)
    generals = General.objects.filter(epic=epic).select_related("member", "orders__secret", "aim__secret")
    return Fight(epic, list(generals))


def load_fight(pk: int) -> Fight:
    return find_fight(Q(pk=pk))


def load_command(pk: int) -> Command:
    return find_fight(Q(pk__in=General.objects.filter(pk=pk).values("epic"))).command(pk)
