"""A turn's results: mustering, exploring a feature, and the organiser's special events."""

from collections.abc import Sequence
from typing import Annotated, Any

from rest_framework import serializers

from campaigns.hexmap.rules.maps import MOST_HEXES
from campaigns.notices import announcements
from campaigns.rulebook.packs import look_up
from campaigns.systems.warlords import board
from campaigns.systems.warlords.actions.groups import on_command, on_war, under_way
from campaigns.systems.warlords.models import Force, War, Warlord
from campaigns.systems.warlords.rules import results
from campaigns.systems.warlords.rules.pack import EFFECTS
from campaigns.systems.warlords.state import Command, Theatre
from campaigns.turns.game import in_phase
from campaigns.turns.seats import ruling
from clubs.api.fields import Count, Name, Note, OneOf
from clubs.errors import require
from clubs.text import counted, figure
from ledger.actions import Choice, the_system
from ledger.chance import Of
from ledger.inputs import Ref, Refs
from ledger.recorder import Act
from ledger.submit import Actor


def why_not_muster(theatre: Theatre, force: Force) -> str | None:
    """Secret, since it goes by the army's size."""
    if not force.owed:
        return f"Army {force.number} has mustered, or neither moved nor won."
    most = theatre.pack.armies.most
    return f"At {figure(most)} points an army cannot muster." if theatre.size(force) >= most else None


def _mustering(command: Command, actor: Actor) -> Choice:
    in_phase(command, War.Phase.RESULTS)
    reasons = {each.pk: why_not_muster(command.theatre, each) for each in command.forces}
    return Choice("force", reasons, "No army can muster.")


def _key(chance: str, theatre: Theatre, force: Force) -> tuple[str, int, Of]:
    return chance, theatre.war.turn, Of("force", force.pk)


def _muster(act: Act, theatre: Theatre, force: Force, levy: results.Levy, chance: str = "muster") -> None:
    faces = act.dice.roll(levy.dice, key=_key(chance, theatre, force), purpose=f"Army {force.number} musters {levy}")
    points = levy.points(faces)
    act.dice.note(f"{points} points")
    board.keep_savings(act, force, force.coffer.at(theatre.war.turn).gaining(points))
    act.say(f"{force.mention} mustered {points} points.")


def _chosen(act: Act, theatre: Theatre, force: Force, other: str) -> None:
    """Undoing one roll must not open the way to the other."""
    stands = f"Army {force.number} rolled to {other} this turn, and that roll stands."
    require(not act.dice.has_rolled(_key(other, theatre, force)), stands)


@on_command(_mustering, rolls=True)
def muster_army(act: Act, command: Command, *, force: Ref) -> None:
    """Roll an army's muster, with any bonus. The points last until the end of next turn."""
    army = command.force(force)
    assert army.owed is not None
    _chosen(act, command.theatre, army, "explore")
    _muster(act, command.theatre, army, army.owed)
    act.set(army, levy=[])


def feature_under(theatre: Theatre, force: Force) -> str:
    feature = theatre.map.hexes[force.hex].feature if force.hex is not None else ""
    return feature if theatre.pack.chart_for(feature) and not force.fought else ""


def _exploring(command: Command, actor: Actor) -> Choice:
    reasons = _mustering(command, actor).reasons
    for force in command.forces:
        if not reasons[force.pk] and not feature_under(command.theatre, force):
            reasons[force.pk] = "Only an army on a special feature, that did not fight there, explores."
    return Choice("force", reasons, "No army can explore.")


def _apply(act: Act, theatre: Theatre, force: Force, effect: str, points: int, chance: str) -> None:
    coffer = force.coffer
    savings = coffer.at(theatre.war.turn)
    if effect == "muster":
        _muster(act, theatre, force, results.after_moving(theatre.pack), chance)
    elif effect in ("gain", "lose"):
        board.keep_savings(act, force, savings.gaining(points) if effect == "gain" else savings.spending(points))
    else:
        with act.sealing(force.warlord.secret_id):
            more = {"items": [*coffer.items, points]} if effect == "item" else {"upgrades": coffer.upgrades + points}
            act.set(coffer, **more)


