"""A battle's first turn, and its result."""

from collections.abc import Sequence
from typing import Annotated

from rest_framework import serializers

from campaigns.battles.results import offer_to_play
from campaigns.hexmap.rules.maps import MOST_PLAYERS
from campaigns.models import Army, Verdict
from campaigns.systems.warlords import turns
from campaigns.systems.warlords.actions.groups import on_command, on_fight, on_war
from campaigns.systems.warlords.models import Claim, Clash, Force, War, Warlord
from campaigns.systems.warlords.rules import results
from campaigns.systems.warlords.state import Command, Fight, Theatre
from campaigns.turns import waiting
from campaigns.turns.game import in_phase
from campaigns.turns.seats import organiser, ruling
from clubs.api.fields import Count
from clubs.errors import require
from clubs.text import counted, listed
from ledger.actions import Choice, When, the_system
from ledger.chance import Of
from ledger.inputs import Reason, Ref
from ledger.models import Secret
from ledger.recorder import Act
from ledger.submit import Actor
from rosters.roles import any_member

BATTLES = War.Phase.BATTLES
Inflicted = Annotated[list[int], serializers.ListField(child=Count(0, 99_999), max_length=MOST_PLAYERS)]
Possible = Annotated[list[int], serializers.ListField(child=Count(1, 99_999), max_length=MOST_PLAYERS)]


def _unsettled(fight: Fight, actor: Actor | None = None) -> None:
    in_phase(fight, BATTLES)
    require(fight.clash.state == Clash.State.WAITING and not fight.clash.settled, "This battle is decided.")


def _unplayed(fight: Fight, actor: Actor | None = None) -> None:
    _unsettled(fight)
    require(not fight.clash.scores, "This battle's result has been reported.")


def _attacking(command: Command, actor: Actor) -> Choice:
    in_phase(command, BATTLES)
    unplayed = [each for each in command.theatre.waiting_clashes if not each.scores and not each.settled]
    rolled = {pk: total for each in unplayed for pk, total in zip(each.forces[1:], each.steals[1:], strict=True)}
    rolling = [each.pk for each in command.forces if rolled.get(each.pk) == 0]
    return Choice("force", dict.fromkeys(rolling), "None of your armies is an attacker that has yet to roll.")


@on_command(_attacking, rolls=True)
def steal_initiative(act: Act, command: Command, *, force: Ref) -> None:
    """As an attacker, roll 2D6 for the first turn."""
    army = command.force(force)
    clash = next(each for each in command.theatre.clashes if each.pk == army.clash_id)
    key = ("steal", clash.turn, clash.hex, army.number, Of("clash", clash.pk) if clash.final else 0)
    total = sum(act.dice.roll(2, key=key, purpose="Stealing the first turn"))
    stolen = total >= command.theatre.pack.battles.steal_on
    act.dice.note("Stolen" if stolen else "Not stolen")
    act.set(clash, steals=[total if pk == force else each for pk, each in zip(clash.forces, clash.steals, strict=True)])
    act.say(f"{army.mention} rolled {total} for the first turn{', enough to steal it' if stolen else ''}.")


def _record(act: Act, fight: Fight, inflicted: Sequence[int], possible: Sequence[int]) -> None:
    clash, forces = fight.clash, fight.forces
    require(len(inflicted) == len(possible) == len(forces), f"Give both figures for each of the {len(forces)} armies.")
    within = all(got <= most for got, most in zip(inflicted, possible, strict=True))
    require(within, "An army cannot inflict more than was possible.")
    scores = {force.pk: results.percentage(*pair) for force, *pair in zip(forces, inflicted, possible, strict=True)}
    best, result = results.outcome(scores, fight.theatre.pack)
    keepers = {act.actor.member_id or 0, *fight.players}
    secret = act.add(Secret(keepers=sorted(keepers)))
    act.set(clash, scores=[scores.get(pk, 0) for pk in clash.forces], absent=None)
    act.set(clash.battle, margin=result.kind, winner=best and clash.forces.index(best) + 1)
    act.set(clash.battle, stated_by_id=act.actor.member_id, stated_at=act.now)
    told = listed(f"{force.mention} {scores[force.pk]}%" for force in forces)
    act.say(f"{act.who} reported the battle at {fight.place}: {told}.")
    act.secret = secret.pk  # for the inputs too
    act.add(Claim(clash=clash, secret=secret, forces=list(scores), inflicted=list(inflicted), possible=list(possible)))


