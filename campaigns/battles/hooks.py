"""What the engine's battles ask of a game system. A system overrides only what it does differently."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from django.db.models import Q, QuerySet

from campaigns.battles.recount import Recount
from campaigns.battles.table import Table
from campaigns.models import Army, Battle, Campaign
from clubs.models import Member
from ledger.actions import Offer
from ledger.reading import Line
from ledger.recorder import Act
from ledger.submit import Actor
from rosters.models import Roster


@dataclass(frozen=True)
class OwedGame:
    """A game that has its players, and no result yet. The whole club may know of it."""

    tag: str
    campaign: Campaign
    players: list[int]  # members
    path: str
    battle: int | None = None


class Battles:
    own_row: Any = None  # a model with a `battle`, if each has a page of its own, where its result is also answered
    stated_here = False  # its results are stated on the battle's page, though its players keep no rosters

    def owed_games(self, club_id: int) -> list[OwedGame]:
        """Those that may have no battle yet, in one query."""
        return []

    def stand_ins(self, table: Table) -> dict[int, Member]:
        """By the member whom each plays for, if the battle's armies do not already name them."""
        return {}

    def still_to_fight(self) -> Q:
        """Narrows its battles that have no result."""
        return Q()

    def refile(self, act: Act, campaign: Campaign, game: str) -> None:
        act.set(campaign, game=game)

    def opposes(self, campaign: Campaign, member_id: int, owner_id: int | None) -> bool:
        """May this member witness a roll that the owner made away from any battle?"""
        return True

    def at_a_table(self, act: Act) -> bool:
        """Are this action's dice rolled with an opponent there to see them?"""
        return True

    def event_facts(self, campaign: Campaign) -> dict[str, Any]:
        """How its games are filed in the statistics, as fields of stats.models.Event. Empty keeps them out."""
        return {"name": campaign.name, "game": campaign.game, "kind": "league", "narrative": True}

    def context(self, table: Table, actor: Actor, story: list[Line], loaded: dict[str, Any]) -> dict[str, Any]:
        """What the system's own battle template needs."""
        return {}

    def recount(self, table: Table) -> Recount:
        """What only the system knows of a battle that has a result, for its report."""
        return Recount()


@dataclass(frozen=True)
class RosterSummary:
    """What the standings and the inbox keep of a roster."""

    campaign: Campaign
    entrant_id: int
    name: str
    path: str
    points: Decimal
    figures: dict[str, int]
    task: str | None
    approvers: list[int]  # who is asked to approve it, while it waits for that


class Rosters:
    """For a system whose players keep rosters, start battles as they like, and work through each one's aftermath."""

    join_route = ""  # the page, taking a campaign's id, where a player makes one. Empty if they keep none
    game = ""  # the only one that its rosters can be of
    relations: tuple[str, ...] = ()  # read along with a battle's armies
    figures: dict[str, str] = {}  # the standings' extra columns, by their keys in RosterSummary.figures
    settings: dict[str, Any] = {}  # serializer fields, kept in Campaign.settings. Each starts at its `initial`

    def summary(self, act: Act, roster_id: int) -> RosterSummary | None:
        """None if it has no tasks, and the action has left its standing as it was."""
        return None

    def own_rows(self, rosters: QuerySet[Roster]) -> dict[str, QuerySet[Any]]:
        """For a member's download of their own data."""
        return {}

    def check_settings(self, campaign: Campaign, wanted: dict[str, Any]) -> None:
        """Refuse any of `settings` that the campaign's rules have no room for."""

    def scenarios(self, campaign: Campaign) -> dict[str, str]:
        return {}

    def suggested_limit(self, campaign: Campaign, side_totals: list[Decimal]) -> int:
        return int(min(side_totals))

    def open_battle(self, act: Act, battle: Battle, armies: list[Army]) -> None:
        """Add whatever a battle and its rosters' armies need."""

    def allowance(self, table: Table, army: Army, share: int) -> int:
        """The points that an army brings, when the limit is changed and this is its share."""
        return share

    def task(self, table: Table, army: Army) -> str | None:
        """What this army's player should do next."""
        return None

    def offers(self, table: Table, actor: Actor) -> dict[int | None, dict[str, Offer]]:
        """The system's actions that are open to this person now: by army, and under None for the battle itself."""
        return {}

    def overturn(self, act: Act, table: Table, winner: int | None, margin: str) -> None:
        """An organiser has ruled on a result. Put right whatever was paid for the one given here."""
