"""Answering whatever a sequence asks next, and choosing from the menu."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any

from rest_framework import serializers

from campaigns.actions.battle import not_void
from campaigns.models import Army
from campaigns.systems.own import storage, turns
from campaigns.systems.own.actions.groups import by_the_rules, on_banner, on_way, under_way, unfinished
from campaigns.systems.own.rules import battles, steps
from campaigns.systems.own.rules.design import LARGEST
from campaigns.systems.own.state import Banner, Enterprise, Way, ways_at
from clubs.api.fields import Count, Name
from clubs.errors import Refusal, require
from ledger.actions import Choice, Step, When
from ledger.inputs import Ref, Refs, Title
from ledger.recorder import Act
from ledger.submit import Actor


def _open(way: Way) -> None:
    unfinished(way)
    require(not way.passage.done, "That is finished.")
    if way.table:
        not_void(way.table)
    if first := way.enterprise.waits_for(way.passage):
        raise Refusal(f"{way.enterprise.contender(pk=first.contender_id).name} goes first.")


def _asking(*kinds: str) -> When[Way]:
    def check(way: Way, actor: Actor) -> Choice | None:
        _open(way)
        require(not way.play.waits_for_the_result, "That comes after the battle.")
        require(not (way.is_fought and way.play.is_before_the_result), "The battle has been fought.")
        prompt = way.prompt
        require(prompt.kind in kinds, f"What is being asked now is “{prompt.title}”.")
        reasons = {each.key: each.why_not or None for each in prompt.choices}
        return Choice("option", reasons, "Nothing can be chosen.") if kinds == ("choose",) else None

    return check


def _bar_scouting(act: Act, game: Enterprise) -> None:
    """Or a player could take a place, look beyond it, and undo. It goes by the design, so it tells rivals nothing."""
    if game.pack.lifts_fog:
        act.shows(act.actor.member_id)


@contextmanager
def _answering(act: Act, way: Way) -> Iterator[storage.Cup]:
    _bar_scouting(act, way.enterprise)
    army = way.passage.army
    with by_the_rules(), turns.points_following(act, [(way.play, army)] if army and not army.begun else []):
        yield storage.Cup(act, way.enterprise)


def _has_a_result(way: Way, actor: Actor) -> None:
    _open(way)
    require(way.play.is_before_the_result, "The aftermath has begun.")
    require(way.is_fought, "Enter the result first.")


@on_way(_has_a_result)
def begin_aftermath(
    act: Act, way: Way, *, fought: Annotated[Refs, "All its units, if left out."] | None = None
) -> None:
    """Say which units fought, and start the sequence that follows a battle. The result is then fixed."""
    game, play, army = way.enterprise, way.play, way.passage.army
    assert way.table and army
    units = None if fought is None else {f"unit:{pk}" for pk in fought}
    require((units or set()) <= {unit.id for unit in play.run.army.units}, "One of those units is not in this army.")
    game.world.say(f"{way.contender.name} began the aftermath.")
    _bar_scouting(act, game)
    turns.settle(act, game, way.table, play)
    act.set(army, begun=True)
    battles.begin_aftermath(play.world, play.run, units)
    play.advance(storage.Cup(act, game))


class GivenAnswer(serializers.Serializer):
    question = Name(help_text="Its `key` in the prompt.")
    answer = Count(0, LARGEST, help_text="1 for yes; or the place of an option, from 0.")


@on_way(_asking("ask"))
def answer_questions(
    act: Act,
    way: Way,
    *,
    answers: Annotated[list[dict[str, Any]] | None, serializers.ListField(child=GivenAnswer(), max_length=2000)] = None,
) -> None:
    """Answer the prompt's questions. One that is left out is no, 0 or its first option."""
    with _answering(act, way) as dice:
        way.play.answer({each["question"]: each["answer"] for each in answers or []})
        way.play.advance(dice)


@on_way(_asking("choose"), rolls=True)
def take_option(act: Act, way: Way, *, option: Title) -> None:
    """Take one of the prompt's choices. If it is a roll, that is made too."""
    rolls = any(each.rolls for each in way.prompt.choices if each.key == option)
    with _answering(act, way) as dice:
        way.play.choose(option, dice)
        way.play.advance(dice, int(rolls))


