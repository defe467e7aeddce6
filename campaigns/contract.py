"""What a game system tells `campaigns` about itself. Each registers one of these when its app is ready."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from django.db.models import Q

from campaigns.battles.recount import Recount
from campaigns.history.annals import Deed, Fallen, Fate
from campaigns.models import Army, Battle, Campaign
from campaigns.rulebook import packs
from clubs.models import Member
from ledger.actions import Offer
from ledger.reading import Line
from ledger.recorder import Act, Change
from ledger.submit import Actor
from rosters import factions
from rosters.models import Roster, Unit

if TYPE_CHECKING:
    from campaigns.battles.table import Table


@dataclass(frozen=True)
class RosterSummary:
    """What the standings and the inbox keep of a roster."""

    entrant_id: int
    owner_id: int
    name: str
    path: str
    points: Decimal
    figures: dict[str, int]
    task: str | None
    approvers: list[int]  # who is asked to approve it, while it waits for that


@dataclass(frozen=True)
class Played:
    finished: bool
    turns: int
    actions: int
    winner: str | None


class System(ABC):
    key: str
    name: str
    has_rules = True  # a rule pack
    free_battles = True  # players start battles and state results as they like, on the usual campaign pages
    own_results = False  # confirming, disputing and ruling on a result are the system's own actions
    pack_type: type[packs.RulePack]
    army_relations: tuple[str, ...] = ()  # read along with a battle's armies
    figures: dict[str, str] = {}  # the standings' extra columns, by their keys in RosterSummary.figures

    @property
    def new_roster_route(self) -> str:
        """The page, taking a campaign's id, where a player joins it."""
        return f"{self.key}-new-roster"

    def home_of(self, campaign: Campaign) -> str:
        """Where the campaign's page leads, for a system that has its own."""
        return ""

    def page_of(self, table: "Table") -> str:
        """Where a battle's page leads, for a system that has its own."""
        return ""

    def game_of(self, table: "Table") -> str:
        """Which of rosters.factions.GAMES a battle is played under: its rosters' game, or else its factions'."""
        games = {army.roster.game for army in table.armies if army.roster}
        if not games and (named := [army.faction for army in table.armies if army.faction]):
            games = {game for game in factions.GAMES if all(factions.known(name, game) for name in named)}
        return games.pop() if len(games) == 1 else factions.OLD_WORLD

    def open_campaign(self, act: Act, campaign: Campaign) -> None:
        """Add whatever a new campaign needs."""
        return

    def opposes(self, campaign: Campaign, member_id: int, owner_id: int | None) -> bool:
        """May this member witness a roll that the owner made away from any battle?"""
        return True

    def at_a_table(self, act: Act) -> bool:
        """Are this action's dice rolled with an opponent there to see them?"""
        return True

    def overturn(self, act: Act, table: "Table", winner: int | None, margin: str) -> None:
        """An organiser has ruled on a result. Put right whatever was paid for the one given here."""
        return

    def event_facts(self, campaign: Campaign) -> dict[str, Any]:
        """How its games are filed in the statistics, as fields of stats.models.Event."""
        return {"name": campaign.name, "game": factions.OLD_WORLD, "kind": "league", "narrative": True}

    news = Q(pk=None)  # the entries of its log that belong on a campaign's front page

    def deeds(self, campaign: Campaign, roster: Roster, units: Sequence[Unit], only: Unit | None) -> list[Deed]:
        """An entrant's history besides its battles, oldest first; or that of `only`, which is then all of `units`."""
        return []

    def parts_played(self, unit: Unit) -> dict[int, str]:
        """By each army that a unit fought in, a sentence on how it fared."""
        return {}

    def fallen(self, campaign: Campaign) -> list[Fallen]:
        """Those who have died for good."""
        return []

    def fate_of_general(self, change: Change) -> Fate | None:
        """Asked of each change in every action, so it must make no query unless a general dies or comes back."""
        return None

    def summary_of(self, row: packs.Part, pack: Any) -> str:
        """What a row of the rule pack comes to, where its values alone would not tell a player."""
        return ""

    def presets(self) -> dict[str, packs.RulePack]:
        """The shipped rule packs, with the default first."""
        return {}

    def objection_to_rules(self, campaign: Campaign, pack: Any) -> str | None:
        """Why a running campaign cannot change to this pack."""
        return None

    def scenarios(self, campaign: Campaign) -> dict[str, str]:
        return {}

    def suggested_limit(self, campaign: Campaign, side_totals: list[Decimal]) -> int:
        return int(min(side_totals))

    def sizes(self, campaign: Campaign) -> dict[str, str]:
        """The starting sizes that an organiser can allow, if the system has any."""
        return {}

    def open_battle(self, act: Act, battle: Battle) -> None:
        """Add whatever a battle needs to be played."""
        return

    def battle_offers(self, table: "Table", actor: Actor) -> dict[str, Offer]:
        """The system's actions on the battle as a whole that are open to this person now."""
        return {}

    def join_battle(self, act: Act, army: Army) -> None:
        """Add whatever a roster needs to fight."""
        return

    def army_task(self, table: "Table", army: Army) -> str | None:
        """What this army's player should do next."""
        return None

    def army_offers(self, table: "Table", actor: Actor) -> dict[int, dict[str, Offer]]:
        """By army: the system's actions that are open to this person now."""
        return {}

    def roster_summary(self, roster_id: int, loaded: dict[str, Any]) -> RosterSummary | None:
        return None

    def battle_context(self, table: "Table", actor: Actor, story: list[Line], loaded: dict[str, Any]) -> dict[str, Any]:
        """What the system's own battle template needs."""
        return {}

    def recount(self, table: "Table") -> Recount:
        """What only the system knows of a battle that has a result, for its report."""
        return Recount()

    @abstractmethod
    def simulate(self, members: list[Member], seed: int, turns: int | None, progress: Callable[[str], None]) -> Played:
        """Bots play through the real actions. The first member is the club's admin."""

    @abstractmethod
    def demonstrate(self, members: list[Member], progress: Callable[[str], None]) -> None:
        """Leave a campaign in mid-play, for the demo club."""


SYSTEMS: dict[str, System] = {}
# By game, whatever the system: the actions that a battle under it has open to this person now.
GAME_OFFERS: dict[str, Callable[["Table", Actor], dict[str, Offer]]] = {}


def register(system: System) -> None:
    SYSTEMS[system.key] = system


def of(campaign: Campaign) -> System:
    return SYSTEMS[campaign.system]
