"""A battle, from its terrain to its agreed result."""

from typing import Annotated

from campaigns.battles import tray
from campaigns.battles.results import offer_to_play
from campaigns.inputs import Margin, TrayInput
from campaigns.models import Verdict
from campaigns.rulebook.packs import look_up
from campaigns.systems.kingdoms import fates, outcomes
from campaigns.systems.kingdoms.actions.groups import Phase, on_fight, under_way
from campaigns.systems.kingdoms.models import Encounter
from campaigns.systems.kingdoms.rules import spoils
from campaigns.systems.kingdoms.state import Fight
from campaigns.turns import waiting
from campaigns.turns.seats import organiser, ruling
from clubs.api.fields import Count, OneOf
from clubs.errors import Refusal, require
from clubs.text import counted, figure, listed
from ledger.actions import Choice, When, the_system
from ledger.inputs import Amount, Reason, Ref, Refs
from ledger.models import Subject
from ledger.recorder import Act
from ledger.submit import Actor
from rosters.roles import any_member

Kind = Encounter.Kind
Winner = Annotated[int, Count(0, 2)]
Feat = Annotated[str, OneOf(["reroll", "ward", "magic", "race"])]


def _undecided(fight: Fight, actor: Actor | None = None) -> None:
    under_way(fight)
    require(fight.encounter.state == Encounter.State.WAITING and not fight.encounter.settled, "This battle is decided.")


def _unreported(fight: Fight, actor: Actor | None = None) -> None:
    _undecided(fight)
    require(not fight.encounter.verdict, "This battle's result has been reported.")


def _bare(fight: Fight, actor: Actor) -> None:
    _unreported(fight)
    require(fight.encounter.kind != Kind.RUINS and not fight.encounter.scenery, "This battle has its terrain.")


@on_fight(_unreported, goes_stale=False, takes=TrayInput)
def roll_encounter_dice(act: Act, fight: Fight, *, formula: str, label: str = "") -> None:
    """Roll any dice, such as 3D6+2, with a label that says what for."""
    act.about(fight.encounter.tag, role=Subject.Role.RELIED_ON)
    tray.throw(act, act.who, formula, label, key=f"tray/{act.actor.member_id}")


@on_fight(_bare, rolls=True)
def roll_scenery(act: Act, fight: Fight) -> None:
    """Roll a D6 for how many pieces of terrain there are, and one for each."""
    pack, terrain = fight.world.pack, fight.world.map.hexes[fight.encounter.hex].terrain
    row = look_up(pack.crowding, *act.dice.roll(1, key=("crowding",), purpose="How much terrain"))
    act.dice.note(fates.charted(row, counted(row.pieces, "piece")))
    faces = act.dice.roll(row.pieces, key=("scenery",), purpose="Each piece of terrain")
    pieces = [look_up(pack.scenery, max(face + getattr(pack.ground, terrain), 0)).name for face in faces]
    act.set(fight.encounter, scenery=pieces)
    act.say(f"The terrain at {fight.place}: {listed(each.lower() for each in pieces)}.")


def _unsearched(fight: Fight, actor: Actor) -> None:
    _unreported(fight)
    require(fight.encounter.kind == Kind.RUINS and not fight.encounter.lurker, "There are no ruins to search.")


@on_fight(_unsearched, rolls=True)
def send_detachment(act: Act, fight: Fight, *, points: Amount) -> None:
    """Detach so many points, and roll for what they find. Any other member plays it."""
    most = fight.world.pack.spoils.detachment
    require(points <= most, f"A detachment has {figure(most)} points at most.")
    row = look_up(fight.world.pack.lurkers, *act.dice.roll(1, key=("lurker",), purpose="What is in the ruins"))
    act.dice.note(fates.charted(row, row.name))
    lurker = {"name": row.name, "text": row.text, "points": row.points, "house": row.has_house}
    act.set(fight.encounter, detachment=points, lurker=lurker)
    outcomes.say(act, fight, f"{outcomes.side_name(fight, 2)} sends {points} points in, and finds: {row.name}.")


