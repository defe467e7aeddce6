"""A battle's terms and its result."""

from collections.abc import Sequence
from datetime import date
from typing import Annotated

from rest_framework import serializers

from campaigns import contract
from campaigns.actions.new_battle import checked_date, checked_scenario, even_share
from campaigns.addresses import BATTLES_WITH_GUESTS
from campaigns.battles.results import Statement
from campaigns.battles.table import Table, load_table
from campaigns.inputs import Limit, Scenario, Scores, Winner
from campaigns.models import Battle, Verdict
from campaigns.turns.seats import as_ruling, organiser
from campaigns.turns.waiting import tell
from clubs.api.fields import OneOf
from clubs.errors import Forbidden, require
from clubs.text import figure
from ledger import reading, undo
from ledger.actions import Actions, When
from ledger.inputs import Reason
from ledger.models import Entry, Subject
from ledger.recorder import Act
from ledger.submit import Actor


def player_or_organiser(table: Table, actor: Actor) -> None:
    if actor.member is None or not (table.army_of(actor) or table.campaign.is_run_by(actor)):
        raise Forbidden("Only this battle's players or an organiser can do that.")


def at_the_table(table: Table, actor: Actor) -> None:
    if table.army_of(actor) is None:
        raise Forbidden("Only someone who played in this battle can witness it.")


def keep_table(act: Act, table: Table) -> None:
    if not act.undoes:
        act.loaded[table.battle.tag] = table


on_battle = Actions(BATTLES_WITH_GUESTS, load_table, who=player_or_organiser, settle=keep_table)


def not_void(table: Table, actor: Actor | None = None) -> None:
    require(not table.battle.removed, "This battle was taken back, and is void.")


def nothing_begun(table: Table, actor: Actor) -> None:
    not_void(table)
    require(not table.begun, "An aftermath has begun from this. Take that back first, or ask an organiser.")


def _may_state(table: Table, actor: Actor) -> None:
    nothing_begun(table, actor)
    system = contract.of(table.campaign)
    require(system.rosters.join_route or system.battles.stated_here, "This game's result is reported on its own page.")
    require(table.battle.verdict != Verdict.RULED, "An organiser has ruled on this result.")


@on_battle(_may_state)
def change_terms(
    act: Act,
    table: Table,
    *,
    points_limit: Limit = None,
    played_on: Annotated[date | None, serializers.DateField()] = None,
    scenario: Scenario | None = None,
) -> None:
    """Change the points limit, which each side then shares evenly, the date or the battleplan."""
    battle, rosters = table.battle, contract.of(table.campaign).rosters

    def allowances() -> list[int]:
        return [rosters.allowance(table, army, even_share(table, army)) for army in table.armies]

    usual = allowances()
    act.set(battle, points_limit=points_limit or battle.points_limit)
    act.set(battle, played_on=checked_date(act, played_on or battle.played_on))
    if scenario is not None:
        act.set(battle, scenario=checked_scenario(table.campaign, scenario))
    if (wanted := allowances()) != usual:  # otherwise shares that were agreed by hand stay
        for army, allowance in zip(table.armies, wanted, strict=True):
            act.set(army, allowance=allowance)
    # Gold goes by the terms, so the other side looks again.
    if act.changes and battle.margin and battle.verdict != Verdict.DISPUTED:
        record_result(act, table, battle.winner, battle.margin, scores=battle.scores)
    plan = rosters.scenarios(table.campaign).get(battle.scenario, "no battleplan yet")
    act.say(f"{act.who} set the terms: {figure(battle.points_limit)} points, {plan}, on {battle.played_on:%-d %B %Y}.")


def result_of(table: Table) -> Statement:
    return Statement(table.battle, table.member_ids)


def record_result(
    act: Act,
    table: Table,
    winner: int | None,
    margin: str,
    verdict: Verdict = Verdict.AWAITING,
    scores: Sequence[int] = (),
) -> None:
    require(len(scores) in (0, len(table.sides)), "Give victory points for every side, or for none.")
    if not winner or margin == Battle.Margin.DRAW:
        require(not winner or margin != Battle.Margin.DRAW, "A draw has no winner.")
        winner, margin = None, Battle.Margin.DRAW
    require(winner is None or winner in table.sides, f"This battle has sides 1 to {len(table.sides)}.")
    require(margin, "Say whether the victory was minor or major.")
    before, was = len(act.changes), (table.battle.winner, table.battle.margin)
    if not scores and winner == table.battle.winner:  # naming the same winner again leaves the victory points alone
        scores = table.battle.scores
    act.set(table.battle, winner=winner, margin=margin, scores=list(scores), stated_by_id=act.actor.member_id)
    result_of(table).report(act, verdict)
    if act.changes[before:]:
        act.set(table.battle, stated_at=act.now)
    if verdict == Verdict.RULED:  # here, since a league that is part of the campaign rules on its battles too
        act.about(*table.about)
        contract.of(table.campaign).rosters.overturn(act, table, *was)


