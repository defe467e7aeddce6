"""A design: a club's own campaign, as data. docs/designs.md describes it.

The schema takes a half-made design too, so that an editor never loses one. `check` says whether it can be played.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from campaigns.rulebook.packs import Prose, RulePack, Slug, Word
from rosters.rule_parts import Origin

MOST_BLOCKS = 200
LARGEST = 99_999
ON_COUNTERS, ON_TAGS = ("add", "subtract", "set", "hand"), ("give", "remove", "pass")
Number = Annotated[int, Field(ge=-LARGEST, le=LARGEST)]
Count = Annotated[int, Field(ge=0, le=LARGEST)]
Ref = Annotated[str, StringConstraints(max_length=220, pattern=r"^[^\x00-\x1f]*$")]  # a key, a quantity or nothing
Whose = Literal["unit", "army", "team", "place"]
Sight = Literal["everyone", "team", "owner", "organiser", "near"]
Dice = Literal["D3", "D6", "2D6", "3D6", "D10", "D20", "D66"]
FORMULAS = {"D3": (1, 3), "D6": (1, 6), "2D6": (2, 6), "3D6": (3, 6), "D10": (1, 10), "D20": (1, 20), "D66": (2, 6)}
Occasion = Literal["joining", "before", "after", "start", "end", "menu", "event"]
Often = Literal["", "turn", "campaign"]
Subjects = Literal["army", "each_unit", "one_unit", "each_place", "one_place", "any_place"]


def totals(dice: str) -> list[int]:
    count, sides = FORMULAS[dice]
    if dice == "D66":
        return [10 * tens + units for tens in range(1, 7) for units in range(1, 7)]
    return list(range(count, count * sides + 1))


def some() -> Any:
    return Field((), max_length=MOST_BLOCKS)


class Line(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Block(Line):
    key: Slug
    name: Word = ""
    origin: Origin = "house"


class Term(Line):
    """`number` times `of`, divided by `per`. `of` is a quantity, dice such as "dice:2D6", or nothing."""

    number: Number = 1
    of: Ref = ""
    per: Annotated[int, Field(ge=1, le=LARGEST)] = 1


class Condition(Line):
    what: Ref = "won"
    test: Literal["yes", "no", "least", "most", "exactly"] = "yes"
    number: Number = 1
    joint: Literal["and", "or"] = "and"  # with the one before. "Or" binds tighter


class Effect(Term):
    do: Literal[
        "add",
        "subtract",
        "set",
        "hand",
        "give",
        "remove",
        "pass",
        "chart",
        "take",
        "lose",
        "retire",
        "halt",
        "organiser",
    ] = "add"
    who: Literal["self", "opponent"] = "self"
    counter: Ref = ""
    tags: Ref = ""  # "tag:KEY"; or "chosen:", "random:" or "all:" and a group's name
    chart: Ref = ""
    text: Word = ""


class Threshold(Line):
    at: Number = 1
    name: Word = ""
    when: tuple[Condition, ...] = some()
    effects: tuple[Effect, ...] = some()


class Counter(Block):
    whose: Whose = "army"
    start: Number = 0
    least: Number | None = 0
    most: Number | None = None
    sight: Sight = "everyone"
    total: tuple[Term, ...] = some()
    thresholds: tuple[Threshold, ...] = some()

    @cached_property
    def marks(self) -> list[str]:
        """For each threshold, the key that a holder has once it is passed. Two may be at the same number."""
        numbers = [each.at for each in self.thresholds]
        twins = [numbers[:row].count(at) for row, at in enumerate(numbers)]
        return [
            f"~passed:{self.key}:{at}" + (f":{twin}" if twin else "") for at, twin in zip(numbers, twins, strict=True)
        ]


class Tag(Block):
    text: Prose = ""
    whose: Whose = "unit"
    group: Word = ""
    copies: Literal["one", "stacks", "unique"] = "one"
    expires: Literal["", "battle", "turn"] = ""
    counter: Ref = ""
    number: Number = 1
    adds: Literal["held", "turn"] = "held"
    sight: Sight = "everyone"


class Band(Line):
    low: Number = 1
    high: Number | None = None
    text: Prose = ""
    effects: tuple[Effect, ...] = some()

    @property
    def span(self) -> str:
        if self.high is None:
            return f"{self.low}+"
        return f"{self.low}–{self.high}" if self.high != self.low else str(self.low)


class Chart(Block):
    use: Literal["rolled", "picked", "drawn"] = "rolled"
    dice: Dice = "D6"
    times: Annotated[int, Field(ge=1, le=100)] = 1
    plus: Ref = ""
    once: Often = ""  # a row that is picked or drawn is out until then
    bands: tuple[Band, ...] = some()


class Option(Block):
    pass


class Step(Block):
    kind: Literal["ask", "award", "roll", "buy"] = "award"
    who: Subjects = "army"
    answer: Literal["yes", "number", "pick"] = "yes"
    options: tuple[Option, ...] = some()
    chart: Ref = ""
    optional: bool = False
    often: Often = ""
    currency: Ref = ""
    price: Count = 0
    surcharge: Ref = ""
    when: tuple[Condition, ...] = some()
    effects: tuple[Effect, ...] = some()


class Sequence(Block):
    occasion: Occasion = "after"
    phase: Ref = ""
    lowest_first: Ref = ""  # armies take it one at a time, by this quantity
    steps: tuple[Step, ...] = some()


class Scenario(Block):
    text: Prose = ""
    attacker: Ref = ""  # a team
    attacker_points: Number = 0
    defender_points: Number = 0
    if_attacker: Ref = ""  # the next scenario, or "end"
    if_defender: Ref = ""
    if_drawn: Ref = ""


class Phase(Block):
    turns: Annotated[int, Field(ge=1, le=MOST_BLOCKS)] = 1
    days: Annotated[int, Field(ge=0, le=366)] = 7  # 0 if the organiser ends each turn
    points: Annotated[int, Field(ge=1, le=LARGEST)] = 1000
    rise: Count = 0


class Team(Block):
    pass


class Table(Block):
    whose: Literal["army", "team"] = "army"
    by: tuple[Term, ...] = some()  # the first ranks, and the others break ties


class Land(Block):
    colour: Literal["plains", "forest", "hills", "mountains", "marsh", "desert", "water", "city"] = "plains"


class Order(Block):
    target: Literal["here", "moves", "neighbour"] = "here"
    when: tuple[Condition, ...] = some()
    effects: tuple[Effect, ...] = some()


def told_to(block: Counter | Tag) -> str:
    """Who reads of it in the log. Those who are only near it see it on the map."""
    return "team" if block.sight == "near" else block.sight


class Design(RulePack):
    format: Literal[1] = 1
    system: Literal["own"] = "own"
    credit: Prose = ""
    about: Prose = ""
    units: bool = True
    counters: tuple[Counter, ...] = some()
    tags: tuple[Tag, ...] = some()
    charts: tuple[Chart, ...] = some()
    sequences: tuple[Sequence, ...] = some()
    scenarios: tuple[Scenario, ...] = some()
    extra_points: tuple[Term, ...] = some()
    stakes: bool = False
    phases: tuple[Phase, ...] = some()
    teams: tuple[Team, ...] = some()
    tables: tuple[Table, ...] = some()
    goal: tuple[Condition, ...] = some()
    lands: tuple[Land, ...] = some()
    first_places: Annotated[int, Field(ge=0, le=50)] = 1
    sight: Annotated[int, Field(ge=0, le=50)] = 0  # in steps. 0 for no fog
    force: Word = "Force"
    forces: tuple[Term, ...] = some()
    sealed: bool = True
    orders: tuple[Order, ...] = some()
    default_order: Ref = ""

    @cached_property
    def steps(self) -> dict[str, Step]:
        return {step.key: step for sequence in self.sequences for step in sequence.steps}

    @cached_property
    def named(self) -> dict[str, Any]:
        return {block.key: block for block in self.blocks()}

    def blocks(self) -> Iterator[Block]:
        for name in type(self).model_fields:
            if isinstance(found := getattr(self, name), tuple):
                yield from (each for each in found if isinstance(each, Block))
        for step in (step for sequence in self.sequences for step in sequence.steps):
            yield from (step, *step.options)

    @property
    def legend(self) -> dict[str, tuple[str, str]]:
        return {land.key: (land.name, land.colour) for land in self.lands}

    @cached_property
    def groups(self) -> dict[str, list[Tag]]:
        found: dict[str, list[Tag]] = {}
        for tag in (tag for tag in self.tags if tag.group):
            found.setdefault(tag.group, []).append(tag)
        return found

    @cached_property
    def effects(self) -> dict[tuple[str, int], tuple[Effect, ...]]:
        """By a block's key, and the row of a chart or the threshold of a counter. A roll's first goes to its chart."""
        found = {(order.key, 0): order.effects for order in self.orders}
        for step in self.steps.values():
            rolled = [Effect(do="chart", chart=step.chart)] if step.kind == "roll" else []
            found[step.key, 0] = (*rolled, *step.effects)
        for chart in self.charts:
            found |= {(chart.key, row): band.effects for row, band in enumerate(chart.bands)}
        for counter in self.counters:
            found |= {(counter.key, row): each.effects for row, each in enumerate(counter.thresholds)}
        return found

    def tags_meant(self, effect: Effect) -> list[Tag]:
        how, _, name = effect.tags.partition(":")
        return [self.named[name]] if how == "tag" else self.groups[name]

    def changed_by(self, effect: Effect) -> list[Counter] | list[Tag]:
        if effect.do in ON_COUNTERS:
            return [self.named[effect.counter]]
        return self.tags_meant(effect) if effect.do in ON_TAGS else []

    @cached_property
    def hides_values(self) -> bool:
        """More than orders are secret, so some dice may be."""
        blocks: list[Counter | Tag] = [*self.counters, *self.tags]
        return bool(self.sight) or any(each.sight != "everyone" for each in blocks)

    @cached_property
    def has_secrets(self) -> bool:
        return self.hides_values or bool(self.orders and self.sealed)

    @cached_property
    def lifts_fog(self) -> bool:
        """A player's own step can take a place, and so show what lies beyond it."""
        lines = (line for (key, _), line in self.effects.items() if not isinstance(self.named[key], Order))
        return bool(self.sight) and (self.stakes or any(effect.do == "take" for line in lines for effect in line))

    @cached_property
    def worked_out(self) -> dict[Any, Any]:
        """For whatever is derived from it once."""
        return {}
