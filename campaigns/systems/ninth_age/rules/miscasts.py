"""What Overwhelming Power does to its caster."""

from dataclasses import dataclass

from campaigns.rulebook.packs import look_up
from campaigns.systems.ninth_age.rules.pack import Miscast, Pack
from clubs.text import counted
from ledger.chance import Dice, Key


@dataclass(frozen=True)
class Backlash:
    row: Miscast
    hits: str  # for the players to resolve on the table; empty if there are none
    dies: bool
    level: int  # the caster's, afterwards


def _hits(row: Miscast, used: int, pack: Pack) -> str:
    if row.hits == "nobody":
        return ""
    who = {
        "template": f"A hit on every model under the {row.template}″ template",
        "unit": f"{counted(used, 'hit')} on the caster's unit, one at most on the caster",
        "wizards": "A hit on every friendly wizard",
    }[row.hits]
    return (
        f"{who}: Strength {pack.harm.strength + used}, Armour Piercing {pack.harm.piercing}, no saves for the caster."
    )


def miscast(used: int, level: int, pack: Pack, dice: Dice, *, key: Key) -> Backlash:
    row = look_up(pack.miscasts, sum(dice.roll(2, key=key, purpose="Miscast")))
    dice.note(row.name)
    harm = pack.harm
    dies = row.deadly and used >= harm.dies_with
    if row.deadly and not dies and used >= harm.at_risk_with:
        dies = dice.roll(1, key=(*key, "fate"), purpose=f"{row.name}: the caster's fate")[0] <= harm.dies_on
        dice.note("The caster dies" if dies else "The caster lives")
    return Backlash(row, _hits(row, used, pack), dies, max(level - row.levels_lost, 0))