@on_battle(_may_state)
def state_result(
    act: Act,
    table: Table,
    *,
    winner: Winner,
    margin: Annotated[str, OneOf(Battle.Margin.values)] = "",
    scenario: Scenario | None = None,
    scores: Scores = (),
) -> None:
    """Say who won. Aftermaths can start at once; an opponent confirms the result when they like."""
    battle = table.battle
    disputed = (battle.winner, battle.margin) if battle.verdict == Verdict.DISPUTED else None
    if scenario is not None:
        act.set(battle, scenario=checked_scenario(table.campaign, scenario))
    record_result(act, table, winner, margin, scores=scores)
    require(disputed != (battle.winner, battle.margin), "That result is disputed, and is with the organiser.")
    act.say(f"{act.who} entered the result. {table.result}.")


def _judged_here(table: Table, actor: Actor) -> None:
    not_void(table)
    require(not contract.of(table.campaign).battles.own_row, "This game's result is answered on its own page.")


def _may(answer: Verdict) -> When[Table]:
    def check(table: Table, actor: Actor) -> None:
        _judged_here(table, actor)
        require(table.battle.margin, "There is no result yet.")
        # Once it cannot be restated, a dispute is how whoever entered a wrong result gets it mended.
        opposes = table.opposes(actor, table.battle.stated_by_id) or (answer == Verdict.DISPUTED and table.begun)
        result_of(table).may_answer(actor, answer, opposes=opposes or table.answers_for_the_absent(actor))

    return check


def _answering(table: Table, actor: Actor) -> None:
    if not table.answers_for_the_absent(actor):
        at_the_table(table, actor)


@on_battle(_may(Verdict.CONFIRMED), who=_answering)
def confirm_result(act: Act, table: Table) -> None:
    """Agree with the result that the other side entered. An organiser does so for a player who has no account."""
    result_of(table).confirm(act)


@on_battle(_may(Verdict.DISPUTED), who=at_the_table)
def dispute_result(act: Act, table: Table, *, reason: Reason) -> None:
    """Send the result to the organiser."""
    result_of(table).dispute(act, reason)


@on_battle(_judged_here, who=organiser)
def rule_on_result(
    act: Act,
    table: Table,
    *,
    winner: Winner,
    margin: Annotated[str, OneOf(Battle.Margin.values)] = "",
    scores: Scores = (),
    reason: Reason,
) -> None:
    """Settle the result. What an aftermath has already paid for the old one is put right."""
    record_result(act, table, winner, margin, Verdict.RULED, scores)
    act.sentences.insert(0, f"{act.who} ruled on the result. {table.result}.")  # ahead of what was put right
    as_ruling(act, reason, own_game=table.is_player(act.actor))


def first_entry_id(battle: Battle) -> int:
    return Subject.objects.filter(tag=battle.tag).order_by("seq").values_list("entry", flat=True)[0]


def second_person_to_void(table: Table, actor: Actor) -> None:
    """A battle fought again has new dice, so nobody voids their own alone, whatever else they are."""
    others = "your opponent or another" if table.has_opposing_account(actor.member_id) else "another"
    require(
        not (table.rolls and table.army_of(actor)),
        f"You play in that battle, and it has a roll. Ask {others} organiser to void it.",
    )


def within_the_battle(table: Table, plan: undo.Plan) -> bool:
    """Its players speak for their own battle, and for no ruling or turn of the whole campaign."""
    turns = contract.of(table.campaign).turns
    return all(
        step.kind == Entry.Kind.MOVE
        and not (turns and step.target.startswith(f"{turns.root.ledger_name}:"))
        and (
            table.battle.tag in reading.body_of(step)["subjects"]
            or (not step.rolled and table.army_of_member(step.actor_id) and step.target.startswith("roster:"))
        )
        for step in plan.steps
    )


def _may_cancel(table: Table, actor: Actor) -> None:
    _judged_here(table, actor)
    require(not table.battle.margin, "A battle with a result is voided only with an opponent or an organiser.")


@on_battle(_may_cancel)
def cancel_battle(act: Act, table: Table) -> None:
    """Call off a battle that has no result and no roll."""
    plan = undo.load_plan(first_entry_id(table.battle))
    require(
        not table.rolls and not plan.has_roll,
        "A battle with a roll is voided only with an opponent or an organiser. Ask from its log.",
    )
    require(
        within_the_battle(table, plan), "That reaches beyond this battle. An organiser can take it back, from its log."
    )
    undo.take_back(act, plan)
    tell(act, table.member_ids)
