"""How each block of a design reads. It is written once, for the editor, the rulebook and the check."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, get_args

from campaigns.systems.own.rules.battles import END
from campaigns.systems.own.rules.design import FORMULAS, Design, Land
from campaigns.systems.own.rules.lines import Aside, Line, Pick, Slots
from campaigns.systems.own.rules.phrases import Phrases, names

SECTIONS = {
    "basics": ("Basics", "What it is called, and whether players keep units."),
    "counters": ("Counters", "Numbers to keep track of, such as experience, gold or league points."),
    "tags": ("Tags", "Things that are had or not, such as an ability, a scar, a relic or a castle."),
    "charts": ("Charts", "Tables to roll on, pick from or draw from."),
    "sequences": ("Sequences", "What players do, step by step: after a battle, each turn, or at any time."),
    "battles": ("Battles", "Scenarios, which follows which, and what changes the points."),
    "phases": ("Phases", "How long it lasts, and the points limit as it goes."),
    "standings": ("Standings", "Teams, who is winning, and when it ends."),
    "map": ("Map and orders", "Land to hold, forces to move, and fog. Leave it empty for no map."),
}
WHOSE = {"unit": "each unit", "army": "each army", "team": "each team", "place": "each place"}
SIGHTS = {
    "everyone": "everyone",
    "team": "its team only",
    "owner": "its player only",
    "organiser": "the organiser only",
    "near": "its team, and those in sight of its place",
}
OCCASIONS = {
    "after": "after a battle",
    "before": "before a battle",
    "joining": "on joining",
    "start": "at the start of each turn",
    "end": "at the end of each turn",
    "menu": "at any time",
    "event": "when the organiser sends it",
}
SUBJECTS = {
    "army": "the army",
    "each_unit": "each unit",
    "one_unit": "one unit of its choice",
    "each_place": "each place that it holds",
    "one_place": "one of its places",
    "any_place": "any place of its choice",
}
OFTEN = {"turn": "once a turn", "campaign": "once in the campaign"}
USES = {"rolled": "rolled with", "picked": "picked from", "drawn": "drawn from"}
TARGETS = {"here": "stays where it is", "moves": "moves next door", "neighbour": "acts on a place next door"}
RESULTS = {"attacker": "the attacker wins", "defender": "the defender wins", "drawn": "it is drawn"}


def _sight(s: Slots) -> Aside:
    return Aside(s.block.sight != "everyone", [", seen by", s.choice("sight", "Who sees it", SIGHTS)])


def _only_a_name(what: str, label: str) -> Callable[[Slots], Line]:
    return lambda s: s.named_line(what, [s.text("name", label)])


class Grammar:
    def __init__(self, design: Design) -> None:
        self.design, self.top, self.phrases = design, Slots(design, ""), Phrases(design)

    def section(self, name: str) -> list[Line]:
        lists = {"counters": self._counter, "tags": self._tag, "charts": self._chart}
        lists |= {"sequences": self._sequence, "phases": self._phase}
        others = {"basics": self._basics, "battles": self._battles, "standings": self._standings, "map": self._map}
        return [self._list(name, lists[name], name.removesuffix("s").title())] if name in lists else others[name]()

    def lines(self) -> Iterator[tuple[str, Line, tuple[str, ...]]]:
        """Every one, with its section and the titles that lead to it."""
        for section in SECTIONS:
            yield from ((section, *each) for top in self.section(section) for each in top.walk())

    def _list(self, name: str, line: Callable[[Slots], Line], add: str, heading: str = "") -> Line:
        return Line(name, "", [heading], [self.top.rows(name, "blocks", line, add)])

    def _able(self, options: Mapping[str, str]) -> dict[str, str]:
        """Without those for units or places, in a design that has none."""
        lacks = {"unit": not self.design.units, "place": not self.design.lands}
        return {key: label for key, label in options.items() if not lacks.get(key.rpartition("_")[2])}

    def _basics(self) -> list[Line]:
        s = self.top
        units = s.choice("units", "Rosters", {"true": "a roster of units", "false": "no roster: only armies count"})
        return [
            Line("name", "the name", ["These rules are called", s.text("name", "Name of the rules")]),
            Line("units", "rosters", ["Each player keeps", units]),
            Line("about", "the introduction", [s.prose("about", "An introduction, for the rulebook")]),
            Line("credit", "the credit", [s.prose("credit", "Whose ideas these are")]),
        ]

    def _counter(self, s: Slots) -> Line:
        it, whose = s.block, s.choice("whose", "Whose it is", self._able(WHOSE))
        total = self.phrases.terms(s, "total", "Part" if it.total else "Make it a total", ", the total of")
        parts = [s.text("name", "Name of the counter"), "is counted for", whose, _sight(s)]
        if it.total:
            return s.named_line("Counter", parts, total)
        parts += [
            Aside(it.start, [", starting at", s.number("start", "Start")]),
            Aside(it.least not in (0, None), [", never below", s.number("least", "Least")]),
            Aside(it.most is not None, [", never above", s.number("most", "Most")]),
        ]
        thresholds = s.rows("thresholds", "list", self._threshold, "Threshold")
        return s.named_line("Counter", parts, thresholds, *([] if it.thresholds else [total]))

    def _threshold(self, s: Slots) -> Line:
        named = Aside(s.block.name, ["it is", s.text("name", "Rank", needed=False)], inline=True)
        return s.line("threshold", ["At", s.number("at", "At"), named], self.phrases.when(s), self.phrases.then(s))

    def _tag(self, s: Slots) -> Line:
        it = s.block
        copies = {"one": "can be had once", "stacks": "stacks", "unique": "is the only one in the campaign"}
        expires = {"": "is kept", "battle": "lasts for one battle", "turn": "lasts until the turn ends"}
        counter = s.choice("counter", "Counter that it adds to", names(self.design.counters), "no counter")
        adds = s.choice("adds", "When it adds", {"held": "while it is held", "turn": "each turn"})
        parts = [
            *(s.text("name", "Name of the tag"), "is for", s.choice("whose", "Whose it is", self._able(WHOSE))),
            Aside(it.group, [", as a kind of", s.text("group", "Group", needed=False)], inline=True),
            Aside(it.copies != "one", [", and", s.choice("copies", "Copies", copies)]),
            Aside(it.expires, [", and", s.choice("expires", "How long it lasts", expires)]),
            Aside(it.counter, [", and adds", s.number("number", "How much it adds"), "to", counter, adds]),
            _sight(s),
            Aside(it.text, [".", s.prose("text", "What it does at the table")], inline=True),
        ]
        return s.named_line("Tag", parts)

    def _chart(self, s: Slots) -> Line:
        it, rolled = s.block, s.block.use == "rolled"
        parts: list[Any] = [s.text("name", "Name of the chart"), "is", s.choice("use", "How it is used", USES)]
        if rolled:
            parts += [
                s.choice("dice", "Dice", {each: each for each in FORMULAS}),
                Aside(it.times > 1, ["×", s.number("times", "Times")]),
                Aside(it.plus, ["plus", s.choice("plus", "Plus", self.phrases.numbers, "(nothing)")], inline=True),
            ]
        else:
            again = "once, until all have been drawn" if it.use == "drawn" else "as often as is wanted"
            parts += [", and each row comes up", s.choice("once", "Repeats", OFTEN, again)]
        return s.named_line("Chart", parts, s.rows("bands", "bands", lambda row: self._band(row, rolled), "Row"))

    def _band(self, s: Slots, rolled: bool) -> Line:
        it = s.block
        top = Aside(it.high not in (None, it.low), ["to", s.number("high", "To (empty for no top)")], inline=True)
        span = [s.number("low", "From"), top, "or more" if it.high is None else "", ":"] if rolled else []
        return s.line("row", [*span, s.prose("text", "Result")], self.phrases.then(s, ". Then"))

    def _sequence(self, s: Slots) -> Line:
        it = s.block
        phase = Aside(it.phase, [", in", s.choice("phase", "Phase", names(self.design.phases), "every phase")])
        parts = [s.text("name", "Name of the sequence"), "happens", s.choice("occasion", "When", OCCASIONS), phase]
        if it.occasion in ("start", "end"):
            by = s.choice("lowest_first", "In turn, by", self.phrases.numbers, "(all at once)")
            parts.append(Aside(it.lowest_first, [", one army at a time, lowest first by", by]))
        kinds = {"ask": "Question", "award": "Award", "roll": "Roll", "buy": "Purchase"}
        adding = {key: label for key, label in kinds.items() if key != "ask" or it.occasion != "menu"}
        return s.named_line("Sequence", parts, s.rows("steps", "steps", self._step, adding))

    def _step(self, s: Slots) -> Line:
        it, phrases = s.block, self.phrases
        if it.kind == "ask":
            return self._question(s)
        who = s.choice("who", "For whom", self._able(SUBJECTS))
        cost = [", for", s.number("price", "Price"), s.choice("currency", "Paid in", phrases.counters, "(free)")]
        often = Aside(it.often, [",", s.choice("often", "How often", OFTEN, "as often as it comes up")])
        button = Aside(it.name, [", as “", s.text("name", "Its button's words", needed=False), "”"])
        parts: list[Any]
        if it.kind == "buy":
            extra = Aside(it.surcharge, [", plus", s.choice("surcharge", "Surcharge", phrases.numbers, "(no more)")])
            parts = [s.text("name", "What is bought"), "can be had for", who, Aside(it.currency, cost, True), extra]
        elif it.kind == "roll":
            wish = s.choice("optional", "Must or may", {"false": "rolls on", "true": "may roll on"})
            parts = [who, wish, s.choice("chart", "Chart", names(self.design.charts)), button, Aside(it.currency, cost)]
        else:
            wish = s.choice("optional", "Must or may", {"false": "always", "true": "if its player wishes"})
            parts = ["for", who, Aside(it.optional, [",", wish]), button, Aside(it.currency, cost)]
        then = phrases.then(s, ". Then" if it.kind == "roll" else ":")
        return s.line("step", [*parts, often], phrases.when(s), then)

    def _question(self, s: Slots) -> Line:
        asked = {key: SUBJECTS[key] for key in ("army", "each_unit", "each_place")}
        who = s.choice("who", "For whom", self._able(asked))
        answer = s.choice("answer", "Answer", {"yes": "yes or no", "number": "a number", "pick": "one of these"})
        parts, rows = ["ask", who, "“", s.text("name", "Question"), "”, for", answer], [self.phrases.when(s)]
        if s.block.answer == "pick":
            rows.append(s.rows("options", "list", _only_a_name("Answer", "Answer"), "Answer"))
        return s.line("step", parts, *rows, self.phrases.then(s, ". If so,"))

    def _battles(self) -> list[Line]:
        extra = self.phrases.terms(self.top, "extra_points", "Extra points", ", plus")
        lines = [self._list("scenarios", self._scenario, "Scenario")]
        lines.append(Line("extra_points", "extra points", ["Each side brings the points limit"], [extra]))
        if self.design.lands:
            stakes = {"false": "is not fought for a place", "true": "can be fought for a place, which the winner takes"}
            lines.append(Line("stakes", "stakes", ["A challenge", self.top.choice("stakes", "Stakes", stakes)]))
        return lines

    def _scenario(self, s: Slots) -> Line:
        it, following = s.block, [*names(self.design.scenarios), Pick(END, "the campaign's end")]
        attacker = s.choice("attacker", "Who attacks", names(self.design.teams), "whoever starts the battle")
        parts = [
            s.text("name", "Name of the scenario"),
            Aside(it.text, [".", s.prose("text", "How it is played")], inline=True),
            Aside(it.attacker, [". The attacker is", attacker]),
        ]
        for role in ("attacker", "defender"):
            points = s.number(f"{role}_points", f"The {role}'s extra points")
            parts.append(Aside(getattr(it, f"{role}_points"), [f". The {role} has", points, "more points"]))
        for name, case in RESULTS.items():
            after = s.choice(f"if_{name}", f"If {case}", following, "(the same, or any)")
            parts.append(Aside(getattr(it, f"if_{name}"), [f". If {case}, next is", after]))
        return s.named_line("Scenario", parts)

    def _phase(self, s: Slots) -> Line:
        it, turns = s.block, "turns" if s.block.turns > 1 else "turn"
        days = Aside(it.days, ["of", s.number("days", "Days (0 if the organiser ends each)"), "days"], inline=True)
        rise = Aside(it.rise, [", rising by", s.number("rise", "Rise"), "each turn"])
        length = [s.text("name", "Name of the phase"), "has", s.number("turns", "Turns"), turns, days]
        return s.named_line("Phase", [*length, ", at", s.number("points", "Points"), "points", rise])

    def _standings(self) -> list[Line]:
        goal = self.phrases.when(self.top, "goal", "Goal", ", or at once for any army")
        return [
            self._list("tables", self._table, "Table"),
            Line("goal", "the end", ["The top of the first table wins. It ends after the last phase"], [goal]),
            self._list("teams", _only_a_name("Team", "Name of the team"), "Team", "Teams"),
        ]

    def _table(self, s: Slots) -> Line:
        whose = s.choice("whose", "Ranks", {"army": "armies", "team": "teams"})
        by = self.phrases.terms(s, "by", "Tie-break", "by", kind="ranks")
        return s.named_line("Table", [s.text("name", "Name of the table"), "ranks", whose], by)

    def _map(self) -> list[Line]:
        design, s = self.design, self.top
        lines = [self._list("lands", self._land, "Kind of land", "Kinds of land")]
        if not design.lands:
            return lines
        fog = [". It sees only", s.number("sight", "Steps of sight (0 for no fog)"), "steps beyond its own"]
        start = ["An army starts with", s.number("first_places", "First places"), "of the places"]
        lines.append(Line("sight", "the start", [*start, Aside(design.sight, fog)]))
        called = ["A force on the map is called a", s.text("force", "What a force is called")]
        lines.append(Line("forces", "forces", called, [self.phrases.terms(s, "forces", "Forces", ", and an army has")]))
        if design.forces or design.orders:
            sealed = s.choice("sealed", "Sealed or open", {"true": "sealed", "false": "open"})
            staying = names(each for each in design.orders if each.target == "here")
            default = s.choice("default_order", "Default", staying, "do nothing")
            lines.append(Line("sealed", "orders", ["Orders are", sealed, ", and a force with none is to", default]))
            lines.append(self._list("orders", self._order, "Order", "Orders, as they resolve"))
        return lines

    def _land(self, s: Slots) -> Line:
        colours = {each: each for each in get_args(Land.model_fields["colour"].annotation)}
        drawn = Aside(False, [", drawn as", s.choice("colour", "Drawn as", colours)], inline=True)
        return s.named_line("Land", [s.text("name", "Kind of land"), drawn])

    def _order(self, s: Slots) -> Line:
        target = s.choice("target", "Target", TARGETS)
        parts = [s.text("name", "Name of the order"), f": the {self.design.force.lower()}", target]
        return s.named_line("Order", parts, self.phrases.when(s), self.phrases.then(s, ". Then"))
