from typing import Annotated

from campaigns.turns import seats
from clubs.api.fields import Count
from clubs.errors import require
from ledger.actions import Actions, Address
from rosters.roles import any_member
from tests.conformance.duel.models import Duel, Duellist
from tests.conformance.duel.state import load

on_duel = Actions(Address("duels", Duel), load, who=any_member)


def _room(piste, actor):
    require(len(piste.duellists) < 2 and not piste.is_player(actor), "There is no place for you.")


@on_duel(_room)
def join_duel(act, piste) -> None:
    """Take one of the two places."""
    member, secret = seats.joining(act, piste.campaign, None, piste.duellists)
    act.add(Duellist(duel=piste.duel, member=member, secret=secret))
    act.say(f"{act.who} joined the duel.")


def _to_call(piste, actor):
    require((me := piste.duellist(actor)) and not me.called, "You have no guard to call.")


@on_duel(_to_call)
def call_guard(act, piste, *, guard: Annotated[int, Count(1, 12, label="Your guard")]) -> None:
    """In secret, guess what you will roll."""
    act.set(me := piste.duellist(act.actor), called=True)
    act.say(f"{act.who} called a guard.")
    with act.sealing(me.secret_id):
        act.set(me, guard=guard)
    act.secret = me.secret_id
    act.say(f"The guard of {act.who} is {guard}.")


def _to_lunge(piste, actor):
    require(sum(each.called for each in piste.duellists) == 2, "Both guards must be called first.")
    require((me := piste.duellist(actor)) and me.miss is None, "You have no lunge to make.")


@on_duel(_to_lunge, rolls=True)
def lunge(act, piste) -> None:
    """Roll. Whoever is nearer to their guard wins."""
    me = piste.duellist(act.actor)
    faces = act.dice.roll(piste.pack.blade.dice, key=("lunge", me.member_id), purpose="Lunge")
    act.set(me, miss=abs(sum(faces) - me.guard))
    act.set(piste.campaign, finished=all(each.miss is not None for each in piste.duellists))
    act.say(f"{act.who} missed by {me.miss}.")
