"""A finished epic as a battle like any other, which gives it a report and its players their tellings."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Q
from django.utils import timezone

from campaigns.battles.recount import Recount, Showing
from campaigns.battles.table import Table
from campaigns.models import Army, Battle, Verdict
from campaigns.systems.epic.state import SIDES, Command, Fight, find_fight
from clubs.text import counted, listed
from ledger.recorder import Act


def record(act: Act, fight: Fight) -> None:
    """Again after a corrected count. A player who commands several armies is one `Army`."""
    margin = Battle.Margin.MINOR if fight.winner else Battle.Margin.DRAW
    result: dict[str, Any] = {"winner": fight.winner, "margin": margin, "scores": fight.scores}
    if fight.epic.battle:
        act.set(fight.epic.battle, **result)
        return
    result |= {"played_on": timezone.localdate(act.now), "verdict": Verdict.CONFIRMED}
    battle = act.add(Battle(campaign=fight.campaign, points_limit=0, **result))
    for member, side in {each.general.member_id: each.side for each in fight.commands}.items():
        act.add(Army(battle=battle, side=side, member_id=member, campaign_army=True, allowance=0, done=True))
    act.set(fight.epic, battle_id=battle.pk)


def _outcome(command: Command) -> str:
    held = f"{command.name} held {counted(len(command.held), 'marker')}"
    if not (command.general.revealed and command.objective):
        return f"{held}."
    return f"{held}, and {'achieved' if command.general.achieved else 'did not achieve'} “{command.objective.name}”."


def _turning_points(fight: Fight) -> Iterator[str]:
    for card in sorted((each for each in fight.rewards if each.played_in), key=lambda each: each.played_in or 0):
        yield f"{fight.command(card.general_id).name} played {card.name} in turn {card.played_in}."
    for command in fight.commands:
        if honours := command.general.honours:
            yield f"{command.name} came first in Honour in {counted(honours, 'turn')}."
        if command.general.slain:
            yield f"The general of {command.name} was slain."


def recount(table: Table) -> Recount:
    fight = find_fight(Q(campaign=table.campaign))

    def showing(army: Army) -> Showing:
        led = [each for each in fight.commands if each.general.member_id == army.member_id]
        role = f"{listed(each.name for each in led)}, for the {fight.side_name(army.side)}"
        return Showing(role, after=" ".join(map(_outcome, led)))

    return Recount(
        "The " + " against the ".join(map(fight.side_name, SIDES)),
        fight.pack.game.story,
        armies={army.pk: showing(army) for army in table.armies},
        turning_points=list(_turning_points(fight)),
    )