def effect_text(effect: str, points: int) -> str:
    return {
        "gain": f"{points} points gained",
        "lose": f"{points} points lost from musters",
        "item": f"a free magic item of up to {points} points",
        "upgrade": f"free upgrades of up to {points} points",
        "muster": "a normal muster",
    }[effect]


@on_command(_exploring, rolls=True)
def explore_feature(act: Act, command: Command, *, force: Ref) -> None:
    """Roll on the feature's chart in place of mustering, and take what comes."""
    theatre, army = command.theatre, command.force(force)
    feature = feature_under(theatre, army)
    _chosen(act, theatre, army, "muster")
    (face,) = act.dice.roll(1, key=_key("explore", theatre, army), purpose=f"Army {army.number} explores the {feature}")
    row = look_up(theatre.pack.chart_for(feature), face)
    outcome = effect_text(row.effect, row.points)
    act.dice.note(f"{row.name}: {outcome}{' (a house chart)' if row.has_house else ''}")
    act.say(f"{army.mention} explored the {feature}. {row.name}: {row.text} That is {outcome}.")
    act.set(army, levy=[])
    _apply(act, theatre, army, row.effect, row.points, "found")


def _may_end(command: Command, actor: Actor) -> None:
    in_phase(command, War.Phase.RESULTS)
    require(command.warlord.task == Warlord.Task.MUSTER, "You have finished this turn.")
    for force in command.forces:
        require(why_not_muster(command.theatre, force), f"Army {force.number} has yet to muster.")


@on_command(_may_end)
def end_turn(act: Act, command: Command) -> None:
    """Say that you have spent what you want to. The next turn begins when everyone has."""
    act.set(command.warlord, task="")
    act.say(f"{command.warlord.mention} finished turn {command.theatre.war.turn}.")


@on_command(who=the_system)
def muster_on_time(act: Act, command: Command) -> None:
    theatre = command.theatre
    act.say(f"The clock ran out for {command.warlord.mention}.")
    for force in command.forces:
        if force.owed and not why_not_muster(theatre, force):
            _muster(act, theatre, force, force.owed)
            act.set(force, levy=[])
    act.set(command.warlord, task="")


class Labels(serializers.ListField):
    """A form sends them in one box."""

    def to_internal_value(self, data: Any) -> list[str]:
        if isinstance(data, list) and all(isinstance(each, str) for each in data):
            data = " ".join(data).replace(",", " ").split()
        return super().to_internal_value(data)


Hexes = Annotated[Sequence[str], Labels(child=Name(max_length=10), max_length=MOST_HEXES), "Such as C7."]


@on_war(under_way, rolls=True)
def spring_event(
    act: Act,
    theatre: Theatre,
    *,
    forces: Refs = (),
    hexes: Hexes = (),
    text: Annotated[str, Note(optional=True)] = "",
    effect: Annotated[str, OneOf(EFFECTS)] = "gain",
    points: Annotated[int, Count(0, 9999)] = 0,
) -> None:
    """Spring an event on some armies, on those in some hexes, or on everyone. With no `text`, roll on the chart."""
    for label in hexes:
        require(label.upper() in theatre.map.by_label, f"The map has no hex called {label}.")
    named, places = [theatre.force(pk) for pk in forces], {theatre.map.by_label[each.upper()] for each in hexes}
    struck = [each for each in theatre.forces if each in named or each.hex in places or not (forces or hexes)]
    require(struck, "No army is there.")
    number = theatre.war.events + 1
    if not text:
        (face,) = act.dice.roll(1, key=("event", number), purpose="A special event")
        row = look_up(theatre.pack.events, face)
        text, effect, points = f"{row.name}. {row.text}", row.effect, row.points
        act.dice.note(row.name)
    act.set(theatre.war, events=number)
    whom = struck[0].mention if len(struck) == 1 else counted(len(struck), "army", "armies")
    outcome = effect_text(effect, points) if points or effect == "muster" else "all"
    stop = "." if text[-1].isalnum() else ""
    act.say(news := f"A special event: {text}{stop} For {whom}, that is {outcome}.")
    for force in struck if points or effect == "muster" else ():
        _apply(act, theatre, force, effect, points, f"event-{number}")
    announcements.to_club(act, "rolls", theatre.campaign.name, [news], theatre.war.get_absolute_url())
    ruling(act, theatre)
