"""A player turn: Honour, magic, councils, generals and cards."""

from typing import Annotated

from campaigns.battles import tray
from campaigns.inputs import TrayInput
from campaigns.systems.epic import turns
from campaigns.systems.epic.actions.groups import at_step, at_the_table, during, for_side, on_epic, on_general
from campaigns.systems.epic.models import PLAYER_TURN, UNDER_WAY, General, Reward, Step
from campaigns.systems.epic.rules import table
from campaigns.systems.epic.state import Command, Fight
from campaigns.turns.seats import organiser, ruling
from clubs.errors import require
from clubs.text import counted, listed
from ledger import witness
from ledger.actions import Choice
from ledger.inputs import Ref, Slug
from ledger.models import Roll
from ledger.recorder import Act
from ledger.submit import Actor


def _own_step(fight: Fight, actor: Actor, step: Step) -> None:
    at_step(fight, step)
    for_side(fight, actor, fight.epic.side)


@on_epic(lambda fight, actor: _own_step(fight, actor, Step.HONOUR), rolls=True)
def roll_honour(act: Act, fight: Fight) -> None:
    """A D6 for each general of the side. A tie goes to whoever holds more markers, and then to a re-roll."""
    commands = fight.of_side(fight.epic.side)
    names, held = {each.pk: each.name for each in commands}, {each.pk: len(each.held) for each in commands}
    slain = [each.pk for each in commands if each.general.slain]
    order = table.honour(names, slain, held, act.dice, (fight.epic.turn, "honour"))
    act.set(fight.epic, honour=order, step=Step.FIGHTING)
    first = fight.command(order[0]).general
    act.set(first, honours=first.honours + 1)
    act.say(f"Honour goes to {names[order[0]]}, then {listed(names[pk] for pk in order[1:])}.")


def _no_magic_yet(fight: Fight, actor: Actor) -> None:
    _own_step(fight, actor, Step.FIGHTING)
    require(fight.epic.power_dice is None, "The magic dice have been rolled for this player turn.")


@on_epic(_no_magic_yet, rolls=True)
def roll_winds(act: Act, fight: Fight) -> None:
    """The magic dice. Their sum is the power dice, and the highest plus the lowest is the dispel dice."""
    epic, side = fight.epic, fight.side_name(fight.epic.side)
    key = (epic.turn, "magic", epic.side or 0)
    faces = act.dice.roll(fight.pack.each_turn.magic_dice, key=key, purpose=f"Magic for the {side}")
    power, dispel = table.magic(faces, fight.pack)
    act.dice.note(f"{power} power, {dispel} dispel")
    act.set(epic, power_dice=power, dispel_dice=dispel)
    act.say(f"The {side} have {power} power dice, against {dispel} dispel dice.")


def _in_a_player_turn(command: Command) -> None:
    at_step(command, *reversed(PLAYER_TURN))
    require(command.fight.epic.turn, "Talk is free until the first turn.")
    require(command.fight.of_side(command.side)[1:], f"{command.name} has no allies to talk to.")


def _may_test(command: Command, actor: Actor) -> None:
    _in_a_player_turn(command)
    require(not command.general.slain, "A player whose general is slain may not join a council.")
    require(not command.general.council, f"{command.name} has {command.general.council} its test in this player turn.")


@on_general(_may_test, rolls=True)
def take_council_test(act: Act, command: Command) -> None:
    """Announce a council, and roll 2D6 against your general's Leadership. There is no re-roll."""
    epic, general = command.fight.epic, command.general
    faces = act.dice.roll(2, key=(epic.turn, "council", epic.side or 0), purpose=f"Council: {command.name}")
    result = General.Council.PASSED if table.passes_council(faces, general.leadership) else General.Council.FAILED
    act.dice.note(result.label)
    act.set(general, council=result)
    turns.rely_on_the_step(act, command)
    act.say(f"{command.name} called a council, and {result} with {sum(faces)} against Leadership {general.leadership}.")


