"""Working through a run: what it asks next, and what each answer does."""

from collections.abc import Iterable, Mapping
from typing import Any

from campaigns.systems.own.rules import changes, quantities
from campaigns.systems.own.rules.design import Sequence, Step
from campaigns.systems.own.rules.effects import Doing, Task, tasks_for
from campaigns.systems.own.rules.prompts import Choice, Closed, Prompt, Question
from campaigns.systems.own.rules.quantities import At
from campaigns.systems.own.rules.world import Army, Holder, Run, World
from ledger.chance import Dice

ALL_ROLLS = -1


def sequences(world: World, occasion: str) -> list[Sequence]:
    return [each for each in world.design.sequences if each.occasion == occasion and each.phase in ("", world.now.key)]


def agenda(found: Iterable[Sequence]) -> list[list[Any]]:
    return [list(Task("step", step.key)) for sequence in found for step in sequence.steps]


def menu(world: World, army: Army) -> "Play":
    """What it may do at any time, as a run that has not begun."""
    return Play(world, Run(army, "menu", [list(Task("menu", [task[1] for task in agenda(sequences(world, "menu"))]))]))


def _subject(at: At, step: Step) -> Holder:
    return (at.unit if "unit" in step.who else at.place if "place" in step.who else None) or at.army


def _is_offered(step: Step) -> bool:
    return step.kind == "buy" or step.optional or step.price > 0 or step.who.startswith(("one", "any"))


