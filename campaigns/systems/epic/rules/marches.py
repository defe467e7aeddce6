"""The three marches: how an army may be divided, and when and how each part arrives."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from campaigns.systems.epic.rules.pack import Pack, Seat
from clubs.text import figure

FORCED, DISCIPLINED, FLANK = "forced", "disciplined", "flank"
MARCHES = {FORCED: "Forced March", DISCIPLINED: "Disciplined March", FLANK: "Flank March"}
NOT_INFANTRY = frozenset({"war_machine", "chariot", "monster", "behemoth", "cavalry", "war_beast", "swarm"})

Role = Literal["garrison", "vanguard", "scout", "disciplined", "main", "flanker", "reserve"]
# By march: the role of a unit that its player ticked, and of one that they did not.
_ROLES: dict[str, tuple[Role, Role]] = {
    FORCED: ("vanguard", "reserve"),
    DISCIPLINED: ("scout", "disciplined"),
    FLANK: ("flanker", "main"),
}


@dataclass(frozen=True)
class Unit:
    id: int
    points: Decimal
    character: bool = False
    general: bool = False
    traits: Collection[str] = ()

    @property
    def infantry_regiment(self) -> bool:
        return not self.character and NOT_INFANTRY.isdisjoint(self.traits)

    @property
    def fighting_character(self) -> bool:
        return self.character and "wizard" not in self.traits


@dataclass(frozen=True)
class Arrival:
    turn: int  # the first in which it can come; 0 is before turn 1
    needs: int | None  # on a D6, if it has to roll
    may: str


def charged(units: Sequence[Unit], pack: Pack) -> Decimal:
    return sum((unit.points for unit in units if not (unit.general and pack.game.free_general)), Decimal(0))


def objection_to_list(units: Sequence[Unit], seat: Seat, pack: Pack) -> str | None:
    if not any(unit.general for unit in units):
        return "That list has no general. Open it, and mark one character as the general."
    if (over := charged(units, pack) - seat.allowance) > 0:
        costs = f"costs {figure(over + seat.allowance)} points{' without its general' * pack.game.free_general}"
        return f"That list {costs}, and {seat.name} may have {figure(seat.allowance)}. Remove {figure(over)}."
    if seat.garrison and not any(unit.infantry_regiment for unit in units):
        return f"{seat.name} garrisons the keep, so its list needs an infantry regiment."
    return None


def most_detached(march: str, units: Sequence[Unit], pack: Pack) -> Decimal | None:
    """A share of all the army's points, the general's too. Scouts have no limit."""
    share = {FORCED: pack.forced.share, FLANK: pack.flank.share}.get(march)
    return None if share is None else sum((unit.points for unit in units), Decimal(0)) * share / 100


def objection_to_orders(
    march: str, units: Sequence[Unit], detached: Collection[int], garrison: Collection[int], seat: Seat, pack: Pack
) -> str | None:
    if not {*detached, *garrison} <= {unit.id for unit in units}:
        return "Choose only from this army's units."
    if not set(detached).isdisjoint(garrison):
        return "A unit in the garrison cannot march as well. Untick it in one place."
    if march == FORCED and not detached:
        return "A Forced March needs at least one unit to arrive before turn 1."
    points, most = sum(unit.points for unit in units if unit.id in detached), most_detached(march, units, pack)
    if most is not None and points > most:
        doing = "flank" if march == FLANK else "arrive before turn 1"
        return f"Those units cost {figure(points)} points, and {figure(most)} may {doing}. Untick one."
    return _objection_to_garrison([unit for unit in units if unit.id in garrison], seat)


def _objection_to_garrison(garrison: Sequence[Unit], seat: Seat) -> str | None:
    if not seat.garrison:
        return f"{seat.name} does not garrison the keep." if garrison else None
    regiments = sum(unit.infantry_regiment for unit in garrison)
    characters = sum(unit.fighting_character for unit in garrison)
    if regiments != 1 or characters > 1 or regiments + characters != len(garrison):
        return "The garrison is one infantry regiment, with at most one character who is not a wizard."
    return None


def role_of(march: str, *, detached: bool, garrison: bool, left_over: bool) -> Role:
    return "reserve" if left_over else "garrison" if garrison else _ROLES[march][not detached]


def arrival(role: Role, traits: Collection[str], pack: Pack) -> Arrival:
    forced, disciplined, flank = pack.forced, pack.disciplined, pack.flank
    flanker_may = flank.cavalry_may if "cavalry" in traits else flank.flankers_may
    return {
        "garrison": Arrival(0, None, "It starts in the keep."),
        "vanguard": Arrival(0, None, f"It deploys within {forced.within}″ of your edge. A scout deploys as usual."),
        "scout": Arrival(0, None, "It deploys as a scout."),
        "disciplined": Arrival(
            disciplined.turn, None, f"It deploys within {disciplined.within}″ of your edge. {disciplined.may}"
        ),
        "main": Arrival(flank.turn, None, f"It deploys within {flank.within}″ of your edge. {flank.may}"),
        "flanker": Arrival(flank.flankers_from, flank.flankers_on, flanker_may),
        "reserve": Arrival(forced.reserves_from, forced.reserves_on, forced.reserves_may),
    }[role]


def waves(turn: int, side: int) -> list[tuple[int, str]]:
    """The order of deployment, as sides and marches. Before turn 1 both sides deploy, `side` first."""
    if turn == 0:
        return [(each, march) for march in (FORCED, DISCIPLINED) for each in (side, 3 - side)]
    return [(side, march) for march in MARCHES]


def wave_of(march: str, turn: int, pack: Pack) -> str:
    """Once a Disciplined army has arrived, what it left over comes with the Forced March reserves."""
    return FORCED if march == DISCIPLINED and turn > pack.disciplined.turn else march
