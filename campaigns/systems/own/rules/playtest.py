"""Bots play a design on the plain rules, storing nothing, to show an organiser how it behaves."""

import random
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from campaigns.places.rules.places import Spot
from campaigns.systems.own.rules import battles, orders, quantities, steps, turns
from campaigns.systems.own.rules.design import Design
from campaigns.systems.own.rules.prompts import Prompt, Question
from campaigns.systems.own.rules.quantities import At
from campaigns.systems.own.rules.steps import ALL_ROLLS, Play
from campaigns.systems.own.rules.world import Army, Holder, Place, Run, Unit, World
from ledger.chance import Key

TROOPS = (
    ("Captain", "character", 1, 100),
    ("Spearmen", "infantry", 20, 160),
    ("Archers", "infantry", 10, 90),
    ("Guard", "infantry", 15, 210),
    ("Knights", "cavalry", 5, 140),
    ("Cannon", "war_machine", 1, 100),
)
STAGES = 10  # a campaign's growth is sampled so many times
MOST_PURCHASES = 3
MAPS = 10  # for a design that has none yet


class Luck(random.Random):
    """Dice that nobody keeps, and a bot's whims."""

    def roll(self, count: int, sides: int = 6, *, key: Key, purpose: str) -> tuple[int, ...]:
        return tuple(int(self.random() * sides) + 1 for _ in range(count))

    def successes(self, count: int, *, on: Collection[int], key: Key, purpose: str) -> int:
        return sum(face in on for face in self.roll(count, key=key, purpose=purpose))

    def note(self, outcome: str) -> None:
        pass

    def answer(self, question: Question) -> int:
        """Yes one time in three. The first of a list is the commonest, and so is 0."""
        if question.kind == "pick":
            return 0 if self.random() < 0.5 else self.randrange(len(question.options))
        return 0 if self.random() < 2 / 3 else 1 if question.kind == "yes" else self.choice((1, 1, 2))

    def pick(self, prompt: Prompt) -> str | None:
        return None if not prompt.open or (prompt.may_pass and self.random() < 0.25) else self.choice(prompt.open).key

    def result(self, sides: int = 2) -> battles.Result:
        return battles.Result(None if self.random() < 0.1 else self.randint(1, sides), self.random() < 0.4)

    def order(self, world: World, army: Army, force: int) -> tuple[str, int] | None:
        """Mostly forwards."""
        able = orders.choices(world, army, force)
        onward = [(o, place) for o, place in able if o.target == "moves" and not army.sides_with(world.owner(place))]
        if not able:
            return None
        order, place = self.choice(onward if onward and self.random() < 0.7 else able)
        return order.key, place.number

    def pairs(self, armies: Iterable[Army]) -> list[tuple[Army, Army]]:
        left, found = list(armies), []
        self.shuffle(left)
        while left:
            army = left.pop()
            if rival := next((each for each in left if not army.sides_with(each)), None):
                left.remove(rival)
                found.append((army, rival))
        return found


@lru_cache(maxsize=64)
def _made_up_map(players: int, lands: tuple[str, ...], seed: int) -> Sequence[Spot]:
    return orders.first_map(players, lands, seed).places


def sample_army(design: Design, number: int) -> Army:
    team = design.teams[(number - 1) % len(design.teams)].key if design.teams else ""
    units = [
        Unit(f"unit:{number * 100 + at}", name, {}, frozenset([kind]), models, points)
        for at, (name, kind, models, points) in enumerate(TROOPS if design.units else ())
    ]
    return Army(f"roster:{number}", f"Army {number}", {}, number, team, units)


def new_world(design: Design, players: int, luck: Luck, places: Sequence[Place] = ()) -> World:
    lands = tuple(land.key for land in design.lands)
    spots = (places or _made_up_map(players, lands, luck.randrange(MAPS))) if lands else ()
    teams = {team.key: Holder(f"team:{team.key}", team.name) for team in design.teams}
    return World(design, {}, {spot.number: Place.of(spot, spot.land, {}) for spot in spots}, teams)


def work_through(world: World, run: Run, luck: Luck) -> None:
    play, bought = Play(world, run), 0
    while prompt := play.advance(luck, ALL_ROLLS):
        if prompt.kind == "ask":
            play.answer({each.key: luck.answer(each) for each in prompt.questions})
        elif (key := luck.pick(prompt)) and not (prompt.may_pass and (bought := bought + 1) > 20):
            play.choose(key, luck)
        else:
            play.pass_on()