class Play:
    def __init__(self, world: World, run: Run) -> None:
        self.world, self.run, self.design = world, run, world.design

    @property
    def waits_for_the_result(self) -> bool:
        return bool(self.run.agenda) and self.run.agenda[0][0] == "battle"

    @property
    def is_before_the_result(self) -> bool:
        return any(task[0] == "battle" for task in self.run.agenda)

    def prompt(self) -> Prompt:
        """Changes nothing. What was being asked may have gone since, and then there is only going on."""
        return self._asked() or Prompt("go", "Go on")

    def advance(self, dice: Dice, rolls: int = 0) -> Prompt | None:
        """As far as the next thing that its player must do, making at most so many rolls."""
        tasks = self.run.agenda
        while tasks and tasks[0][0] != "battle":
            task = Task(*tasks[0])
            doing = Doing(self.world, self.run, task) if task.kind == "effect" else None
            if prompt := doing.prompt() if doing else self._asked():
                if prompt.kind != "roll" or not rolls:
                    return prompt
                rolls -= 1
            tasks[:1] = doing.do(dice) if doing else self._unprompted(task)
        return None

    def answer(self, given: Mapping[str, int]) -> None:
        """A question that is left out is no, 0 or its first option."""
        batch = self._questions()
        asked = {f"{step.key}@{_subject(at, step).id}": (step, at) for step, found in batch for at in found}
        if not (batch and batch[0][1]) or given.keys() - asked.keys():
            raise Closed("That is not what is being asked now.")
        follows, told = [], []
        for key, (step, at) in asked.items():
            subject, number = _subject(at, step), given.get(key, 0)
            most = {"yes": 1, "pick": len(step.options) - 1}.get(step.answer, number)
            if not 0 <= number <= most:
                raise Closed(f"“{step.name}” has no answer {number}.")
            block = step.options[number] if step.answer == "pick" else step
            self.run.answers.setdefault(block.key, {})[subject.id] = 1 if step.answer == "pick" else number
            if number:
                follows += self._take(step, at)
                said = "yes" if step.answer == "yes" else number
                shown = block.name if step.answer == "pick" else f"{step.name.rstrip('?')}: {said}"
                told.append(f"{subject.name}: {shown}.")
        report = " ".join(told) or f"{self.run.army.name} had nothing to report."
        self.world.say(report, self.world.in_private, self.run.army)
        self.run.agenda[: len(batch)] = follows

    def choose(self, key: str, dice: Dice) -> None:
        task, offer = Task(*self.run.agenda[0]), self._offer(key)
        choices = self.prompt().choices if task.kind == "effect" else [self._choice(*offer)] if offer else []
        choice = next((each for each in choices if each.key == key), None)
        if choice is None or choice.why_not:
            raise Closed(choice.why_not if choice else "That cannot be chosen now.")
        if offer is None:
            self.run.agenda[:1] = Doing(self.world, self.run, task).do(dice, key)
            return
        step, at = offer
        if step.name:
            whom = "" if step.who == "army" else f" for {_subject(at, step).name}"
            self.world.say(f"{self.run.army.name} chose “{step.name}”{whom}.", self.world.in_private, self.run.army)
        if price := self._price(step, at):
            currency = self.design.named[step.currency]
            changes.add(at, at.holder(currency.whose) or at.army, currency, -price)
        self.run.agenda[: int(task.kind == "menu")] = self._take(step, at)

    def pass_on(self) -> None:
        if not self.prompt().may_pass:
            raise Closed("That cannot be skipped.")
        del self.run.agenda[: len(self._shop())]

    def by_default(self, dice: Dice) -> None:
        """For a player who has not answered in time: nothing optional, the first of any choice, and the app's dice."""
        while prompt := self.advance(dice, ALL_ROLLS):
            if prompt.kind == "ask":
                self.answer({})
            elif prompt.may_pass:
                self.pass_on()
            else:
                self.choose(prompt.open[0].key, dice)

    def _asked(self) -> Prompt | None:
        if not self.run.agenda or (task := Task(*self.run.agenda[0])).kind in ("battle", "expire"):
            return None
        if task.kind == "effect":
            return Doing(self.world, self.run, task).prompt()
        step = self.design.steps[task.ref] if task.kind == "step" else None
        if step and step.kind == "ask":
            batch = self._questions()
            questions = [self._question(step, at) for step, found in batch for at in found] if batch[0][1] else []
            return Prompt("ask", "What happened?", questions) if questions else None
        if step and not _is_offered(step):
            return None
        choices = [self._choice(each, at) for each in self._shop() for at in self._eligible(each)]
        if step and all(each.why_not for each in choices):
            return None
        title = step.name if step and step.name and not self._shop()[1:] else "Choose"
        return Prompt("choose", title, choices=choices, may_pass=bool(step and (step.optional or step.kind == "buy")))

    def _unprompted(self, task: Task) -> list[list[Any]]:
        if task.kind == "expire":
            holders = [self.run.army, self.world.team_of(self.run.army), *self.run.army.units]
            for holder, key in ((each, key) for each in holders for key in task.ref.get(each.id, ())):
                changes.set_tag(At(self.world, self.run.army), holder, self.design.named[key], 0)
            return []
        if task.kind == "menu" or _is_offered(step := self.design.steps[task.ref]) or step.kind == "ask":
            return []
        return [each for at in self._eligible(step) for each in self._take(step, at)]

    def _eligible(self, step: Step, only: str = "") -> list[At]:
        world, run, army, who = self.world, self.run, self.run.army, step.who
        here, fought = world.places.get(run.facts.get("place", 0)), run.facts.get("fought")
        if "unit" in who:
            found = [At(world, army, run, unit, here) for unit in army.units if fought is None or unit.id in fought]
        elif who == "any_place":
            found = [At(world, army, run, None, world.places[at]) for at in sorted(world.visible(army))]
        elif "place" in who:
            found = [At(world, army, run, None, place) for place in world.held(army, shared=who == "one_place")]
        else:
            found = [At(world, army, run, None, here)]
        if only:
            found = [at for at in found if _subject(at, step).id == only]
        for test in quantities.tests(self.design, step.when):
            found = list(filter(test, found))
        once = step.kind != "buy" and run.occasion != "menu"
        return [at for at in found if not self._is_spent(step, at, once)] if once or step.often else found

    def _is_spent(self, step: Step, at: At, once: bool) -> bool:
        holder = self._counted_for(step, at)
        if once and f"took:{step.key}@{holder.id}" in self.run.counts:
            return True
        used = step.often and holder.values.get(f"~used:{step.key}")
        return bool(used) and (step.often == "campaign" or used == self.world.turn + 1)

    def _counted_for(self, step: Step, at: At) -> Holder:
        return _subject(at, step) if step.who.startswith("each") else at.army

    def _take(self, step: Step, at: At) -> list[list[Any]]:
        """Its dice are for this use of the step, whichever unit or place is chosen."""
        run, holder = self.run, self._counted_for(step, at)
        run.counts[f"took:{step.key}@{holder.id}"] = 1
        if step.often:
            holder.put(f"~used:{step.key}", self.world.turn + 1)
        which = holder.id if step.who.startswith("each") else ""
        if step.kind == "buy" or run.occasion == "menu":
            run.army.put(f"~uses:{step.key}", uses := run.army.values.get(f"~uses:{step.key}", 0) + 1)
            which = str(uses)
        place = at.place.number if at.place and "place" in step.who else 0
        return tasks_for(self.design, step.key, 0, at.unit.id if at.unit else "", place, f"{step.key}@{which}")

    def _questions(self) -> list[tuple[Step, list[At]]]:
        """Questions that follow one another share a screen, until one depends on an answer among them."""
        batch: list[tuple[Step, list[At]]] = []
        keys: set[str] = set()
        for kind, ref, *_ in self.run.agenda:
            step = self.design.steps[ref] if kind == "step" else None
            if step is None or step.kind != "ask" or any(each.what in keys for each in step.when):
                break
            batch.append((step, self._eligible(step)))
            keys |= {f"answer:{each.key}" for each in (step, *step.options)}
        return batch

    def _question(self, step: Step, at: At) -> Question:
        subject, options = _subject(at, step), tuple(each.name for each in step.options if step.answer == "pick")
        return Question(f"{step.key}@{subject.id}", subject.name, step.name, step.answer, options)

    def _shop(self) -> list[Step]:
        """Purchases that follow one another are offered together."""
        kind, ref, *_ = self.run.agenda[0]
        steps = [self.design.steps[key] for key in (ref if kind == "menu" else [ref])]
        for kind, ref, *_ in self.run.agenda[1:] if steps and steps[0].kind == "buy" else ():
            if kind != "step" or self.design.steps[ref].kind != "buy":
                break
            steps.append(self.design.steps[ref])
        return steps

    def _offer(self, key: str) -> tuple[Step, At] | None:
        """One of the steps on offer, without working out all the others."""
        name, _, subject = key.partition("@")
        kind = self.run.agenda[0][0]
        for step in self._shop() if kind in ("step", "menu") else ():
            if step.key == name and (kind == "menu" or (step.kind != "ask" and _is_offered(step))):
                return next(((step, at) for at in self._eligible(step, subject)), None)
        return None

    def _price(self, step: Step, at: At) -> int:
        more = quantities.value(step.surcharge, at) if step.surcharge and step.kind == "buy" else 0
        return max(step.price + more, 0) if step.currency else 0

    def _choice(self, step: Step, at: At) -> Choice:
        subject, cost, why_not = _subject(at, step), "", ""
        name = step.name or (self.design.named[step.chart].name if step.kind == "roll" else "Take it")
        if price := self._price(step, at):
            currency = self.design.named[step.currency]
            has = (at.holder(currency.whose) or at.army).values.get(currency.key, currency.start)
            cost = f"{price} {currency.name}"
            if has - price < (least := currency.least or 0):
                kept = f", of which {least} must stay" if least > 0 else ""
                why_not = f"That costs {cost}, and there is {has}{kept}."
        label, heading = (name, "") if subject is at.army else (subject.name, name)
        return Choice(f"{step.key}@{subject.id}", label, cost, why_not, heading, step.kind == "roll")
