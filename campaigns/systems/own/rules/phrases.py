"""The amounts, conditions and effects that many of a design's sentences have in them."""

from collections.abc import Iterable
from typing import Any

from campaigns.systems.own.rules import quantities
from campaigns.systems.own.rules.design import FORMULAS, ON_COUNTERS, ON_TAGS, Design
from campaigns.systems.own.rules.lines import Aside, Line, Pick, Rows, Slot, Slots, picks

DOING = [
    *picks({"add": "gains", "subtract": "loses", "set": "sets", "hand": "hands to the other side"}, "A counter"),
    *picks({"give": "is given", "remove": "gives up", "pass": "passes to the other side"}, "A tag"),
    Pick("chart", "goes to the chart", "A chart"),
    *picks({"take": "takes the place", "lose": "gives up the place", "halt": "does not move"}, "The map"),
    *picks({"retire": "is retired", "organiser": "asks the organiser:"}, "Other"),
]
TESTS = {"least": "is at least", "most": "is at most", "exactly": "is exactly"}
ROLLED = picks({f"dice:{each}": each for each in FORMULAS}, "Dice")


def names(blocks: Iterable[Any]) -> list[Pick]:
    return [Pick(each.key, each.name or "(no name)") for each in blocks]


class Phrases:
    def __init__(self, design: Design) -> None:
        self.design, known = design, quantities.of(design).values()
        self.numbers = [Pick(each.key, each.noun, each.family) for each in known if each.noun]
        self.claims = [
            Pick(f"{test}|{each.key}", label, each.family)
            for each in known
            for test, label in (("yes", each.yes), ("no", each.no), ("least", each.noun))
            if label
        ]
        self.counters = names(each for each in design.counters if not each.total)
        self.tags = [Pick(f"tag:{tag.key}", tag.name, "A tag") for tag in design.tags] + [
            Pick(f"{how}:{name}", label.format(name), name)
            for name in design.groups
            for how, label in (("chosen", "one {}, by choice"), ("random", "one {}, at random"), ("all", "every {}"))
        ]

    def terms(self, s: Slots, name: str, add: str, lead: str, kind: str = "terms") -> Rows:
        return s.rows(name, kind, lambda term: term.line("part", self._amount(term)), add, lead)

    def when(self, s: Slots, name: str = "when", add: str = "Condition", lead: str = ",") -> Rows:
        joints = [each.joint for each in getattr(s.block, name)]
        return s.rows(name, "conditions", lambda each: self._condition(each, joints), add, lead)

    def then(self, s: Slots, lead: str = ":") -> Rows:
        return s.rows("effects", "effects", self._effect, "Effect", lead)

    def _condition(self, s: Slots, joints: list[str]) -> Line:
        it, counted = s.block, s.block.test in TESTS
        chosen = f"{'least' if counted else it.test}|{it.what}"
        claim = Slot(f"{s.path}.claim", chosen, "choice", "Condition", self.claims)
        joint = s.choice("joint", "And, or", {"and": "and", "or": "or"}) if s.place > 1 else "if"
        # "a and either b or c" can be read only one way.
        either = s.place > 1 and joints[s.place - 1 : s.place + 1] == ["and", "or"]
        compared = [s.choice("test", "Test", TESTS), s.number("number", "Number")] if counted else []
        return s.line("condition", [joint, "either" if either else "", claim, *compared])

    def _amount(self, s: Slots, dice: Iterable[Pick] = ()) -> list[Any]:
        term, of = s.block, s.choice("of", "Times what", [*dice, *self.numbers], "(nothing more)")
        if not term.of:
            return [s.number("number", "How many"), Aside(False, ["×", of])]
        times = Aside(term.number != 1, [s.number("number", "How many"), "×"], inline=True)
        return [times, of, Aside(term.per != 1, ["÷", s.number("per", "Divided by")])]

    def _effect(self, s: Slots) -> Line:
        it, either_side = s.block, s.block.do in (*ON_COUNTERS, *ON_TAGS)
        who = s.choice("who", "Who", {"self": "it", "opponent": "the opponent"}) if either_side else "it"
        parts: list[Any] = [who, s.choice("do", "Effect", DOING)]
        if it.do in ON_COUNTERS:
            counter, amount = s.choice("counter", "Counter", self.counters), self._amount(s, ROLLED)
            parts += [counter, "to", *amount] if it.do == "set" else [*amount, counter]
        elif it.do in ON_TAGS:
            parts.append(s.choice("tags", "Tag", self.tags))
        elif it.do == "chart":
            times = Aside(it.number != 1 or it.of, [", this many times:", *self._amount(s, ROLLED)])
            parts += [s.choice("chart", "Chart", names(self.design.charts)), times]
        elif it.do == "organiser":
            parts.append(s.text("text", "What to ask"))
        return s.line("effect", parts)
