"""The choices and rolls after a battle. Each player makes their own, or an organiser does."""

from collections.abc import Iterable
from typing import Any

from campaigns.hexmap.game import HexNumber
from campaigns.systems.kingdoms import fates, outcomes
from campaigns.systems.kingdoms.actions.groups import Phase, on_fight
from campaigns.systems.kingdoms.models import Encounter
from campaigns.systems.kingdoms.state import Fight
from campaigns.turns.game import in_phase
from clubs.errors import require
from clubs.text import listed
from ledger.actions import Choice, the_system
from ledger.inputs import Ref
from ledger.recorder import Act
from ledger.submit import Actor
from rosters.roles import any_member


def _decided(fight: Fight, actor: Actor | None = None) -> None:
    in_phase(fight, Phase.BATTLES)
    require(fight.encounter.state == Encounter.State.AFTERMATH, "This battle has no step waiting.")


def _theirs(fight: Fight, actor: Actor, kingdom: int) -> str | None:
    owner = fight.world.kingdom(kingdom)
    may = owner.is_played_by(actor.member_id) or fight.campaign.is_run_by(actor)
    return None if may else f"That is for {owner.name}."


def _own(fight: Fight, actor: Actor, name: str, rows: Iterable[Any], otherwise: str) -> Choice:
    return Choice(name, {each.pk: _theirs(fight, actor, each.kingdom_id) for each in rows}, otherwise)


def _retreating(fight: Fight, actor: Actor) -> Choice:
    _decided(fight)
    return _own(fight, actor, "host", fight.beaten, "You have no retreat to make.")


@on_fight(_retreating, who=any_member)
def choose_retreat(act: Act, fight: Fight, *, host: Ref, hex: HexNumber) -> None:
    """Choose among the best provinces that a beaten army can reach."""
    army = next(each for each in fight.beaten if each.pk == host)
    ways = outcomes.retreats(fight, army)
    require(hex in ways, f"Army {army.number} can fall back to {listed(map(fight.world.map.label, ways), 'or')}.")
    outcomes.fall_back(act, fight, army, hex)


def _rolling(fight: Fight) -> None:
    _decided(fight)
    require(not fight.encounter.retreating, "The beaten armies fall back first.")


def _fallen(fight: Fight, actor: Actor) -> Choice:
    _rolling(fight)
    return _own(fight, actor, "character", fight.fallen, "You have no fate to roll.")


@on_fight(_fallen, who=any_member, rolls=True)
def roll_character_fate(act: Act, fight: Fight, *, character: Ref) -> None:
    """For a character who was slain, or whose army was destroyed."""
    fates.roll_character(act, fight, next(each for each in fight.fallen if each.pk == character))


def _dropped(fight: Fight, actor: Actor) -> Choice:
    _rolling(fight)
    return _own(fight, actor, "relic", fight.dropped, "You have no item to roll for.")


@on_fight(_dropped, who=any_member, rolls=True)
def roll_relic_fate(act: Act, fight: Fight, *, relic: Ref) -> None:
    """For a magic item of a dead or captured character."""
    fates.roll_item(act, fight, next(each for each in fight.dropped if each.pk == relic))


def _treasure(fight: Fight, actor: Actor) -> None:
    _rolling(fight)
    require(fight.encounter.treasure, "There is no treasure to roll for.")
    require(not _theirs(fight, actor, fight.kingdoms(2)[0].pk), "The treasure is another kingdom's.")


@on_fight(_treasure, who=any_member, rolls=True)
def roll_for_treasure(act: Act, fight: Fight) -> None:
    """After winning in ruins."""
    fates.roll_treasure(act, fight)


@on_fight(_decided, who=the_system)
def recover_on_time(act: Act, fight: Fight) -> None:
    """One step. The deadline stays due until none is left."""
    if beaten := fight.beaten:
        outcomes.fall_back(act, fight, beaten[0], next(iter(outcomes.retreats(fight, beaten[0])), None))
    elif fight.fallen:
        fates.roll_character(act, fight, fight.fallen[0])
    elif fight.dropped:
        fates.roll_item(act, fight, fight.dropped[0])
    else:
        fates.roll_treasure(act, fight)