@on_fight(_undecided, goes_stale=False)
def use_feat(act: Act, fight: Fight, *, character: Ref, feat: Feat) -> None:
    """Tick off one of a character's experience actions. They have one in each battle for each XP."""
    world, encounter, who = fight.world, fight.encounter, fight.world.character(character)
    if not (who and who.pk in encounter.characters and world.kingdom(who.kingdom_id).is_played_by(act.actor.member_id)):
        raise Refusal("That is not one of your characters in this battle.")
    feats = spoils.feats(world.race(world.kingdom(who.kingdom_id)), wizard=who.wizard)
    require(feat in feats, f"{who.name} cannot do that.")
    used = len(encounter.feats_of(who.pk))
    require(used < who.xp, f"{who.name} has {who.xp} XP, and has used {counted(used, 'action')}.")
    act.set(encounter, feats=[*encounter.feats, f"{who.pk}-{feat}"])
    act.say(f"{who.name} used experience: {feats[feat]}.")


def _monarchs(fight: Fight, actor: Actor) -> Choice:
    _unreported(fight)
    world, encounter = fight.world, fight.encounter
    require(encounter.kind == Kind.FINAL, "Monarchs gather only for the final battle.")
    theirs = {each.pk for each in world.allies(fight.kingdoms(2)[0]) if each.is_played_by(actor.member_id)}
    fit = [each.pk for each in world.characters if each.monarch and each.kingdom_id in theirs and not each.wounded]
    elsewhere = [pk for pk in fit if pk not in encounter.characters]
    return Choice("character", dict.fromkeys(elsewhere), "No monarch of yours can come.")


@on_fight(_monarchs, who=any_member, goes_stale=False)
def send_monarch(act: Act, fight: Fight, *, character: Ref) -> None:
    """Have your monarch fight in your side's final battle, wherever their army is."""
    act.set(fight.encounter, characters=[*fight.encounter.characters, character])
    outcomes.say(act, fight, f"{next(e.name for e in fight.world.characters if e.pk == character)} sails too.")


def _record(act: Act, fight: Fight, winner: int, margin: str, slain: Refs, verdict: Verdict) -> None:
    encounter = fight.encounter
    require(winner or encounter.kind != Kind.RUINS, "A skirmish in ruins is won or lost.")
    require(set(slain) <= set(encounter.characters), "Only those who fought in this battle can be slain.")
    act.set(encounter, winner=winner or None, margin=margin if winner else "draw", slain=sorted(set(slain)))
    fight.result.report(act, verdict)


def _may_report(fight: Fight, actor: Actor) -> None:
    _undecided(fight)
    encounter = fight.encounter
    require(encounter.kind != Kind.RUINS or encounter.lurker, "Send a detachment in first.")
    own = not encounter.verdict or encounter.reported_by == fight.side_of(actor.member_id)
    require(own, "The other side has reported it. Agree with that, or dispute it.")
    require(encounter.verdict != Verdict.DISPUTED, "It is disputed, and is with the organiser.")


@on_fight(_may_report)
def report_encounter(act: Act, fight: Fight, *, winner: Winner, margin: Margin = "minor", slain: Refs = ()) -> None:
    """`winner` is a side, or 0 for a draw. In ruins, a major victory for side 1 wipes out the detachment."""
    _record(act, fight, winner, margin, slain, Verdict.AWAITING)
    time_to_answer = max(fight.encounter.deadline, waiting.in_hours(act, fight.world.pack.clocks.aftermath_hours))
    act.set(fight.encounter, reported_by=fight.side_of(act.actor.member_id), deadline=time_to_answer)
    act.say(f"{act.who} reported the battle at {fight.place}. {outcomes.outcome(fight)}.")


