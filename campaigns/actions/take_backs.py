"""Going back past a roll. It needs an opposing member or an organiser, who first sees all that it takes back."""

from dataclasses import dataclass

from django.shortcuts import get_object_or_404

from campaigns.actions.battle import second_person_to_void, within_the_battle
from campaigns.actions.campaign import plays_in
from campaigns.actions.witnessing import Case, apply_correction, correctable, load_case, on_roll
from campaigns.battles.table import Table, load_table
from campaigns.inputs import Faces, Hits
from campaigns.models import Campaign, TakeBack
from campaigns.turns.seats import as_ruling
from campaigns.turns.waiting import tell
from clubs.errors import Forbidden, Refusal, require
from ledger import undo, witness
from ledger.actions import Actions, Address
from ledger.inputs import Reason, table_roll
from ledger.models import Entry, Roll
from ledger.recorder import Act
from ledger.submit import Actor, Stage
from ledger.undo import Plan, on_entry
from ledger.values import mention


def _campaigns(plan: Plan) -> list[Campaign]:
    """What is done to a campaign itself may also name those that are part of it, whose organisers have no say."""
    kind, _, pk = plan.entry.target.partition(":")
    if table := table_of(plan):
        return [table.campaign]
    return list(Campaign.everything.filter(pk__in=[pk] if kind == "campaign" else plan.ids("campaign")))


def _organiser(plan: Plan, actor: Actor) -> None:
    if not (actor.is_admin or any(campaign.is_run_by(actor) for campaign in _campaigns(plan))):
        raise Forbidden("Only an organiser can take that back alone.")


def _possible(plan: Plan, actor: Actor) -> None:
    if plan.objection:
        raise Refusal(plan.objection)


def _own_game(plan: Plan, actor: Actor) -> bool:
    if (table := table_of(plan)) and len(plan.ids("battle")) == 1:
        return table.is_player(actor)
    own_roster = bool(plan.ids("roster")) and actor.is_member(plan.entry.on_behalf_id or plan.entry.actor_id)
    return own_roster or any(plays_in(campaign, actor) for campaign in _campaigns(plan))


def table_of(plan: Plan) -> Table | None:
    if "table" not in plan.memo:
        plan.memo["table"] = next(map(load_table, plan.ids("battle")), None)
    return plan.memo["table"]


def _may_take_back(plan: Plan, actor: Actor) -> None:
    _possible(plan, actor)
    for table in plan_voids(plan):
        second_person_to_void(table, actor)


def plan_voids(plan: Plan) -> list[Table]:
    """The battles that taking this back would void."""
    if "voids" not in plan.memo:
        plan.memo["voids"] = [load_table(pk) for pk in plan.made("battle")]
    return plan.memo["voids"]


@on_entry(_may_take_back, who=_organiser, goes_stale=False)
def take_back(act: Act, plan: Plan, *, reason: Reason) -> None:
    """As an organiser, take back an entry and all that depends on it. Its dice are kept, and will be used again."""
    own_game, table = _own_game(plan, act.actor), table_of(plan)
    undo.take_back(act, plan)
    tell(act, [*act.ids("member"), *(table.member_ids if table else ())])
    as_ruling(act, reason, own_game=own_game)


def _player(plan: Plan, actor: Actor) -> None:
    table = table_of(plan)
    if actor.member is None or table is None or table.army_of(actor) is None or len(plan.ids("battle")) > 1:
        raise Forbidden("Only a player in that battle can ask to take it back. Otherwise ask an organiser.")


def _file(act: Act, place: str, asked: TakeBack) -> int:
    waiting = TakeBack.objects.filter(entry=asked.entry, state=TakeBack.State.OPEN)
    require(not waiting.exists(), "That has been asked already, and is waiting for an answer.")
    asked.place, asked.asked_by_id = place, act.actor.member_id  # type: ignore[assignment]
    act.kind = Entry.Kind.FINAL  # it is withdrawn, not undone
    act.about(place)
    return act.add(asked).pk


@on_entry(_possible, who=_player, goes_stale=False)
def ask_take_back(act: Act, plan: Plan, *, reason: Reason) -> int:
    """Ask an opponent or an organiser to take back an entry. For a battle's first entry, that voids the battle."""
    (battle_id,) = plan.ids("battle")
    act.say(f"{act.who} asked to take back “{plan.entry.aside.said}” Reason: {reason}")
    act.about(*(f"campaign:{pk}" for pk in plan.ids("campaign")))
    return _file(act, f"battle:{battle_id}", TakeBack(entry=plan.entry, reason=reason))


