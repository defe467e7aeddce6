"""Whether a design can be played. Each problem names its line."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from campaigns.rulebook import packs
from campaigns.systems.own.rules.design import MOST_BLOCKS, Chart, Design, Effect, totals
from campaigns.systems.own.rules.lines import Line
from campaigns.systems.own.rules.sentences import SECTIONS, Grammar

MOST_WORK = 1000


class Problem(NamedTuple):
    section: str
    path: str
    where: str
    what: str

    def __str__(self) -> str:
        return f"{self.where}: {self.what}."


def problems(design: Design) -> list[Problem]:
    lines = list(Grammar(design).lines())
    where = {line.path: (section, [SECTIONS[section][0], *titles]) for section, line, titles in lines}
    faults = [(line.path, what) for _, line, _ in lines for what in _in_slots(line)]
    found = []
    for path, what in faults or _in_the_whole(design):
        section, titles = where.get(path) or where["name"]
        found.append(Problem(section, path, ", ".join(filter(None, titles)), what))
    return found


def _in_slots(line: Line) -> Iterator[str]:
    for slot in line.slots:
        what = slot.label.lower()
        if slot.is_lost and slot.value:
            yield f"“{what}” names something that is not in the design"
        elif slot.is_lost:
            yield f"make a {what} to choose here"
        elif slot.needed and not slot.value:
            yield f"fill in “{what}”"


def _in_the_whole(design: Design) -> Iterator[tuple[str, str]]:
    if not design.phases:
        yield "phases", "add at least one phase"
    if not design.tables:
        yield "tables", "add at least one table"
    if len(design.steps) > MOST_BLOCKS:
        yield "sequences", f"a design has {MOST_BLOCKS} steps at most"
    if twice := [key for key, times in Counter(block.key for block in design.blocks()).items() if times > 1]:
        yield "name", f"two blocks have the key “{twice[0]}”"
        return
    if not design.lands and (design.orders or design.forces or design.sight or design.stakes):
        yield "lands", "add a kind of land, since forces, orders, stakes and fog need a map"
    for name in ("counters", "tags", "charts", "scenarios", "teams", "lands", "orders"):
        names = [block.name.casefold() for block in getattr(design, name)]
        yield from ((f"{name}.{at}", "another has that name") for at, each in enumerate(names) if each in names[:at])
    yield from _counters(design)
    yield from _tags(design)
    yield from _steps(design)
    for at, chart in enumerate(design.charts):
        yield from ((f"charts.{at}", what) for what in _chart(chart))
    yield from _endless(design)
    for path, effect in _effects(design):
        block = design.named.get(effect.counter) if effect.do == "hand" else None
        block = design.tags_meant(effect)[0] if effect.do == "pass" else block
        if block and block.whose not in ("army", "team"):
            yield path, "only what an army or a team has can go to the other side"


def _effects(design: Design) -> Iterator[tuple[str, Effect]]:
    holders = [(f"orders.{at}", each.effects) for at, each in enumerate(design.orders)]
    for name, inner in (("counters", "thresholds"), ("charts", "bands"), ("sequences", "steps")):
        for at, block in enumerate(getattr(design, name)):
            holders += [(f"{name}.{at}.{inner}.{row}", each.effects) for row, each in enumerate(getattr(block, inner))]
    return ((f"{path}.effects.{at}", effect) for path, listed in holders for at, effect in enumerate(listed))


def _counters(design: Design) -> Iterator[tuple[str, str]]:
    parts = {
        each.key: [term.of.partition(":")[2] for term in each.total if term.of.startswith(("counter:", "their:"))]
        for each in design.counters
    }
    work: dict[str, int] = {}  # of adding each up. Each level doubles it, which also bounds how deep they go
    while settled := [key for key, needs in parts.items() if key not in work and work.keys() >= set(needs)]:
        work |= {key: sum(1 + 2 * work[each] for each in parts[key]) for key in settled}
    for at, counter in enumerate(design.counters):
        least = counter.start if counter.least is None else counter.least
        if counter.key not in work:
            yield f"counters.{at}", "it is a total of itself"
        elif work[counter.key] > MOST_WORK:
            yield f"counters.{at}", "it is a total of too many other totals"
        elif counter.total and counter.thresholds:
            yield f"counters.{at}", "a total cannot have thresholds"
        elif not least <= counter.start <= (counter.start if counter.most is None else counter.most):
            yield f"counters.{at}", "it must start between its least and its most"


def _tags(design: Design) -> Iterator[tuple[str, str]]:
    for at, tag in enumerate(design.tags):
        if tag.group and tag.whose != (first := design.groups[tag.group][0]).whose:
            yield f"tags.{at}", f"every kind of {tag.group} must be for the same holder as {first.name}"
        if counter := design.named.get(tag.counter):
            if (whose := counter.whose) in ("unit", "place") and whose != tag.whose:
                yield f"tags.{at}", f"{counter.name} is a {whose}'s, so only a {whose}'s tag can add to it"
            elif counter.total and tag.adds == "turn":
                yield f"tags.{at}", f"{counter.name} is a total, so nothing is added to it each turn"


def _steps(design: Design) -> Iterator[tuple[str, str]]:
    for place, sequence in enumerate(design.sequences):
        for at, step in enumerate(sequence.steps):
            path, currency = f"sequences.{place}.steps.{at}", design.named.get(step.currency)
            if step.kind == "ask" and step.answer == "pick" and len(step.options) < 2:
                yield path, "give it at least two answers"
            if step.kind == "ask" and sequence.occasion == "menu":
                yield path, "a question cannot be asked at any time: make it a purchase"
            if step.kind == "ask":
                continue
            if step.price and not currency:
                yield path, "say what its price is paid in"
            if currency and currency.whose in ("unit", "place") and currency.whose not in step.who:
                yield path, f"{currency.name} is a {currency.whose}'s, so the step must be for a {currency.whose}"
    for at, table in enumerate(design.tables):
        if not table.by:
            yield f"tables.{at}", "say what it ranks by"


def _chart(chart: Chart) -> Iterator[str]:
    if not chart.bands:
        yield "it needs at least one row"
    elif chart.use == "rolled":
        if any(band.low < 0 or (band.high or 0) < 0 for band in chart.bands):
            yield "its rows start from 0, and a lower total gets the first"
            return
        rows = [(at, packs.Band(low=band.low, high=band.high)) for at, band in enumerate(chart.bands, 1)]
        lowest, highest = min(band.low for band in chart.bands), max(band.high or band.low for band in chart.bands)
        rolled = [total * chart.times for total in totals(chart.dice)]
        try:
            packs.check_chart(rows, range(lowest, highest + 2) if chart.plus else rolled)
        except ValueError as problem:
            yield str(problem)


def _endless(design: Design) -> Iterator[tuple[str, str]]:
    """A chart may send you back to itself, as long as some row leads out."""
    rows = {
        chart.key: [{effect.chart for effect in band.effects if effect.do == "chart"} for band in chart.bands]
        for chart in design.charts
    }
    for chart in design.charts:
        if chart.use == "picked":  # a default takes the first row
            rows[chart.key] = rows[chart.key][:1]
    while ending := [key for key, leads in rows.items() if not leads or any(not each & rows.keys() for each in leads)]:
        rows = {key: leads for key, leads in rows.items() if key not in ending}
    for at, chart in enumerate(design.charts):
        if chart.key in rows:
            yield f"charts.{at}", "it leads from chart to chart for ever"
