"""Carrying out one effect. It either happens at once, or first needs a roll or a choice."""

from typing import Any, NamedTuple

from campaigns.systems.own.rules import changes, quantities, sight
from campaigns.systems.own.rules.design import FORMULAS, ON_COUNTERS, ON_TAGS, Chart, Counter, Design, Effect, Tag
from campaigns.systems.own.rules.prompts import Choice, Prompt
from campaigns.systems.own.rules.quantities import At
from campaigns.systems.own.rules.world import Holder, Place, Run, Unit, World
from ledger.chance import Dice, Of

MOST_EFFECTS = 200
_DONE_TO = {"take": "place", "lose": "place", "retire": "unit"}


class Task(NamedTuple):
    """A line of a run's agenda, as it is stored."""

    kind: str  # step, effect, battle or expire
    ref: Any  # a step's key; or a block's key, a band or threshold of it, and an effect of that
    unit: str = ""
    place: int = 0
    chance: str = ""  # the step, and which use of it or for whom: what its dice are for


def tasks_for(design: Design, key: str, row: int, unit: str, place: int, chance: str) -> list[list[Any]]:
    return [["effect", [key, row, at], unit, place, chance] for at in range(len(design.effects[key, row]))]


class Doing:
    """One effect, for one army and perhaps one of its units or places."""

    def __init__(self, world: World, run: Run, task: Task) -> None:
        design, (key, row, place, *one_of_many) = world.design, task.ref
        self.world, self.run, self.task, self.source = world, run, task, design.named[key]
        line = design.effects[key, row]
        self.effect: Effect = line[place]
        unit = run.army.unit(task.unit) if task.unit else None
        self.at = At(world, run.army, run, unit, world.places.get(task.place or run.facts.get("place", 0)))
        do = self.effect.do
        self.repeats = do == "chart" and not one_of_many and (self.effect.number, self.effect.of) != (1, "")
        self.tags: list[Tag] = design.tags_meant(self.effect) if do in ON_TAGS else []
        self.block = design.named[self.effect.counter] if do in ON_COUNTERS else self.tags[0] if self.tags else None
        self.whose = self.block.whose if self.block else _DONE_TO.get(do, "army")
        self.target: At | None = self.at
        if self.block and self.effect.who == "opponent":
            other = self.at.opponent
            self.target = At(world, other, None, None, self.at.place) if other else None
        if unit and unit.retired and self.target is self.at:
            # Its army still gains and pays. It goes to no more charts, but for one on the line that retired it.
            goes_on = any(each.do == "retire" for each in line) if do == "chart" else self.whose != "unit"
            self.target = self.at if goes_on else None

    @property
    def is_secret(self) -> bool:
        """Its roll is then asked for with no purpose, and nobody sees the dice."""
        if not self.world.design.hides_values:
            return False
        sights = [changes.sight_of(self.world, each) for each in self.tags or filter(None, [self.block])]
        if self.effect.do == "chart":
            sights = [sight.of_chart(self.world.design, self.world.design.named[self.effect.chart])]
        return any(each != "everyone" for each in sights) or bool(self.task.place and self.world.design.sight)

    def prompt(self) -> Prompt | None:
        if self.target is None:
            return None
        if (holder := self.target.holder(self.whose)) is None:
            subjects = [Choice(each.id, each.name) for each in self._subjects()]
            return Prompt("choose", f"{self.source.name}: which {self.whose}?", choices=subjects) if subjects else None
        effect = self.effect
        if self.repeats:
            return Prompt("roll", f"{self._for('How many times')} ({effect.of[5:]})") if "dice:" in effect.of else None
        if effect.do == "chart":
            return self._for_chart(self.world.design.named[effect.chart])
        if self.tags:
            how, able = effect.tags.partition(":")[0], self._able(holder)
            if how == "chosen" and able[1:]:
                title = f"{holder.name} {'gains' if effect.do == 'give' else 'gives up'} one {able[0].group}"
                return Prompt("choose", title, choices=[Choice(tag.key, tag.name, tag.text) for tag in able])
            return Prompt("roll", self._for(able[0].group)) if how == "random" and able[1:] else None
        if self.block and effect.of.startswith("dice:"):
            return Prompt("roll", f"{self._for(self.block.name)} ({effect.of[5:]})")
        return None

    def _for_chart(self, chart: Chart) -> Prompt:
        if chart.use == "picked":
            rows = [Choice(str(row), chart.bands[row].text) for row in self._left(chart)]
            return Prompt("choose", chart.name, choices=rows)
        how: str = "a draw" if chart.use == "drawn" else chart.dice
        if chart.use == "rolled" and chart.plus:
            how += f" + {'a secret' if self._adds_a_secret(chart) else quantities.value(chart.plus, self.at)}"
        return Prompt("roll", f"{self._for(chart.name)} ({how})")

    def _adds_a_secret(self, chart: Chart) -> bool:
        """From its own player."""
        return self.world.design.hides_values and "organiser" in quantities.sights(self.world.design, chart.plus)

    def _for(self, what: str) -> str:
        subject = self.at.unit or (self.at.place if self.task.place and not self.world.design.sight else None)
        return f"{what} for {subject.name}" if subject else what

    def _subjects(self) -> list[Unit] | list[Place]:
        assert self.target
        army = self.target.army
        if self.whose == "unit":
            return army.units
        held = self.world.held(army, shared=self.effect.do != "lose")
        seen = self.world.visible(self.run.army)
        if army is not self.run.army or self.effect.do != "take":
            return [place for place in held if place.number in seen]
        near = self.world.bordering(army)
        free = (place for at, place in self.world.places.items() if at in seen and not self.world.owner(place))
        return [place for place in free if place.number in near or not held]

    def _able(self, holder: Holder) -> list[Tag]:
        if self.effect.do == "give":
            return [tag for tag in self.tags if changes.may_gain(self.world, holder, tag)]
        return [tag for tag in self.tags if tag.key in holder.values]

    def _left(self, chart: Chart) -> list[int]:
        """A deck that has run out is shuffled again."""
        out, rows = self.world.common.values, range(len(chart.bands))
        now = self.world.turn if chart.once == "turn" else None
        taken = {row for row in rows if (when := out.get(f"~out:{chart.key}:{row}")) and now in (None, when - 1)}
        return [row for row in rows if row not in taken] or list(rows)

    def _throw(self, dice: Dice, count: int, sides: int, purpose: str) -> tuple[int, ...]:
        counts, (step, _, which) = self.run.counts, self.task.chance.partition("@")
        nth = counts[f"rolls:{self.task.chance}"] = counts.get(f"rolls:{self.task.chance}", 0) + 1
        named = Of("unit", int(which[5:])) if which.startswith("unit:") else which
        key = (self.run.occasion, Of("roster", self.run.army.number), step, named, nth)
        return dice.roll(count, sides, key=key, purpose="" if self.is_secret else self._for(purpose))

    def _total(self, dice: Dice, formula: str, purpose: str) -> int:
        faces = self._throw(dice, *FORMULAS[formula], purpose)
        return faces[0] * 10 + faces[1] if formula == "D66" else sum(faces)

    def do(self, dice: Dice, choice: str = "") -> list[list[Any]]:
        """Gives the tasks that follow from it."""
        world, effect, target, counts = self.world, self.effect, self.target, self.run.counts
        if target is None:
            return []
        if (holder := target.holder(self.whose)) is None:
            if (holder := next((each for each in self._subjects() if each.id == choice), None)) is None:
                return []
            if target is self.at:
                picked = {"unit": holder.id} if isinstance(holder, Unit) else {"place": holder.number}
                return [list(self.task._replace(**picked))]
            self.target, choice = target._replace(**{self.whose: holder}), ""  # type: ignore[arg-type]
        done = counts[self.task.chance] = counts.get(self.task.chance, 0) + 1
        if done > MOST_EFFECTS:
            if done == MOST_EFFECTS + 1:
                self._refer(f"{self.source.name} stopped at {MOST_EFFECTS} effects, the most from one step.")
        elif isinstance(self.block, Counter):
            return self._count(dice, holder, self.block)
        elif self.tags:
            self._tag(dice, holder, choice)
        elif self.repeats:
            times = min(self._amount(dice, "How many times"), MOST_EFFECTS)
            if times > 0 and not self.is_secret:
                world.say(f"{self._for(world.design.named[effect.chart].name)}: {times} to come.")
            return [list(self.task._replace(ref=[*self.task.ref, 1])) for _ in range(times)]
        elif effect.do == "chart":
            return self._consult(dice, world.design.named[effect.chart], choice)
        elif isinstance(holder, Place):
            if effect.do == "take" or world.owner(holder) is self.run.army:
                changes.set_owner(world, holder, self.run.army if effect.do == "take" else None)
        elif isinstance(holder, Unit):
            holder.retired = True
            world.say(f"{holder.name} left the army.")
        elif effect.do == "halt":
            self.run.facts["halted"] = 1
        else:
            self._refer(self._for(effect.text or self.source.name))
        return []

    def _refer(self, matter: str) -> None:
        self.world.matters.append((self.run.army, matter))
        self.world.say(f"For the organiser: {matter}", self.world.in_private, self.run.army)

    def _receiver(self) -> tuple[At, Holder] | None:
        """Of what is handed over. A unit's or a place's cannot be: the check sees to that."""
        other = self.at.opponent if self.effect.who == "self" else self.run.army
        return (at := At(self.world, other), at.holder(self.whose) or other) if other else None

    def _amount(self, dice: Dice, purpose: str) -> int:
        rolled = None
        if self.effect.of.startswith("dice:"):
            rolled = self._total(dice, self.effect.of[5:], purpose)
            dice.note(str(rolled))
        return quantities.amount(self.effect, self.at, rolled=rolled)

    def _count(self, dice: Dice, holder: Holder, counter: Counter) -> list[list[Any]]:
        effect, at, number = self.effect, self.target, self._amount(dice, counter.name)
        assert at
        if effect.do == "set":
            changes.set_counter(at, holder, counter, number)
        elif effect.do != "hand":
            changes.add(at, holder, counter, -number if effect.do == "subtract" else number)
        elif receiver := self._receiver():
            changes.add(*receiver, counter, -changes.add(at, holder, counter, -number))
        if not counter.thresholds or at.army is not self.run.army:
            return []
        passed = changes.thresholds_passed(at, holder, counter)
        return [task for row in passed for task in tasks_for(self.world.design, counter.key, row, *self.task[2:])]

    def _tag(self, dice: Dice, holder: Holder, choice: str) -> None:
        how, able, at = self.effect.tags.partition(":")[0], self._able(holder), self.target
        assert at
        if how == "random" and able[1:]:
            able = [able[self._throw(dice, 1, len(able), able[0].group)[0] - 1]]
            dice.note(able[0].name)
        elif how == "chosen":
            able = [tag for tag in able if tag.key == choice] or able[:1]
        for tag in able:
            has = holder.values.get(tag.key, 0)
            if self.effect.do == "give":
                changes.set_tag(at, holder, tag, has + 1)
            elif self.effect.do == "remove":
                changes.set_tag(at, holder, tag, 0 if how == "all" else has - 1)
            elif receiver := self._receiver():
                changes.set_tag(at, holder, tag, has - 1)
                theirs = receiver[1].values.get(tag.key, 0) if tag.copies == "stacks" else 0
                changes.set_tag(*receiver, tag, theirs + 1)

    def _consult(self, dice: Dice, chart: Chart, choice: str) -> list[list[Any]]:
        world, left = self.world, self._left(chart) if chart.use != "rolled" else []
        if chart.use == "rolled":
            total = self._total(dice, chart.dice, chart.name) * chart.times
            total += quantities.value(chart.plus, self.at) if chart.plus else 0
            rows = sorted(range(len(chart.bands)), key=lambda row: chart.bands[row].low)
            row = next((row for row in reversed(rows) if chart.bands[row].low <= total), rows[0])
            did = "rolled on" if self._adds_a_secret(chart) else f"rolled {total} on"
        elif chart.use == "drawn":
            row, did = left[self._throw(dice, 1, max(len(left), 2), chart.name)[0] % len(left) - 1], "drew from"
        else:
            row, did = int(choice or left[0]), "picked from"
        band = chart.bands[row]
        if chart.use != "picked":
            dice.note(f"{band.span}: {band.text}"[:200] if chart.use == "rolled" else band.text[:200])
        if chart.use == "drawn" or (chart.use == "picked" and chart.once):
            out = f"~out:{chart.key}:"
            if chart.once != "turn" and all(f"{out}{each}" in world.common.values for each in left):
                world.common.clear(out)
            world.common.put(f"{out}{row}", world.turn + 1)
        world.reached.add((chart.key, row))
        if world.notes is not None:
            told, who = sight.of_chart(world.design, chart), self.at.unit or self.run.army
            told = world.on_the_map if self.task.place and told == "everyone" else told
            world.say(f"{who.name} {did} {chart.name}: {band.text.rstrip('.') or 'nothing'}.", told, self.run.army)
        return tasks_for(world.design, chart.key, row, *self.task[2:])
