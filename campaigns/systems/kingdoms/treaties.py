"""Whether a deal can still be done."""

from campaigns.systems.kingdoms.models import Deal, Kingdom
from campaigns.systems.kingdoms.state import World
from clubs.text import figure
from ledger.recorder import Act

Goods = tuple[Kingdom, Kingdom, int, list[int], list[int]]  # from, to, gold, captives, items


def goods(world: World, deal: Deal) -> list[Goods]:
    maker, taker = world.kingdom(deal.maker_id), world.kingdom(deal.taker_id)
    return [
        (maker, taker, deal.give_gold, deal.give_captives, deal.give_items),
        (taker, maker, deal.ask_gold, deal.ask_captives, deal.ask_items),
    ]


def _why_not_ally(world: World, one: Kingdom, other: Kingdom) -> str | None:
    if one.side == other.side:
        return "They are allies already."
    if one.alliance and other.alliance:
        return "Both are in alliances, so one must first leave theirs."
    most = world.pack.armies.most_allies
    return f"An alliance has {most} kingdoms at most." if len(world.allies(one) + world.allies(other)) > most else None


def obstacle(world: World, deal: Deal) -> str | None:
    """The gold that is asked for is left out, since its payer may yet raise it."""
    (maker, taker, *_), _ = both = goods(world, deal)
    if maker.gold < deal.give_gold:
        return f"{maker.name} has only {figure(maker.gold)} gp."
    for giver, _, _, captives, items in both:
        if giver.out:
            return f"{giver.name} is out of the campaign."
        if not all((found := world.character(pk)) and found.captor_id == giver.pk for pk in captives):
            return f"{giver.name} does not hold that captive."
        if not all((item := world.relic(pk)) and item.kingdom_id == giver.pk for pk in items):
            return f"{giver.name} does not have that item."
    return _why_not_ally(world, maker, taker) if deal.alliance else None


def close(act: Act, world: World, deal: Deal, state: str) -> None:
    act.set(deal, state=state)
    world.deals.remove(deal)


def lapse(act: Act, world: World) -> None:
    for deal in list(world.deals):
        if why := obstacle(world, deal):
            close(act, world, deal, Deal.State.LAPSED)
            act.say(f"An offer to {world.kingdom(deal.taker_id).name} has lapsed. {why}")
