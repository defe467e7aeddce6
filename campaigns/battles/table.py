"""A battle as it stands: its armies, rolls and requests, and who is who in it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from django.db.models import Q, QuerySet, Subquery
from django.http import Http404

from campaigns.models import Army, Battle, Campaign, TakeBack
from clubs.models import Member
from clubs.prepared import prepared
from clubs.text import figure, listed
from ledger import witness
from ledger.models import Roll, ordered
from ledger.submit import Actor, Stage

READ_WITH_ARMIES: list[str] = []  # relations that game systems ask for
STAND_INS: dict[str, Callable[["Table"], dict[int, Member]]] = {}  # each system's `Battles.stand_ins`


@dataclass
class Table:
    battle: Battle
    armies: list[Army]

    @property
    def club_id(self) -> int:
        return self.battle.club_id

    @property
    def campaign(self) -> Campaign:
        return self.battle.campaign

    @property
    def about(self) -> tuple[str, ...]:
        return (self.battle.tag, self.campaign.tag)

    @property
    def stage(self) -> Stage:
        rosters = (f"roster:{army.roster_id}" for army in self.armies if army.roster_id)
        return Stage(self.battle.tag, (self.battle.tag,), (*self.about, *rosters), place=self.battle.tag)

    @cached_property
    def rolls(self) -> list[Roll]:
        return _rolls(self.battle.tag)

    @cached_property
    def requests(self) -> list[TakeBack]:
        return _requests(self.battle.tag)

    @cached_property
    def sides(self) -> dict[int, list[Army]]:
        return {side: list(armies) for side, armies in groupby(self.armies, lambda army: army.side)}

    def side_name(self, side: int) -> str:
        return listed(army.title for army in self.sides[side])

    @property
    def title(self) -> str:
        return " v ".join(map(self.side_name, self.sides))

    @property
    def score(self) -> str:
        """To end a sentence. The winner's comes first."""
        sides = sorted(enumerate(self.battle.scores, 1), key=lambda each: each[0] != self.battle.winner)
        return f", {'–'.join(figure(points) for _, points in sides)}" if sides else ""

    @property
    def result(self) -> str:
        battle = self.battle
        if self.has_rosters:  # its own page shows the score, in the battleplan's terms
            score, size = "", f"{battle.margin} "
        else:
            score, size = self.score, "major " * (battle.margin == "major")
        if battle.winner is None:
            return f"A draw{score}" if battle.margin else ""
        return f"A {size}victory for {self.side_name(battle.winner)}{score}"

    @property
    def has_rosters(self) -> bool:
        return any(army.roster_id for army in self.armies)

    @property
    def caveat(self) -> str:
        """To follow a result wherever it is told without its badge."""
        return {"awaiting": " (unconfirmed)", "disputed": " (disputed)"}.get(self.battle.verdict, "")

    @property
    def begun(self) -> bool:
        return any(army.begun for army in self.armies)

    @property
    def member_ids(self) -> list[int | None]:
        return [army.member_id for army in self.armies]

    @cached_property
    def stand_ins(self) -> dict[int, Member]:
        return STAND_INS.get(self.campaign.system, lambda table: {})(self)

    @property
    def seated(self) -> list[tuple[Member, Army]]:
        """Each army's member, and then any stand-ins."""
        own = [(army.member, army) for army in self.armies if army.member]
        return own + [(self.stand_ins[member.pk], army) for member, army in own if member.pk in self.stand_ins]

    def army_of(self, actor: Actor) -> Army | None:
        as_guest = (army for army in self.armies if army.pk == actor.guest)
        return self.army_of_member(actor.member_id) or next(as_guest, None)

    def is_player(self, actor: Actor) -> bool:
        return self.army_of(actor) is not None

    def army_of_member(self, member_id: int | None) -> Army | None:
        own = next((army for army in self.armies if member_id and army.member_id == member_id), None)
        return own or next((army for member, army in self.seated if member.pk == member_id), None)

    def name_of(self, member_id: int | None, guest: int | None = None) -> str:
        if guest:
            return next(f"{army.guest_name} (a guest)" for army in self.armies if army.pk == guest)
        return next((member.name for member, _ in self.seated if member.pk == member_id), "an organiser")

    def opponents_of(self, army: Army) -> list[Army]:
        return [other for other in self.armies if other.side != army.side]

    def opposes(self, actor: Actor, member_id: int | None) -> bool:
        """Is the actor in this battle, and not on that member's side?"""
        mine, theirs = self.army_of(actor), self.army_of_member(member_id)
        return mine is not None and (theirs is None or mine.side != theirs.side)

    def has_opposing_account(self, member_id: int | None) -> bool:
        """Could an opponent answer that member's request? A guest cannot, nor can a player who has no account."""
        members = (member for member, _ in self.seated if member.active and member.user_id)
        return any(self.opposes(Actor.of(member), member_id) for member in members)

    @property
    def unanswerable(self) -> Member | None:
        """An opponent of whoever stated the result, if none of them can answer it. An organiser then does."""
        stated_by = self.battle.stated_by_id
        opponents = [member for member, _ in self.seated if self.opposes(Actor.of(member), stated_by)]
        can_answer = any(member.active and (member.user_id or member.visitor) for member in opponents)
        return opponents[0] if opponents and self.army_of_member(stated_by) and not can_answer else None

    def answers_for_the_absent(self, actor: Actor) -> bool:
        return self.campaign.is_run_by(actor) and not self.is_player(actor) and self.unanswerable is not None

    def to_confirm(self, actor: Actor) -> list[Roll]:
        return [
            roll
            for roll in self.rolls
            if roll.state == Roll.State.UNCONFIRMED
            and not witness.why_not_witness(roll, actor, opposes=self.opposes(actor, roll.owner_id))
        ]


