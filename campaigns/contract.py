"""All that the engine knows of a game system. Each registers one of these in its `system.py`."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any, Protocol

from campaigns.battles import table
from campaigns.battles.hooks import Battles, Rosters
from campaigns.hexmap.hooks import MapUser
from campaigns.history.annals import Annals
from campaigns.models import Campaign
from campaigns.rulebook.packs import Rulebook
from campaigns.turns.waiting import Turns
from clubs.models import Member


@dataclass(frozen=True)
class Blurb:
    """What an organiser reads when choosing a system."""

    summary: str
    players: str
    length: str
    emblem: str  # the `d` of an SVG path, stroked on a square of 24
    start_route: str = ""  # takes a club's id; for a system that starts from a page of its own, with no rule pack
    start_label: str = ""  # of the button that leads there
    as_part: str = ""  # what it is called in a campaign that it is part of. Its start page then takes `?host=`


@dataclass(frozen=True)
class System:
    key: str
    name: str
    bots: "Bots"
    rules: Rulebook = field(default_factory=Rulebook)  # its rule packs
    turns: Turns | None = None  # its own state, and who owes what in it
    battles: Battles = field(default_factory=Battles)  # how its battles are shown and filed
    rosters: Rosters = field(default_factory=Rosters)  # if its players keep rosters, and start battles as they like
    annals: Annals = field(default_factory=Annals)  # what the chronicle tells of it
    map: MapUser = field(default_factory=MapUser)  # what it puts on a map
    blurb: Blurb = field(kw_only=True)


@dataclass(frozen=True)
class Played:
    finished: bool
    turns: int
    actions: int
    winner: str | None


class Bots(Protocol):
    def simulate(
        self, members: list[Member], seed: int, turns: int | None, progress: Callable[[str], None], /
    ) -> Played:
        """Play through the real actions. The first member is the club's admin."""

    def demonstrate(self, members: list[Member], /) -> None:
        """Leave a campaign in mid-play, for the demo club."""


SYSTEMS: dict[str, System] = {}
UNLISTED: dict[str, System] = {}  # those that only file battles, so that nobody starts one and no bot plays it


def register(system: System) -> None:
    SYSTEMS[system.key] = system
    table.READ_WITH_ARMIES.extend(system.rosters.relations)
    table.STAND_INS[system.key] = system.battles.stand_ins


def of(campaign: Campaign) -> System:
    return UNLISTED.get(campaign.system) or SYSTEMS[campaign.system]


def own_settings() -> dict[str, Any]:
    """Those of every system, since the API has one shape for all campaigns."""
    return {name: deepcopy(field) for each in SYSTEMS.values() for name, field in each.rosters.settings.items()}


def settings_of(campaign: Campaign) -> dict[str, Any]:
    usual = {name: field.get_initial() for each in SYSTEMS.values() for name, field in each.rosters.settings.items()}
    return usual | campaign.settings