def _may_penalise(command: Command, actor: Actor) -> None:
    _in_a_player_turn(command)
    require(not command.general.penalised, f"{command.name} has lost its re-rolls already.")


@on_general(_may_penalise, who=at_the_table)
def penalise_talk(act: Act, command: Command) -> None:
    """For talking without a council: no battle standard re-rolls for the rest of this player turn."""
    act.set(command.general, penalised=True)
    turns.rely_on_the_step(act, command)
    act.say(f"{act.who} caught {command.name} talking. It has no battle standard re-rolls in this player turn.")


@on_general(during(*UNDER_WAY))
def mark_general_slain(act: Act, command: Command, *, slain: bool = True) -> None:
    """A slain general joins no council, and ranks last in Honour. With `slain` false, it was a mistake."""
    act.set(command.general, slain=slain)
    act.say(f"{command.general.name}, general of {command.name}, {'is slain' if slain else 'lives after all'}.")


def _deck(command: Command, actor: Actor) -> Choice:
    at_step(command, *UNDER_WAY, Step.SETUP, Step.DRAW, Step.PLACING)
    return Choice("card", {each.key: None for each in command.fight.pack.cards}, "Write a reward card first.")


@on_general(_deck, who=organiser, goes_stale=False)
def award_card(act: Act, command: Command, *, card: Annotated[Slug, "A key of the rules' cards."]) -> int:
    """Give a general one of the rules' reward cards."""
    found = next(each for each in command.fight.pack.cards if each.key == card)
    reward = act.add(Reward(general=command.general, name=found.name, text=found.text, house=found.has_house))
    act.say(f"{act.who} awarded {found.name} to {command.name}.")
    ruling(act, command)
    return reward.pk


def _hand(command: Command, actor: Actor) -> Choice:
    at_step(command, *UNDER_WAY)
    hand = {each.pk: None if each.played_in is None else "That card has been played." for each in command.rewards}
    return Choice("reward", hand, "You have no card to play.")


@on_general(_hand, goes_stale=False)
def play_card(act: Act, command: Command, *, reward: Ref) -> None:
    """Play a reward card. Each is played once."""
    card = next(each for each in command.rewards if each.pk == reward)
    act.set(card, played_in=command.fight.epic.turn)
    act.say(f"{command.name} played {card.name}. {card.text}".strip())


@on_epic(lambda fight, actor: _own_step(fight, actor, Step.FIGHTING))
def end_player_turn(act: Act, fight: Fight) -> None:
    """Hand over to the other side or, after both, count the markers."""
    epic = fight.epic
    act.say(f"The {fight.side_name(epic.side)} ended their turn.")
    if epic.side and epic.side == epic.first_side:
        turns.begin_player_turn(act, fight, 3 - epic.side)
    else:
        act.set(epic, step=Step.HOLDING)


@on_epic(goes_stale=False, takes=TrayInput)
def throw_epic_dice(act: Act, fight: Fight, *, formula: str, label: str = "") -> None:
    """Roll any dice, such as 3D6+2, for all to see."""
    tray.throw(act, act.who, formula, label, f"tray/{act.actor.member_id}")


def rolls_to_confirm(fight: Fight, actor: Actor) -> list[Roll]:
    waiting = Roll.objects.filter(club=fight.club_id, place=fight.campaign.tag, in_play=True, state="unconfirmed")
    return [
        roll
        for roll in waiting
        if not witness.why_not_witness(roll, actor, opposes=fight.opposes(actor.member_id, roll.owner_id))
    ]


@on_epic(goes_stale=False)
def confirm_epic_rolls(act: Act, fight: Fight) -> None:
    """Confirm every roll of the other side that waits for a witness."""
    rolls = [each for each in rolls_to_confirm(fight, act.actor) if act.seen is None or each.seq <= act.seen]
    require(rolls, "No roll is waiting for you. Nobody confirms their own side's.")
    witness.mark(act, rolls, Roll.State.CONFIRMED)
    act.say(f"{act.who} confirmed {counted(len(rolls), 'roll')}.")
