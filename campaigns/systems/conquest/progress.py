"""Moves an aftermath past each step that has nothing left to decide."""

from campaigns.systems.conquest.models import Step
from campaigns.systems.conquest.rules import limits, territories
from campaigns.systems.conquest.rules.pack import get
from campaigns.systems.conquest.rules.realm import sources
from campaigns.systems.conquest.side import Side
from ledger.recorder import Act


def why_not_upgrade_stronghold(side: Side) -> str | None:
    holding = side.holding
    if holding.domain.stronghold + 1 >= len(side.pack.strongholds):
        return "The stronghold is as great as it can be."
    wanted = side.pack.strongholds[holding.domain.stronghold + 1]
    return holding.why_not_pay(wanted.cost, f"The {wanted.name} stronghold")


def why_not_build_barracks(side: Side) -> str | None:
    reason = territories.why_not_build_barracks(side.holding.realm, side.aftermath.barracks_built, side.pack)
    return reason or side.holding.why_not_pay(side.pack.barracks.cost, "A barracks")


def upgrades(side: Side) -> dict[int, str | None]:
    """Each territory, with the reason why it cannot be upgraded now."""
    reasons: dict[int, str | None] = {}
    for land in side.holding.realm.lands:
        kind = get(side.pack.territories, land.kind)
        maxed = f"{kind.name} has no further upgrade." if land.upgraded or not kind.upgrade else None
        reasons[land.id] = maxed or side.holding.why_not_pay(kind.upgrade_cost, kind.upgrade)
    return reasons


def searches(side: Side) -> dict[int, str | None]:
    ruins = sources(side.holding.realm, side.pack, "ruins")
    done = "Those ruins have been searched in this aftermath."
    return {land.id: done if land.id in side.aftermath.searched else None for land, _, _ in ruins}


def unsettled(side: Side) -> str | None:
    """What must be put right before the aftermath goes on."""
    if side.holding.domain.relics:
        return "Name the item that you found in the ruins first."
    return " ".join(breach.message for breach in limits.breaches(side.holding.realm, side.pack)) or None


def _nothing_to_decide(side: Side) -> bool:
    aftermath = side.aftermath
    match side.step:
        case Step.INJURIES:
            return not side.rolls_due()
        case Step.QUEST:
            return aftermath.quest_settled and side.holding.quest is not None
        case Step.STRONGHOLD:
            return bool(why_not_upgrade_stronghold(side) and why_not_build_barracks(side))
        case Step.TERRITORIES:
            choices = [*upgrades(side).values(), *searches(side).values()]
            exploring = aftermath.find or aftermath.explored < aftermath.explorations
            return not (exploring or None in choices or unsettled(side))
    return False


def advance(act: Act, side: Side) -> None:
    while _nothing_to_decide(side):
        act.set(side.aftermath, step=side.step + 1)
