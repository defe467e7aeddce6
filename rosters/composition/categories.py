"""Limits on a category, in points or in slots. A breach holds whatever the list's unknowns turn out to be."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from rosters.composition.choices import RANKS, Choice, possible, spread
from rosters.composition.profile import Profile
from rosters.composition.report import Bar, Breach, Finding, counted, listed, names


@dataclass(frozen=True)
class _Limit:
    key: str
    name: str
    categories: frozenset[str]
    counted_in: Literal["points", "slots"]
    least: Decimal | None
    most: Decimal | None


def check_categories(choices: Sequence[Choice], profile: Profile, points_limit: int) -> Iterator[Finding]:
    unranked = any(choice.category == "characters" for choice in choices)
    covered: set[str] = set()
    for limits in (_shares(profile, points_limit), _slots(profile, points_limit)):
        for limit in _with_ranks_pooled(limits) if unranked else limits:
            covered |= limit.categories
            yield from _check_limit(limit, choices, profile, points_limit)
    if covered and (strays := [choice for choice in choices if not possible(choice.category) & covered]):
        yield f"This profile has no share or slots for the category of {listed(strays)}, so none was checked."


def _shares(profile: Profile, points_limit: int) -> list[_Limit]:
    def part(percent: int | None) -> Decimal | None:
        return None if percent is None else Decimal(points_limit * percent) / 100

    return [
        _Limit(f"share:{row.key}", row.name, spread(row.categories), "points", part(row.least), part(row.most))
        for row in profile.shares
    ]


def _slots(profile: Profile, points_limit: int) -> list[_Limit]:
    limits = []
    for row in profile.slots:
        slots = Decimal(row.at(points_limit))
        least, most = (slots, None) if row.bound == "least" else (None, slots)
        limits.append(_Limit(f"slots:{row.key}", row.name, spread(row.categories), "slots", least, most))
    return limits


def _with_ranks_pooled(limits: list[_Limit]) -> list[_Limit]:
    """However characters divide into Lords and Heroes, together they cannot pass the sum of the two caps."""
    caps = {limit.categories: limit.most for limit in limits if limit.most is not None}
    lords, heroes = caps.get(frozenset({"lords"})), caps.get(frozenset({"heroes"}))
    if RANKS in caps or lords is None or heroes is None:
        return limits
    key = f"{limits[0].key.partition(':')[0]}:lords+heroes"
    return [_Limit(key, "Lords and Heroes", RANKS, limits[0].counted_in, None, lords + heroes), *limits]


def _check_limit(limit: _Limit, choices: Sequence[Choice], profile: Profile, points_limit: int) -> Iterator[Finding]:
    in_points = limit.counted_in == "points"

    def weight(choice: Choice) -> Decimal | None:
        return choice.cost(round_up=profile.basics.round_up) if in_points else Decimal(1)

    def total(units: Sequence[Choice]) -> Decimal:
        return sum((weight(unit) or Decimal(0) for unit in units), Decimal(0))

    def rule(side: str, bound: Decimal) -> str:
        extent = f"{(bound * 100 / points_limit).normalize():f}%" if in_points else counted(bound, "slot")
        return f"{limit.name}: at {side} {extent}"

    perhaps = [choice for choice in choices if possible(choice.category) & limit.categories]
    surely = [choice for choice in perhaps if possible(choice.category) <= limit.categories]
    used = total(surely)
    highest = None if any(weight(choice) is None for choice in perhaps) else total(perhaps)
    measure, step = ("point", "point") if in_points else ("slot", "unit")
    uses = f"{limit.name}: {counted(used, measure)} used"

    # An empty Lords bar would mislead when the list's characters have no rank.
    if surely or not any(choice.category == "characters" for choice in perhaps):
        yield Bar(limit.name, used, limit.least, limit.most, limit.counted_in)
    if limit.most is not None and used > limit.most:
        over = used - limit.most
        message = f"{uses}, and the most is {limit.most.normalize():f}. Remove {counted(over, step)}."
        yield Breach(f"{limit.key}:most", rule("most", limit.most), names(surely), over, message)
    elif limit.most is not None and (highest is None or highest > limit.most):
        yield f"Could not check “{rule('most', limit.most)}”."
    if limit.least is not None and highest is not None and highest < limit.least:
        under = limit.least - highest
        uses = uses if highest == used else f"{limit.name}: {counted(highest, measure)} used at best"
        message = f"{uses}, and the least is {limit.least.normalize():f}. Add {counted(under, step)}."
        yield Breach(f"{limit.key}:least", rule("least", limit.least), names(perhaps), -under, message)
    elif limit.least is not None and used < limit.least:
        yield f"Could not check “{rule('least', limit.least)}”."
