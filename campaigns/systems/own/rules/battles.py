"""A battle's terms, and what its result does before either army's own sequence."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from campaigns.systems.own.rules import changes, quantities, steps
from campaigns.systems.own.rules.design import LARGEST, Scenario
from campaigns.systems.own.rules.effects import Task
from campaigns.systems.own.rules.quantities import At
from campaigns.systems.own.rules.world import Army, Run, World

END = "end"


@dataclass(frozen=True)
class Result:
    winner: int | None  # a side
    major: bool = False
    scores: Sequence[int] = ()


def is_a_tree(world: World) -> bool:
    return any(each.if_attacker or each.if_defender for each in world.design.scenarios)


def next_scenario(world: World) -> Scenario | None:
    """Where results choose it, until they reach an ending."""
    if world.scenario == END or not is_a_tree(world):
        return None
    return world.design.named.get(world.scenario) or world.design.scenarios[0]


def _attacking_side(world: World, scenario: str, sides: Iterable[tuple[Army, int]]) -> int:
    """The first, unless the scenario names a team."""
    team = getattr(world.design.named.get(scenario), "attacker", "")
    return next((side for army, side in sides if team and army.team == team), 1)


def open_battle(
    world: World, name: str, sides: Sequence[tuple[Army, int]], scenario: str = "", place: int = 0
) -> list[Run]:
    """A run for each army."""
    attacking = _attacking_side(world, scenario, sides)
    runs = []
    for army, side in sides:
        opponent = next((other.number for other, theirs in sides if theirs != side), 0)
        facts: dict[str, Any] = {"side": side, "attacker": int(side == attacking), "opponent": opponent, "place": place}
        before, after = (steps.agenda(steps.sequences(world, occasion)) for occasion in ("before", "after"))
        facts |= {"scenario": scenario, "phase": world.now.key}
        runs.append(Run(army, name, [*before, list(Task("battle", "")), *after], facts))
    return runs


def name_scenario(world: World, runs: Sequence[Run], scenario: str) -> int:
    """It may be named or changed after the battle is opened. Gives the side that then attacks."""
    attacking = _attacking_side(world, scenario, [(run.army, run.facts["side"]) for run in runs])
    for run in runs:
        run.facts |= {"scenario": scenario, "attacker": int(run.facts["side"] == attacking)}
    return attacking


def extra_points(world: World, run: Run) -> int:
    at = At(world, run.army, run, None, world.places.get(run.facts["place"]))
    plan = world.design.named.get(run.facts["scenario"])
    for_role = (plan.attacker_points if run.facts["attacker"] else plan.defender_points) if plan else 0
    return for_role + sum(quantities.amount(term, at) for term in world.design.extra_points)


def allowance(world: World, run: Run, share: int) -> int:
    return min(max(share + extra_points(world, run), 1), LARGEST)


def settle(world: World, runs: Sequence[Run], result: Result) -> None:
    """Once for a battle, when the first of its armies begins the aftermath. So no army waits for another."""
    winners = [run for run in runs if run.facts["side"] == result.winner]
    attacking = name_scenario(world, runs, scenario := runs[0].facts["scenario"])
    for run in runs:
        army, facts, side = run.army, run.facts, run.facts["side"]
        outcome = "drew" if result.winner is None else "won" if side == result.winner else "lost"
        facts |= {outcome: 1, "major": int(result.major), "score": result.scores[side - 1] if result.scores else 0}
        facts["first_meeting"] = int(army.values.get(f"~met:{facts['opponent']}") != world.turn)
        army.put(f"~met:{facts['opponent']}", world.turn)
        for key in ("~battles", {"won": "~wins", "drew": "~draws", "lost": "~losses"}[outcome]):
            army.put(key, army.values.get(key, 0) + 1)
        for beaten in runs if outcome == "won" else ():
            if beaten not in winners:
                army.put(f"~beat:{beaten.army.number}", world.turn)
        for force in _forces_in(run):
            _after_the_fight(world, run, force, stays=outcome == "won" or (outcome == "drew" and not facts["attacker"]))
    if winners and (place := world.places.get(winners[0].facts["place"])):
        owner, victor = world.owner(place), winners[0]
        # A stake that someone else has taken since is no longer these armies' to lose.
        at_stake = "force" in victor.facts or owner is None or any(run.army.sides_with(owner) for run in runs)
        if at_stake and not victor.army.sides_with(owner):
            changes.set_owner(world, place, victor.army)
    if (plan := next_scenario(world)) and plan.key == scenario:
        follows = {None: plan.if_drawn, attacking: plan.if_attacker}.get(result.winner, plan.if_defender)
        world.scenario = follows or plan.key
        if follows != END:
            world.say(f"The next battle is {world.design.named[world.scenario].name}.")


def _forces_in(run: Run) -> list[int]:
    """Not one that the organiser has moved away since."""
    army, there = run.army, run.army.forces.items() if "force" in run.facts else ()
    return [force for force, at in there if at == run.facts["place"] and army.is_engaged(force)]


def _after_the_fight(world: World, run: Run, force: int, *, stays: bool) -> None:
    army = run.army
    army.put(f"~engaged:{force}", 0)
    if stays or (here := world.places.get(army.forces.get(force, 0))) is None:
        return
    taken = {at for _, _, at in world.forces()}
    ways = [world.places[at] for at in sorted(here.neighbours, key=lambda at: at != army.values.get(f"~from:{force}"))]
    back = next((each for each in ways if each.number not in taken and army.sides_with(world.owner(each))), None)
    army.put(f"~force:{force}", back.number if back else 0)
    fate = f"fell back to {back.name}" if back else "had nowhere to fall back to, and scattered"
    world.say(f"{world.design.force} {force} of {army.name} {fate}.", world.on_the_map, army)


def begin_aftermath(world: World, run: Run, fought: Collection[str] | None) -> None:
    """Whatever was left of the steps before the battle is passed over."""
    del run.agenda[: [task[0] for task in run.agenda].index("battle") + 1]
    run.facts["fought"] = [unit.id for unit in run.army.units if fought is None or unit.id in fought]
    brief = [tag.key for tag in world.design.tags if tag.expires == "battle"]
    holders = [run.army, world.team_of(run.army), *(unit for unit in run.army.units if unit.id in run.facts["fought"])]
    if held := {each.id: keys for each in holders if (keys := [key for key in brief if key in each.values])}:
        # They go before the sequence, so that one which it gives again lasts for the next battle.
        run.agenda.insert(0, list(Task("expire", held)))


def stakes(world: World, army: Army, rival: Army) -> list[int]:
    """The places that an army can fight a rival for: those next to its own, or any that it sees if none is."""
    near, seen = world.bordering(army), world.visible(army)
    theirs = [place.number for place in world.held(rival) if place.number in seen]
    return [at for at in theirs if at in near] or theirs