def _show_the_organiser(act: Act, fight: Fight) -> None:
    secret = Claim.objects.filter(clash=fight.clash).select_related("secret").latest("id").secret
    act.set(secret, lasting=True, keepers=sorted({*secret.keepers, *fight.theatre.campaign.organiser_ids}))


def _may_report(fight: Fight, actor: Actor) -> None:
    _unsettled(fight)
    stated_by = fight.force_of(fight.clash.battle.stated_by_id)
    own = not fight.clash.scores or stated_by is fight.force_of(actor.member_id)
    require(own, "Another player has reported it. Agree with that, or dispute it.")


@on_fight(_may_report)
def report_clash(act: Act, fight: Fight, *, inflicted: Inflicted, possible: Possible) -> None:
    """Give each army's victory points, in order of deployment. They stand when a rival agrees, or time is up."""
    war, time_to_answer = fight.theatre.war, waiting.in_hours(act, fight.theatre.pack.clocks.choice_hours)
    act.set(war, deadline=max(war.deadline or time_to_answer, time_to_answer))
    # New figures do not end a dispute, or sending the same again would let the clock decide it.
    disputed = fight.result.verdict == Verdict.DISPUTED
    if not disputed:
        fight.result.report(act)
    _record(act, fight, inflicted, possible)
    if disputed:
        _show_the_organiser(act, fight)


def _may(answer: Verdict) -> When[Fight]:
    def check(fight: Fight, actor: Actor) -> None:
        _unsettled(fight)
        require(fight.clash.scores, "Nobody has reported this battle yet.")
        rival = fight.force_of(fight.clash.battle.stated_by_id) is not fight.force_of(actor.member_id)
        fight.result.may_answer(actor, answer, opposes=rival)

    return check


@on_fight(_may(Verdict.CONFIRMED))
def agree_clash(act: Act, fight: Fight) -> None:
    """Agree with a rival's report. Battles then take effect in the order that they began."""
    fight.result.confirm(act)


@on_fight(_may(Verdict.DISPUTED))
def dispute_clash(act: Act, fight: Fight, *, reason: Reason) -> None:
    """Send a report, with its figures, to the organiser. The battle waits for a ruling while turns go on."""
    _show_the_organiser(act, fight)
    fight.result.dispute(act, reason)
    act.say("The organiser can now read its figures.")


def _not_applied(fight: Fight, actor: Actor) -> None:
    in_phase(fight, BATTLES)
    waits = fight.clash.state == Clash.State.WAITING
    require(waits, "This battle has taken effect. Take that back from the log first.")


@on_fight(_not_applied, who=organiser)
def rule_on_clash(act: Act, fight: Fight, *, inflicted: Inflicted, possible: Possible) -> None:
    """As an organiser, give a battle its result, in place of any that was reported."""
    fight.result.report(act, Verdict.RULED)
    _record(act, fight, inflicted, possible)
    ruling(act, fight)


def _not_willing(fight: Fight, actor: Actor) -> None:
    _unplayed(fight)
    force = fight.force_of(actor.member_id)
    require(force and force.pk not in fight.clash.willing, "You have said so.")


@on_fight(_not_willing, goes_stale=False)
def offer_battle(act: Act, fight: Fight) -> None:
    """Say "I can play". If the battle is never fought, those who did not say so lose it."""
    force = fight.force_of(act.actor.member_id)
    assert force is not None
    willing = [*fight.clash.willing, force.pk]
    offer_to_play(act, fight.clash, f"the battle at {fight.place}", fight.players, willing=willing)


