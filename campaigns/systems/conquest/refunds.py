"""Putting right what an aftermath gave for a result that an organiser has since changed."""

from campaigns.battles.table import Table
from campaigns.history.annals import standing
from campaigns.rulebook import house_rules
from campaigns.systems.conquest.models import Territory
from campaigns.systems.conquest.rules import quests
from campaigns.systems.conquest.rules.pack import find
from campaigns.systems.conquest.side import Side, sides_of
from clubs.errors import require
from clubs.text import counted
from ledger import rewind, secrecy
from ledger.recorder import Act


def repay(act: Act, table: Table, winner: int | None, margin: str) -> None:
    """`winner` and `margin` are the result that was."""
    for side in sides_of(table, [army for army in table.armies if army.begun]):
        was = margin if winner == side.army.side else ""
        if was != side.victory:
            act.about(side.holding.roster.tag, f"member:{side.army.member_id}")
            _as_it_was_paid(side)
            _gold(act, side, was)
            _quest(act, side, was)


def _as_it_was_paid(side: Side) -> None:
    """By the rules that the aftermath began under, and the territories held when its gold was collected."""
    holding = side.holding
    holding.rules = house_rules.rules_of(holding.campaign, side.aftermath.pack_id)
    paid = standing(side.army.tag).filter(action="collect_gold")[:1].values("seq")
    lands = list(Territory.everything.filter(roster=holding.roster).order_by("pk"))
    for entry in rewind.changes_to(holding.roster.tag).filter(seq__gt=paid).select_related("aside"):
        rewind.step_back(lands, secrecy.parts_of(entry, []))
    holding.territories = [row for row in lands if not row.removed]


def _gold(act: Act, side: Side, was: str) -> None:
    holding = side.holding
    due = sum(amount for _, amount in side.earnings(side.victory)) - sum(amount for _, amount in side.earnings(was))
    holding.earn(act, moved := max(due, -holding.domain.gold))
    if due:
        short = f", which is all that it has of the {-due} owed" if moved != due else ""
        act.say(f"{side.army.title} {'gains' if due > 0 else 'gives back'} {abs(moved)} {holding.coin}{short}.")


def _quest(act: Act, side: Side, was: str) -> None:
    holding, aftermath = side.holding, side.aftermath
    quest = find(side.pack.quests, aftermath.quest_asked)
    if not (quest and aftermath.quest_settled):
        return
    before, now = (
        quests.points_earned(quest, 0, victory=victory, general_survived=side.general_survived)
        for victory in (was, side.victory)
    )
    if holding.domain.quest != quest.key:
        decided_it = now < before or (was == "major" and quest.finale == side.table.battle.scenario)
        require(
            not decided_it,
            f"That victory counted towards {quest.name}, which {side.army.title} has ended since. "
            "Take back that quest step from the battle's log first. Its dice are kept.",
        )
    elif now != before:
        progress = min(max(holding.domain.quest_progress + now - before, 0), quest.goal)
        holding.set(act, holding.domain, quest_progress=progress)
        act.say(f"{side.army.title} now has {counted(progress, 'point')} towards {quest.name}.")
