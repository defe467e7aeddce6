"""Before the battle: the points limit, and what each army may bring."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import count

from campaigns.rulebook.packs import look_up
from campaigns.systems.conquest.rules.pack import Battleplan, Pack
from campaigns.systems.conquest.rules.realm import Unit
from clubs.text import figure
from ledger.chance import Dice


def suggested_limit(totals: Iterable[Decimal], pack: Pack) -> int:
    step = pack.fighting.round_up_to
    return max(math.ceil(min(totals) / step), 1) * step


def why_not_field(unit: Unit, allowance: int, pack: Pack) -> str | None:
    dearest = Decimal(allowance * pack.fighting.largest_unit) / 100
    if unit.points > dearest:
        return f"{unit.name} costs {figure(unit.points)}, and no unit may cost over {figure(dearest)} in this battle."
    return None


def last_resort(roster: Sequence[Unit], allowance: int, pack: Pack) -> Unit | None:
    """A roster with nothing cheap enough fields its cheapest unit alone, so that no limit can leave it stuck."""
    if roster and all(why_not_field(unit, allowance, pack) for unit in roster):
        return min(roster, key=lambda unit: unit.points)
    return None


def why_not_army(units: Sequence[Unit], allowance: int, pack: Pack) -> str | None:
    if not units:
        return "Field at least one unit."
    if (total := sum(unit.points for unit in units)) > allowance:
        over = figure(total - allowance)
        return f"Those units cost {figure(total)} points, and the limit is {figure(allowance)}. Leave out {over}."
    return next(filter(None, (why_not_field(unit, allowance, pack) for unit in units)), None)


def models_present(unit: Unit) -> int:
    return max(unit.models - unit.casualty_score, 1)


def wounds_carried(unit: Unit) -> int:
    """An injury always leaves one wound."""
    lost = {"half_wounds": math.ceil(unit.wounds / 2), "one_wound": 1}.get(unit.injury, 0)
    return min(lost, unit.wounds - 1)


@dataclass(frozen=True)
class Fought:
    """What became of one fielded unit."""

    unit: Unit
    present: int
    fate: str = "survived"
    slain: int = 0
    bonus: bool = False

    @property
    def destroyed(self) -> bool:
        return self.fate in ("destroyed", "fled")

    @property
    def lost(self) -> int:
        return self.present if self.destroyed else self.slain


def roll_battleplan(pack: Pack, dice: Dice) -> Battleplan:
    (face,) = dice.roll(1, key=("battleplan",), purpose="The battleplan")
    plan = look_up(pack.battleplans, face)
    dice.note(plan.name)
    return plan


def roll_off(names: tuple[str, str], bonuses: tuple[int, int], *, what: str, dice: Dice) -> int:
    """The winning side, 1 or 2. A tie is rolled again."""
    for attempt in count():
        purpose = f"Roll-off for {what}{', again' if attempt else ''} (the first die is for {names[0]})"
        faces = dice.roll(2, key=("roll-off", what.replace(" ", "-"), attempt), purpose=purpose)
        first, second = (face + bonus for face, bonus in zip(faces, bonuses, strict=True))
        dice.note(f"{first} against {second}")
        if first != second:
            return 1 if first > second else 2
    raise AssertionError


def why_not_withdraw(lost: int, fielded: int, pack: Pack) -> str | None:
    if 100 * lost >= pack.scoring.withdraw_at * fielded:
        return None
    needed = math.ceil(pack.scoring.withdraw_at * fielded / 100)
    return f"An army may withdraw once it has lost {needed} of its {fielded} units, and this has lost {lost}."