def _away(fight: Fight) -> list[Force]:
    return [each for each in fight.forces if each.warlord.absent]


def _may_claim(fight: Fight, actor: Actor) -> None:
    _unplayed(fight)
    here = [each for each in fight.forces if each not in _away(fight)]
    require(here == [fight.force_of(actor.member_id)], "Another of its players is here to fight it.")
    require(fight.clash.skipped_in != fight.theatre.war.turn, "It has been put off to the next turn.")


@on_fight(_may_claim)
def claim_battle(act: Act, fight: Fight) -> None:
    """Take a minor victory, when every rival in the battle is away with no stand-in."""
    act.set(fight.clash, absent=[each.pk for each in _away(fight)])
    act.say(f"{act.who} claimed the battle, as nobody came to fight it.")


def _may_postpone(fight: Fight, actor: Actor) -> None:
    _unplayed(fight)
    require(not fight.clash.final, "No turn follows the final battle. Change the clock to give it more time.")


@on_fight(_may_postpone, who=organiser)
def postpone_battle(act: Act, fight: Fight) -> None:
    """With its players' agreement, let this turn go on without a battle. It does not use up its one carry-over."""
    act.set(fight.clash, skipped_in=fight.theatre.war.turn)
    act.say(f"{act.who} put off the battle at {fight.place} to the next turn.")
    ruling(act, fight)


def _sides(fight: Fight, actor: Actor) -> Choice:
    _unplayed(fight)
    seat = fight.theatre.seat_of(actor.member_id)
    out = seat and seat.state == Warlord.State.OUT
    require(fight.clash.final and out, "Only a player who is out takes a side, in the final battle.")
    sided = Army.objects.filter(battle=fight.clash.battle_id, member=actor.member_id)
    require(not sided.exists(), "You have taken a side.")
    return Choice("force", dict.fromkeys(fight.clash.forces), "")


@on_fight(_sides, who=any_member, goes_stale=False)
def take_side(act: Act, fight: Fight, *, force: Ref) -> None:
    """As a player who is out, fight for one of the last two Warlords."""
    side, chosen, ally = fight.clash.forces.index(force) + 1, fight.theatre.force(force), act.actor.member_id
    act.add(Army(battle=fight.clash.battle, side=side, member_id=ally, campaign_army=False, allowance=0, done=True))
    act.say(f"{act.who} took the side of {chosen.warlord.mention}.")


@on_war(who=the_system)
def end_battles_on_time(act: Act, theatre: Theatre) -> None:
    for clash in theatre.to_decide:
        forces, place, battle = theatre.engaged_in(clash), theatre.map.title(clash.hex), clash.battle
        away = [each.pk for each in forces if each.warlord.absent]
        if battle.verdict == Verdict.DISPUTED:
            act.say(f"The disputed result at {place} waits for the organiser.")
            if clash.final:  # there is no next turn to go on to
                turns.begin_battles(act, theatre)
            else:
                act.set(clash, skipped_in=theatre.war.turn)
        elif clash.scores:
            Fight(theatre, clash).result.let_stand(act, f"the report from {place}")
        elif clash.carried or len(forces) - len(away) < 2:
            silent = [each.pk for each in forces if each.pk not in clash.willing]
            act.set(clash, absent=silent if clash.carried else away)
            act.say(f"The battle at {place} was not fought in time.")
        elif clash.final:  # there is no next turn, so it gets the time again
            act.set(clash, carried=True)
            act.say("The final battle has one more chance to be fought.")
            turns.begin_battles(act, theatre)
        else:
            act.set(clash, carried=True, skipped_in=theatre.war.turn)
            act.say(f"The battle at {place} carries over to the next turn.")


@on_war(who=the_system)
def remind_of_battles(act: Act, theatre: Theatre) -> None:
    late = [each for each in theatre.waiting_clashes if not each.settled]
    act.set(theatre.war, reminded=True)
    act.say(f"A reminder went out for {counted(len(late), 'battle')}.")
    waiting.tell(act, (pk for clash in late for pk in Fight(theatre, clash).players))
