"""Rules about the army as a whole: its general, and how many units it has."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from rosters import terms
from rosters.composition.choices import RANKS, Choice, possible
from rosters.composition.profile import UnitCount
from rosters.composition.report import Breach, Finding, counted, listed, names


def check_general(choices: Sequence[Choice]) -> Iterator[Finding]:
    generals = [choice for choice in choices if choice.general]
    if len(generals) > 1:
        message = f"The list has {len(generals)} generals. Keep one."
        yield Breach("general:most", "Only one general", names(generals), Decimal(len(generals) - 1), message)
    if generals:
        return
    candidates = [choice for choice in choices if possible(choice.category) & RANKS]
    if any(choice.general is None for choice in candidates):
        yield "Could not check for a general: the list shows no options."
    else:
        mend = "Make one character the general." if candidates else "Add a character to be the general."
        message = f"The list has no general. {mend}"
        yield Breach("general:least", "Every list needs a general", names(candidates), Decimal(-1), message)


def check_unit_count(choices: Sequence[Choice], rule: UnitCount) -> Iterator[Finding]:
    troops = [choice for choice in choices if choice.category not in terms.CHARACTERS]
    title = f"At least {counted(rule.least, 'unit')}"
    if (count := _count(troops, rule)) < rule.least:
        message = f"Units that count: {count}, and the least is {rule.least}. Add {rule.least - count}."
        message += " Characters do not count."
        # Traits may be guesses, so say whom they affected.
        if left_out := [unit for unit in troops if _kind(unit, rule.not_counted)]:
            message += f" Also not counted: {listed(left_out)}."
        for kind in rule.as_one:
            if pooled := [unit for unit in troops if kind in unit.traits and unit not in left_out]:
                message += f" {terms.TRAITS[kind]} units count as one in all: {listed(pooled)}."
        counting = [unit for unit in troops if unit not in left_out]
        yield Breach("units:least", title, names(counting), Decimal(count - rule.least), message)
    elif _count([unit for unit in troops if unit.category], rule) < rule.least:
        yield f"Could not check “{title}”."


def _count(troops: Sequence[Choice], rule: UnitCount) -> int:
    pools = [_kind(unit, rule.as_one) for unit in troops if not _kind(unit, rule.not_counted)]
    return pools.count("") + len(set(pools) - {""})


def _kind(unit: Choice, kinds: Sequence[str]) -> str:
    return next((kind for kind in kinds if kind in unit.traits), "")