def _player_of_roll(case: Case, actor: Actor) -> None:
    if actor.member is None or case.table is None or case.table.army_of(actor) is None:
        raise Forbidden("Only a player in that battle can ask for a correction. Otherwise ask an organiser.")


def _may_ask_correction(case: Case, actor: Actor) -> None:
    correctable(case, actor)
    require(case.roll.state != Roll.State.UPHELD, "An organiser has ruled on that roll, so only one can change it.")
    require(case.roll.in_play, "That roll was taken back. Repeat its step first, or ask an organiser.")


@on_roll(_may_ask_correction, who=_player_of_roll)
def ask_correction(act: Act, case: Case, *, reason: Reason, faces: Faces = None, hits: Hits = None) -> int:
    """Ask to change what table dice showed."""
    roll, plan = case.roll, case.plan()
    _possible(plan, act.actor)
    wanted = witness.corrected_faces(roll, table_roll({"faces": faces, "hits": hits}))
    require(wanted != roll.used, "That is what the roll shows already.")
    act.say(
        f"{act.who} asked to correct {witness.described(roll)} to {witness.told(wanted, roll.succeeds_on)}: {reason}"
    )
    return _file(act, roll.place, TakeBack(entry=plan.entry, roll=roll, faces=wanted, reason=reason))


@dataclass(frozen=True)
class Asked:
    request: TakeBack
    table: Table
    plan: Plan

    @property
    def club_id(self) -> int:
        return self.request.club_id

    @property
    def stage(self) -> Stage:
        return Stage(self.request.tag, (), self.table.about)

    @property
    def correction(self) -> str:
        return witness.told(self.request.faces, self.request.roll.succeeds_on) if self.request.roll else ""

    def opposed_by(self, actor: Actor) -> bool:
        return actor.member is not None and self.table.opposes(actor, self.request.asked_by_id)


def load_asked(pk: int, plan: Plan | None = None) -> Asked:
    request = get_object_or_404(TakeBack.objects, pk=pk)
    return Asked(request, load_table(int(request.place.partition(":")[2])), plan or undo.load_plan(request.entry_id))


def _may_answer(asked: Asked, actor: Actor) -> None:
    if not (asked.opposed_by(actor) or asked.table.campaign.is_run_by(actor)):
        raise Forbidden("Only an opposing member or an organiser can answer that. A guest cannot.")


def _may_drop(asked: Asked, actor: Actor) -> None:
    if not actor.is_member(asked.request.asked_by_id):
        _may_answer(asked, actor)


on_request = Actions(Address("requests", TakeBack), load_asked, who=_may_answer)


def _open(asked: Asked, actor: Actor) -> None:
    require(asked.request.state == TakeBack.State.OPEN, f"That request was {asked.request.state} already.")


def _within_reach(asked: Asked) -> bool:
    """An opponent speaks for their own battle, and for nobody's rulings."""
    if any(roll.state == Roll.State.UPHELD and roll.pk == asked.request.roll_id for roll in asked.table.rolls):
        return False
    return within_the_battle(asked.table, asked.plan)


def _may_agree(asked: Asked, actor: Actor) -> None:
    _open(asked, actor)
    _possible(asked.plan, actor)
    if not asked.opposed_by(actor):
        for table in plan_voids(asked.plan):
            second_person_to_void(table, actor)
    allowed = asked.table.campaign.is_run_by(actor) or _within_reach(asked)
    require(allowed, "That reaches into another battle or a ruling, so it needs an organiser.")


@on_request(_may_agree)
def agree(act: Act, asked: Asked) -> None:
    """Agree to a request, which takes back its entry and all that depends on it."""
    request = asked.request
    as_opponent = asked.opposed_by(act.actor) and _within_reach(asked)
    if request.roll_id:
        apply_correction(act, load_case(request.roll_id), request.faces, ruled=not as_opponent)
    else:
        undo.take_back(act, asked.plan)
    act.set(request, state=TakeBack.State.AGREED)
    act.say(f"{mention(request.asked_by_id)} had asked for this.")
    tell(act, asked.table.member_ids)
    act.own_game = not as_opponent and asked.table.is_player(act.actor)


@on_request(_open, who=_may_drop)
def decline(act: Act, asked: Asked) -> None:
    """Turn a request down, or withdraw your own."""
    act.set(asked.request, state=TakeBack.State.DECLINED)
    act.kind = Entry.Kind.FINAL
    tell(act, [asked.request.asked_by_id])
    own = act.actor.is_member(asked.request.asked_by_id)
    act.say(
        f"{act.who} {'withdrew their' if own else 'declined the'} request to take back “{asked.plan.entry.aside.said}”"
    )
