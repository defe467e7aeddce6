"""A battle's dice tray."""

from campaigns.actions.battle import not_void, on_battle
from campaigns.battles import tray
from campaigns.battles.table import Table
from campaigns.inputs import TrayInput
from ledger.models import Subject
from ledger.recorder import Act


@on_battle(not_void, goes_stale=False, takes=TrayInput)
def roll_dice(act: Act, table: Table, *, formula: str, label: str = "") -> None:
    """Roll any dice, such as 3D6+2, with a label that says what for."""
    # So that the battle cannot be undone from under the roll.
    act.about((table.army_of(act.actor) or table.armies[0]).tag, role=Subject.Role.RELIED_ON)
    tray.throw(act, act.who, formula, label, key=f"tray/{act.actor.member_id}")