def _tell(way: Way, deed: str) -> None:
    """Or a rival could tell a secret step that did nothing from one that did something."""
    world = way.enterprise.world
    world.say(f"{way.contender.name} {deed}.", world.in_private, way.play.run.army)


def _may_pass(way: Way, actor: Actor) -> None:
    _asking("choose", "")(way, actor)
    require(way.prompt.may_pass, "That cannot be skipped.")


@on_way(_may_pass)
def pass_on(act: Act, way: Way) -> None:
    """Take nothing more of what is on offer."""
    with _answering(act, way) as dice:
        way.play.pass_on()
        _tell(way, "went on")
        way.play.advance(dice)


@on_way(_asking("roll", "go"), rolls=True)
def roll_next(act: Act, way: Way) -> None:
    """Make the roll that is asked for or, if nothing is, go on."""
    rolls = way.prompt.kind == "roll"
    with _answering(act, way) as dice:
        way.play.advance(dice, int(rolls))
    if not way.enterprise.world.notes:
        _tell(way, "rolled" if rolls else "went on")


def _onward(way: Way, asked: str) -> Step | None:
    """ "Roll them all" makes each roll that is due, and each that is on offer for nothing."""
    if way.passage.done or way.play.waits_for_the_result:
        return None
    prompt = way.prompt
    free = [each for each in prompt.open if each.rolls and not each.detail]
    if prompt.kind == "roll":
        return roll_next, {}
    all_free = asked == "take_option" and free and free == prompt.choices
    return (take_option, {"option": free[0].key}) if all_free else None


on_way.onward = _onward


def _stakes(way: Way, actor: Actor) -> Choice:
    _open(way)
    world, run = way.enterprise.world, way.play.run
    require(way.enterprise.pack.stakes and "force" not in run.facts, "This battle cannot be fought for a place.")
    require(way.table and not way.is_fought and run.facts.get("attacker"), "The attacker names it, beforehand.")
    rival = world.armies.get(run.facts["opponent"])
    places = battles.stakes(world, run.army, rival) if rival else []
    return Choice("place", dict.fromkeys(places), "The other side has no place.")


@on_way(_stakes)
def stake_place(act: Act, way: Way, *, place: Ref) -> None:
    """Name the rival's place that this battle is for. The winner has it."""
    game, world = way.enterprise, way.enterprise.world
    assert way.table
    for each in [way if other.passage.pk == way.passage.pk else other for other in ways_at(game, way.table)]:
        assert each.passage.army
        with turns.points_following(act, [(each.play, each.passage.army)]):
            each.play.run.facts["place"] = place
        if each is not way:
            storage.save_run(act, game, each.play.run, each.passage)
        if game.pack.sight or each is way:
            world.say(f"The battle is for {world.places[place].name}.", world.on_the_map, each.play.run.army)


def _on_the_menu(banner: Banner, actor: Actor) -> Choice:
    under_way(banner)
    require(not any(each.sequence == "menu" for each in banner.passages), "Finish your last choice first.")
    choices = steps.menu(banner.enterprise.world, banner.army).prompt().choices
    return Choice("option", {each.key: each.why_not or None for each in choices}, "Nothing on the menu can be had now.")


def _still_to_fight(banner: Banner) -> list[tuple[steps.Play, Army]]:
    game = banner.enterprise
    passages = banner.passages if game.pack.extra_points else ()
    return [(game.play(each), each.army) for each in passages if each.army and not each.army.battle.margin]


@on_banner(_on_the_menu)
def use_menu(act: Act, banner: Banner, *, option: Title) -> None:
    """Take one of the things that an army may do at any time."""
    game = banner.enterprise
    menu = steps.menu(game.world, banner.army)
    menu.run.sequence = "menu"
    _bar_scouting(act, game)
    with turns.points_following(act, _still_to_fight(banner)):
        menu.choose(option, storage.Cup(act, game))
        turns.start(act, game, [menu.run])