def _may(answer: Verdict) -> When[Fight]:
    def check(fight: Fight, actor: Actor) -> None:
        _undecided(fight)
        encounter, own = fight.encounter, fight.side_of(actor.member_id)
        require(encounter.verdict, "Nobody has reported this battle yet.")
        if encounter.kind == Kind.FINAL:
            require(fight.campaign.is_run_by(actor), "An organiser agrees the final battle.")
        opposes = own != encounter.reported_by and (own or encounter.kind != Kind.FIELD)
        fight.result.may_answer(actor, answer, opposes=opposes)

    return check


def _take_effect(act: Act, fight: Fight) -> None:
    if fight.world.contest.phase == Phase.BATTLES:
        outcomes.apply(act, fight, fought=True)
    else:
        act.say("It takes effect when this turn's orders are revealed.")


@on_fight(_may(Verdict.CONFIRMED), who=any_member)
def agree_encounter(act: Act, fight: Fight) -> None:
    """As the other side or, in ruins, as whoever played the foe. The result then takes effect."""
    fight.result.confirm(act)
    _take_effect(act, fight)


@on_fight(_may(Verdict.DISPUTED), who=any_member)
def dispute_encounter(act: Act, fight: Fight, *, reason: Reason) -> None:
    """Send a report to the organiser. If the time runs out first, its armies wait while the turns go on."""
    fight.result.dispute(act, reason)


@on_fight(_undecided, who=organiser)
def rule_on_encounter(act: Act, fight: Fight, *, winner: Winner, margin: Margin = "minor", slain: Refs = ()) -> None:
    """As an organiser, give a battle its result, in place of any that was reported."""
    _record(act, fight, winner, margin, slain, Verdict.RULED)
    act.say(f"{act.who} ruled on the result.")
    ruling(act, fight)
    _take_effect(act, fight)


def _concede(act: Act, fight: Fight, side: int, verdict: Verdict) -> None:
    _record(act, fight, 3 - side, "major" if fight.encounter.kind == Kind.FIELD else "minor", [], verdict)
    outcomes.say(act, fight, f"{outcomes.side_name(fight, side)} withdraws.")
    outcomes.apply(act, fight, fought=False)


@on_fight(_unreported)
def withdraw_from_encounter(act: Act, fight: Fight) -> None:
    """Against a kingdom, this is a major loss. From ruins or the island, you only fall back."""
    _concede(act, fight, fight.side_of(act.actor.member_id) or 2, Verdict.CONFIRMED)


def _not_willing(fight: Fight, actor: Actor) -> None:
    _unreported(fight)
    require(fight.encounter.kind == Kind.FIELD, "That is for a battle between kingdoms.")
    require(fight.side_of(actor.member_id) not in fight.encounter.willing, "Your side has said so.")


@on_fight(_not_willing, goes_stale=False)
def offer_to_fight(act: Act, fight: Fight) -> None:
    """Say "I can play". If the battle is never fought, a side that did not say so withdraws."""
    willing = [*fight.encounter.willing, fight.side_of(act.actor.member_id)]
    offer_to_play(act, fight.encounter, f"the battle at {fight.place}", fight.players, willing=willing)


@on_fight(_undecided, who=the_system)
def decide_on_time(act: Act, fight: Fight) -> None:
    encounter = fight.encounter
    here = {side for side in (1, 2) if not all(each.absent for each in fight.kingdoms(side))}
    ready = set(encounter.willing) or here
    if encounter.verdict == Verdict.DISPUTED:
        act.set(encounter, extended=True)
        act.say(f"The disputed result at {fight.place} waits for the organiser, and its armies wait with it.")
    elif encounter.verdict:
        fight.result.let_stand(act, f"the report from {fight.place}")
        outcomes.apply(act, fight, fought=True)
    elif encounter.kind != Kind.FIELD or len(ready) == 1:
        act.say(f"The battle at {fight.place} was not fought in time.")
        _concede(act, fight, 3 - min(ready) if encounter.kind == Kind.FIELD else 2, Verdict.LAPSED)
    else:
        act.say(f"The battle at {fight.place} was not fought in time.")
        _record(act, fight, 0, "draw", [], Verdict.LAPSED)
        outcomes.apply(act, fight, fought=False)
