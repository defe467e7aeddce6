"""What the pages and the API read of an epic battle. Whatever is secret goes through here."""

from bisect import bisect_left
from dataclasses import dataclass

from campaigns.systems.epic.models import General, Troop
from campaigns.systems.epic.rules import marches
from campaigns.systems.epic.rules.pack import Objective
from campaigns.systems.epic.state import Command, Fight
from clubs.models import Member
from ledger import reading, verify
from ledger.models import Entry, Recorded

MOST_LINES = 2000


@dataclass(frozen=True)
class Coming:
    troop: Troop
    role: marches.Role
    arrival: marches.Arrival


@dataclass(frozen=True)
class Plan:
    """A general's choices, as far as one viewer may know them."""

    march: str | None
    arrivals: list[Coming]
    objective: Objective | None

    @property
    def march_name(self) -> str:
        return marches.MARCHES.get(self.march or "", "")


def plan(command: Command, viewer: Member) -> Plan:
    orders, aim = command.general.orders, command.general.aim
    march = orders.march if orders and orders.secret.known_to(viewer) else None
    arrivals = [Coming(each, command.role(each), command.arrival(each)) for each in command.troops] if march else []
    return Plan(march, arrivals, command.objective if aim and aim.secret.known_to(viewer) else None)


@dataclass(frozen=True)
class Seal:
    """The entry that locked a general's choices in. Each check is None until that choice has been revealed."""

    command: Command
    entry: Entry
    march_holds: bool | None
    objective_holds: bool | None


def seals(fight: Fight) -> list[Seal]:
    locked = {each.general.locked_at: each for each in fight.commands if each.general.locked_at}
    entries = {each.seq: each for each in Entry.objects.filter(club=fight.club_id, seq__in=locked)}
    rows = [(entries[seq], row) for seq, each in locked.items() for row in _revealed(each.general)]
    holds = verify.sealed_as_they_are(rows)
    return [
        Seal(each, entries[seq], holds.get(f"march:{each.general.orders_id}"), holds.get(f"aim:{each.general.aim_id}"))
        for seq, each in locked.items()
    ]


def _revealed(general: General) -> list[Recorded]:
    return [row for row in (general.orders, general.aim) if row and row.secret.open]


@dataclass(frozen=True)
class Chapter:
    title: str
    lines: list[reading.Line]


def account(fight: Fight) -> list[Chapter]:
    """The log turn by turn, less what was taken back. It holds only what is open to all."""
    ends = fight.epic.turn_ends
    found = reading.entries(fight.club_id, fight.epic.tag, limit=MOST_LINES)
    chapters: dict[int, list[reading.Line]] = {}
    for line in reversed(reading.lines(found, [each.member for each in fight.generals])):
        if not line.taken_back_by and line.kind != Entry.Kind.REVERSAL and line.action != "confirm_epic_rolls":
            chapters.setdefault(bisect_left(ends, line.seq), []).append(line)

    def title(turn: int) -> str:
        return "The reckoning" if turn > fight.epic.turn else f"Turn {turn}" if turn else "Before the battle"

    return [Chapter(title(turn), lines) for turn, lines in chapters.items()]