@dataclass
class Figures:
    """Sums, so that one batch of runs adds to another."""

    sums: Counter[str] = field(default_factory=Counter)

    def play(self, design: Design, seed: object, players: int, games: int, places: Sequence[Place] = ()) -> None:
        """One whole campaign, with each player's battles spread evenly over its turns."""
        luck = Luck(str(seed))
        world, total = new_world(design, players, luck, places), sum(phase.turns for phase in design.phases)
        runs = [run for number in range(1, players + 1) for run in turns.join(world, sample_army(design, number))]
        history: list[dict[str, float]] = []
        early: list[Holder] = []
        while not world.over:
            for run in sorted([*runs, *turns.open_turn(world)], key=lambda run: run.rank):
                work_through(world, run, luck)
            rounds = 0 if design.orders else games * world.turn // total - games * (world.turn - 1) // total
            for _ in range(rounds or 1):
                self._round(world, luck, fights=bool(rounds))
                history.append(_averages(world))
                if world.over:
                    break
                if len(history) == max((total if design.orders else max(games, total)) // 3, 1):
                    early = turns.winners(world)
            runs = [] if world.over else self._end_turn(world, luck)
        for run in runs:
            work_through(world, run, luck)
        self._count(world, history, early)

    def _round(self, world: World, luck: Luck, *, fights: bool) -> None:
        for army, rival in luck.pairs(world.armies.values()) if fights else ():
            scenarios, tree = world.design.scenarios, battles.next_scenario(world)
            plan = tree or (luck.choice(scenarios) if scenarios else None)
            stakes = battles.stakes(world, army, rival) if world.design.stakes else []
            sides = [(army, 1), (rival, 2)]
            runs = battles.open_battle(world, "", sides, plan.key if plan else "", luck.choice(stakes or [0]))
            self._fight(world, runs, luck)
            if turns.goal_is_met(world, (army, rival)):
                world.over = True
                return
        for army in world.armies.values() if steps.sequences(world, "menu") else ():
            for _ in range(MOST_PURCHASES):
                menu = steps.menu(world, army)
                if luck.random() < 0.3 or not (offered := menu.prompt().open):
                    break
                menu.choose(luck.choice(offered).key, luck)
                work_through(world, menu.run, luck)
        world.over = turns.goal_is_met(world, world.armies.values())

    def _fight(self, world: World, runs: list[Run], luck: Luck) -> None:
        for run in runs:
            work_through(world, run, luck)
        battles.settle(world, runs, luck.result(max(run.facts["side"] for run in runs)))
        for run in runs:
            battles.begin_aftermath(world, run, None)
            work_through(world, run, luck)
        self.sums["battles"] += 1

    def _end_turn(self, world: World, luck: Luck) -> list[Run]:
        for army, force, _ in world.forces():
            if order := luck.order(world, army, force):
                orders.give(world, army, force, *order)
        meetings, runs = turns.close_turn(world, luck)
        world.over = turns.is_last(world) or turns.goal_is_met(world, world.armies.values())
        for meeting in () if world.over else meetings:
            self._fight(world, turns.engage(world, "", meeting), luck)
        return runs

    def _count(self, world: World, history: list[dict[str, float]], early: list[Holder]) -> None:
        units, sums = [unit for army in world.armies.values() for unit in army.all_units], self.sums
        sums.update(runs=1, finished=world.over, turns=world.turn, units=len(units), matters=len(world.matters))
        sums.update(lost=sum(unit.retired for unit in units), players=len(world.armies))
        if len(early) == 1:
            sums.update(leaders=1, leaders_won=early[0] in turns.winners(world))
        sums.update(f"row:{key}:{row}" for key, row in world.reached)
        for stage in range(1, STAGES + 1):
            for key, average in history[-(-stage * len(history) // STAGES) - 1].items():
                sums[f"counter:{key}:{stage}"] += round(average * 100)

    def report(self, design: Design) -> dict[str, Any]:
        sums, runs = self.sums, self.sums["runs"] or 1

        def growth(key: str) -> list[float]:
            return [round(sums[f"counter:{key}:{stage}"] / runs / 100, 2) for stage in range(1, STAGES + 1)]

        return {
            "runs": sums["runs"],
            "finished": sums["finished"],
            "turns": round(sums["turns"] / runs, 1),
            "battles": round(sums["battles"] / runs, 1),
            "units_lost": round(sums["lost"] / (sums["units"] or 1), 3),
            "early_leader_wins": round(sums["leaders_won"] / sums["leaders"], 3) if sums["leaders"] else None,
            "organiser_asked": round(sums["matters"] / runs, 1),
            "counters": [
                {"name": each.name, "whose": each.whose, "growth": growth(each.key)} for each in design.counters
            ],
            "never_came_up": [
                f"{chart.name}, {band.span if chart.use == 'rolled' else f'row {row + 1}'}: {band.text[:80]}"
                for chart in design.charts
                for row, band in enumerate(chart.bands)
                if not sums[f"row:{chart.key}:{row}"]
            ],
        }


def _averages(world: World) -> dict[str, float]:
    """For one unit, where it is a unit's, and otherwise for one army."""
    armies, found = list(world.armies.values()), {}
    for counter in world.design.counters:
        total = sum(quantities.value(f"counter:{counter.key}", At(world, army)) for army in armies)
        holders = sum(len(army.units) for army in armies) if counter.whose == "unit" else len(armies)
        found[counter.key] = total / (holders or 1)
    return found
