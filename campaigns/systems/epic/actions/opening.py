"""From the first marker to the first turn."""

from typing import Annotated

from campaigns.systems.epic import turns
from campaigns.systems.epic.actions.groups import at_step, during, for_side, on_epic
from campaigns.systems.epic.models import Marker, Numbering, Step, Troop
from campaigns.systems.epic.rules import marches, table
from campaigns.systems.epic.rules.pack import MOST_ARMIES, MOST_MARKERS
from campaigns.systems.epic.state import SIDES, Fight
from campaigns.turns.seats import organiser
from clubs.api.fields import Count, Ticks
from clubs.errors import require
from clubs.text import counted, listed
from ledger.inputs import OneOfTwo
from ledger.models import Entry, Secret, Subject
from ledger.recorder import Act
from ledger.submit import Actor


def _ready(fight: Fight, actor: Actor) -> None:
    at_step(fight, Step.SETUP)
    require(not fight.vacant, f"Nobody commands {listed(each.name for each in fight.vacant)} yet.")
    late = [each.name for each in fight.commands if not each.general.orders_id]
    require(not late, f"{listed(late)} must lock in first.")


@on_epic(_ready, who=organiser)
def begin_epic(act: Act, fight: Fight) -> None:
    """Begin, once everyone has locked in. The markers get their hidden numbers, which nobody can read."""
    rules = fight.pack.markers
    fight.markers = [act.add(Marker(epic=fight.epic, place=place)) for place in range(rules.count)]
    if rules.numbered_by == "app":
        secret = act.add(Secret(keepers=[]))
        with act.sealing(secret.pk):
            faces = [act.dice.roll_unseen(sides, key=("markers", secret.pk)) for sides in range(rules.count, 1, -1)]
            numbering = act.add(Numbering(secret=secret, numbers=table.drawn(faces)))
        act.set(fight.epic, numbering_id=numbering.pk)
    act.set(fight.epic, step=Step.DRAW)
    act.about(*(each.tag for each in fight.generals), role=Subject.Role.RELIED_ON)
    act.say(f"{act.who} began {fight.campaign.name}, with {counted(rules.count, 'marker')}.")


def _each_once(numbers: list[int], count: int, what: str) -> None:
    require(sorted(numbers) == list(range(1, count + 1)), f"Give each {what} a different number from 1 to {count}.")


@on_epic(during(Step.DRAW), rolls=True)
def draw_numbers(
    act: Act, fight: Fight, *, numbers: Annotated[list[int] | None, Ticks(Count(1, MOST_ARMIES), MOST_ARMIES)] = None
) -> None:
    """Draw each player's number. If you drew lots at the table, give them in the order of the rules' armies."""
    commands, key = fight.commands, ("numbers",)
    if numbers:
        _each_once(numbers, len(commands), "player")
        require(not act.dice.has_rolled(key, 2), "The numbers were drawn with dice before, and those stand.")
    else:
        hats = zip(commands, range(len(commands), 1, -1), strict=False)
        faces = [act.dice.roll(1, left, key=key, purpose=f"Drawing a number: {each.name}")[0] for each, left in hats]
    for command, number in zip(commands, numbers or table.drawn(faces), strict=True):
        act.set(command.general, number=number)
    act.set(fight.epic, step=Step.PLACING)
    order = listed(each.name for each in sorted(commands, key=lambda each: each.general.number or 0))
    act.say(f"{'By lots drawn at the table, the' if numbers else 'The'} markers are placed by {order}.")


@on_epic(during(Step.PLACING))
def choose_edges(
    act: Act,
    fight: Fight,
    *,
    numbers: Annotated[
        list[int] | None,
        Ticks(Count(1, MOST_MARKERS), MOST_MARKERS, help_text="Only if they are written under your own markers."),
    ] = None,
) -> None:
    """The markers are down and the edges chosen. Their numbers, and any Forced March, are revealed for good."""
    epic = fight.epic
    if epic.numbering:
        require(not numbers, "The app keeps these markers' numbers.")
        turns.reveal(act, epic.numbering.secret)
        numbers = epic.numbering.numbers
    _each_once(numbers := numbers or [], len(fight.markers), "marker")
    for marker, number in zip(fight.markers, numbers, strict=True):
        act.set(marker, number=number)
    owners = [(each.letter, fight.numbered(each.number)) for each in fight.markers]
    act.say(f"The edges are chosen. {'; '.join(f'{at} is for {whose.name}' for at, whose in owners if whose)}.")
    act.kind = Entry.Kind.FINAL
    for command in fight.commands:
        for troop in command.troops:
            if command.role(troop) == "garrison":
                act.set(troop, state=Troop.State.DEPLOYED)
                act.say(f"The keep holds {troop.name}.")
        if command.general.orders and command.general.orders.march == marches.FORCED:
            turns.reveal_march(act, command)
    if (opening := fight.opening).turn_lost:
        turns.begin_deploying(act, fight)
    else:
        act.set(epic, chooser=opening.chooser, step=Step.CHOICE if opening.chooser else Step.ROLL_OFF)


@on_epic(during(Step.ROLL_OFF), rolls=True)
def roll_off(act: Act, fight: Fight) -> None:
    """A D6 for each side, again on a tie. The winner picks who deploys first, and that side starts."""
    winner, _ = table.ranked({side: fight.side_name(side) for side in SIDES}, act.dice, ("roll-off",), "Roll-off")
    act.set(fight.epic, chooser=winner, step=Step.CHOICE)
    act.say(f"The {fight.side_name(winner)} won the roll-off.")


def _may_choose(fight: Fight, actor: Actor) -> None:
    at_step(fight, Step.CHOICE)
    for_side(fight, actor, fight.epic.chooser)


@on_epic(_may_choose)
def choose_first_side(act: Act, fight: Fight, *, side: OneOfTwo) -> None:
    """Say which side deploys first and starts each turn."""
    act.set(fight.epic, first_side=side)
    act.say(f"The {fight.side_name(fight.epic.chooser)} chose that the {fight.side_name(side)} start.")
    if fight.epic.turn:
        turns.begin_player_turn(act, fight, side)
    else:
        turns.begin_deploying(act, fight)