def _tables(armies: Iterable[Army]) -> list[Table]:
    tables = [
        Table(forces[0].battle, forces)
        for forces in (list(group) for _, group in groupby(armies, lambda army: army.battle_id))
    ]
    for table in tables:
        for army in table.armies[1:]:
            army.battle = table.battle
        for army in table.armies:
            if army.roster and army.member and army.roster.owner_id == army.member_id:
                army.roster.owner = army.member  # so that the inbox needs no query for them
    return tables


def _armies(which: Q) -> QuerySet[Army]:
    armies = Army.everything.filter(which).select_related("battle__campaign", "member", "roster", *READ_WITH_ARMIES)
    return armies.order_by("battle", "side", "pk")


def load_tables(which: Q) -> list[Table]:
    """`which` picks their armies."""
    return _tables(ordered(_armies(which), "battle_id", "side", "pk"))


@prepared
def _at_battle(pk: int) -> QuerySet[Army]:
    return _armies(Q(battle=pk))


@prepared
def _beside(army_id: int) -> QuerySet[Army]:
    return _armies(Q(battle=Subquery(Army.everything.filter(pk=army_id).order_by().values("battle"))))


@prepared
def _rolls(place: str) -> QuerySet[Roll]:
    return Roll.objects.filter(place=place).order_by("seq", "pk")


@prepared
def _requests(place: str) -> QuerySet[TakeBack]:
    return TakeBack.objects.filter(place=place, state=TakeBack.State.OPEN, entry__reversal=None).order_by("pk")


def _only(armies: list[Army]) -> Table:
    if not armies:
        raise Http404
    return _tables(armies)[0]


def load_table(battle_id: int) -> Table:
    """A void battle loads too, since its rolls stay visible."""
    return _only(_at_battle(battle_id))


def campaign_at(place: str) -> Campaign:
    """For a roll that was made away from any battle: in a campaign, or for one of its rosters."""
    kind, _, pk = place.partition(":")
    return Campaign.everything.get(**{"pk" if kind == "campaign" else "entrants__roster": pk})


@dataclass
class Seat:
    """One army's place at the table."""

    table: Table
    army: Army

    @property
    def club_id(self) -> int:
        return self.army.club_id

    @property
    def stage(self) -> Stage:
        about = (*self.table.about, *([f"roster:{self.army.roster_id}"] if self.army.roster_id else []))
        return Stage(self.army.tag, (self.army.tag,), about, place=self.table.battle.tag)


def load_seat(army_id: int) -> Seat:
    table = _only(_beside(army_id))
    return Seat(table, next(army for army in table.armies if army.pk == army_id))


def recent_tables(
    campaign: Campaign, limit: int, *, before: int | None = None, roster: int | None = None
) -> list[Table]:
    """Enough of each battle to list it, newest first."""
    battles = Battle.objects.filter(campaign=campaign).order_by("-id")
    if before:
        battles = battles.filter(pk__lt=before)
    if roster:
        battles = battles.filter(armies__roster=roster)
    armies = Army.objects.filter(battle__in=battles.values("pk")[:limit]).select_related("battle", "roster", "member")
    tables = _tables(ordered(armies, "battle_id", "side", "pk"))[::-1]
    for table in tables:
        table.battle.campaign = campaign
    return tables
