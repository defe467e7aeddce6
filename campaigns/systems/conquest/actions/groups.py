"""Who may act on a Conquest roster or army, and what follows every such action."""

from django.urls import reverse

from campaigns.actions.battle import not_void
from campaigns.actions.scribes import holds_the_pen, note_scribe
from campaigns.addresses import ARMIES
from campaigns.battles.table import load_table
from campaigns.models import Entrant
from campaigns.notices import announcements
from campaigns.systems.conquest import turns
from campaigns.systems.conquest.models import Step
from campaigns.systems.conquest.rules import realm as rules
from campaigns.systems.conquest.side import Side, load_side, sides_of
from campaigns.systems.conquest.state import Holding, load_holding
from campaigns.turns.seats import as_ruling
from clubs.errors import Forbidden, Refusal, require
from clubs.text import figure
from ledger.actions import Actions, Address, Choice
from ledger.recorder import Act
from ledger.submit import Actor
from rosters.models import Roster


def keeps_roster(holding: Holding, actor: Actor) -> None:
    if actor.is_member(holding.roster.owner_id) or holding.campaign.is_run_by(actor):
        return
    if not (holding.current and holds_the_pen(holding.current, actor)):
        raise Forbidden("Only this roster's player or an organiser can do that.")


def _plays_side(side: Side, actor: Actor) -> None:
    if not holds_the_pen(side.army, actor):
        raise Forbidden(f"That is {side.army.player}'s army. To enter it for them, choose “Enter this side” first.")


def _sync_wizards(act: Act, holding: Holding) -> None:
    for unit in [] if holding.is_draft else holding.realm.units:
        if (level := rules.wizard_level(unit, holding.realm, holding.pack)) != unit.wizard_level:
            before = holding.realm.points
            holding.set(act, holding.unit(unit.id), wizard_level=level)
            if level:
                act.say(f"{unit.name} is now a level {level} wizard.")
                if change := holding.realm.points - before:
                    moved = "adds" if change > 0 else "takes off"
                    act.say(f"That {moved} {figure(abs(change))} points, making {figure(holding.realm.points)}.")


def _settle_side(act: Act, side: Side) -> None:
    _sync_wizards(act, side.holding)
    turns.advance(act, side)
    note_scribe(act, side.army)
    act.loaded |= {side.table.battle.tag: side.table, side.army.tag: side, side.holding.roster.tag: side.holding}


def _settle_roster(act: Act, holding: Holding) -> None:
    _sync_wizards(act, holding)
    if army := holding.current:
        # A new general or quest, or a unit put away, may be what the aftermath was waiting for.
        table = load_table(army.battle_id)
        _settle_side(act, sides_of(table, [each for each in table.armies if each.pk == army.pk])[0])
    else:
        act.loaded[holding.roster.tag] = holding


on_roster = Actions(
    Address("rosters", Roster, lists_offers=False), load_holding, who=keeps_roster, settle=_settle_roster
)
on_side = Actions(ARMIES, load_side, who=_plays_side, settle=_settle_side)


def in_play(holding: Holding, actor: Actor | None = None) -> None:
    require(holding.entrant.state != Entrant.State.DRAFT, "Finish creating the roster first.")
    require(holding.entrant.state == Entrant.State.PLAYING, "An organiser has not approved this roster.")


def at_step(side: Side, *steps: Step, leaderless: bool = False) -> None:
    not_void(side.table)
    if side.step not in steps:
        now = {Step.BATTLE: "has not begun", Step.FINISHED: "is finished"}.get(side.step)
        where = now or f"is at step {side.step.value}, {side.step.label.lower()}"
        raise Refusal(f"That belongs to step {steps[0].value}, {steps[0].label.lower()}, and this aftermath {where}.")
    require(leaderless or side.holding.realm.general, "The army has no general. Appoint one first.")


def any_unit(holding: Holding, actor: Actor | None = None) -> Choice:
    return Choice("unit", {unit.id: None for unit in holding.realm.units}, "The roster has no units.")


def ruled(act: Act, holding: Holding, what: str, reason: str) -> None:
    act.say(f"{act.who} {what}.")
    as_ruling(act, reason, own_game=act.actor.is_member(holding.roster.owner_id))


def announce(act: Act, side: Side, headline: str) -> None:
    """Posts what the action has said so far, for a roll that the whole club will want to hear of."""
    path = reverse("battle", args=[side.army.battle_id])
    announcements.to_club(act, "rolls", f"{side.army.title}: {headline}", act.sentences, path)
