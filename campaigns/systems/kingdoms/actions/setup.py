"""Founding a kingdom, beginning the campaign, being away from it, and leaving it."""

from typing import Annotated

from campaigns.hexmap.rules import maps
from campaigns.systems.kingdoms import board, conquests, turns
from campaigns.systems.kingdoms.actions.groups import Phase, between_battles, on_contest, on_court, under_way
from campaigns.systems.kingdoms.models import Character, Kingdom, Plan
from campaigns.systems.kingdoms.rules import geography
from campaigns.systems.kingdoms.state import Court, World
from campaigns.turns import seats, waiting
from campaigns.turns.game import in_phase
from campaigns.turns.seats import organiser, ruling
from clubs.api.fields import OneOf
from clubs.errors import Refusal, require
from clubs.text import listed
from ledger.inputs import Ref, Slug, Title, Words
from ledger.models import Subject
from ledger.recorder import Act
from ledger.submit import Actor
from ledger.values import mention
from rosters import games, heraldry
from rosters.inputs import ArmsFields
from rosters.roles import any_member


def _may_found(world: World, actor: Actor) -> None:
    if world.contest.phase != Phase.SETUP:
        late = world.contest.latecomers
        welcome = actor.member_id in late or (late and world.campaign.is_run_by(actor))
        require(welcome, "The campaign has begun. An organiser can let you join late.")
        between_battles(world)


@on_contest(_may_found, who=any_member, takes=ArmsFields)
def found_kingdom(
    act: Act,
    world: World,
    *,
    name: Title,
    monarch: Title,
    race: Annotated[Slug, "A key of the campaign's races."],
    alignment: Annotated[str, OneOf(Kingdom.Alignment.values)],
    faction: Annotated[Words, "Its army book, for the statistics."] = "",
    member: Annotated[Ref, "For an organiser: a player who has no account."] | None = None,
    **arms: str,
) -> int:
    """Join. An organiser can enter a player who has no account, and then rules for them."""
    races = [each.key for each in world.pack.races]
    require(len(world.kingdoms) < maps.MOST_PLAYERS, f"A campaign takes {maps.MOST_PLAYERS} kingdoms at most.")
    require(all(each.name.casefold() != name.casefold() for each in world.kingdoms), f"There is a {name} already.")
    require(race in races, f"The races are {listed(races)}.")
    player, secret = seats.joining(act, world.campaign, member, world.kingdoms)
    arms = heraldry.suggested(len(world.kingdoms)) | arms
    kingdom = Kingdom(contest=world.contest, member=player, name=name, race=race, alignment=alignment, gems=1, **arms)
    kingdom.secret = secret
    kingdom.faction = games.keyed(world.club_id, world.campaign.game).faction(faction) or faction
    world.kingdoms.append(act.add(kingdom))
    with act.sealing(kingdom.secret_id):
        act.add(Plan(kingdom=kingdom))
    board.enrol(act, world, Character(kingdom=kingdom, name=monarch, points=0, monarch=True))
    act.say(f"{mention(player.pk)} founded {name}, under {monarch}.")
    if world.contest.turn:
        _arrive(act, world, kingdom)
    return kingdom.pk


def _settle(act: Act, world: World, kingdom: Kingdom, capital: int, home: list[int]) -> None:
    start = world.pack.start
    crowned = min(start.monarch_points, start.points - 1)
    act.set(kingdom, capital=capital, home=home, provinces=home, cities=[capital])
    board.pay(act, world, kingdom, start.gold, "The starting treasury")
    first = board.raise_host(act, world, kingdom, capital, start.points - crowned)
    for monarch in (each for each in world.characters if each.kingdom_id == kingdom.pk):
        act.set(monarch, host_id=first.pk, points=crowned)
    for _ in range(start.armies - 1):
        board.raise_host(act, world, kingdom, capital, start.points)


def _free_homeland(world: World) -> list[int]:
    taken = {*world.settlements, *(at for each in world.kingdoms for at in each.provinces)}
    armies = [each.hex for each in world.hosts] + [at for each in world.living for at in each.settlements]
    home = geography.late_homeland(world.map, taken, armies)
    require(home, "No open province is free for a new capital. An organiser can hand over a kingdom instead.")
    return home


def _arrive(act: Act, world: World, kingdom: Kingdom) -> None:
    """A latecomer starts as the others did, and gives orders this turn."""
    contest = world.contest
    require(kingdom.member_id in contest.latecomers, f"Let {kingdom.member.name} join late first.")
    home = _free_homeland(world)
    act.set(contest, latecomers=[pk for pk in contest.latecomers if pk != kingdom.member_id])
    _settle(act, world, kingdom, home[0], sorted(home))
    board.pay(act, world, kingdom, world.income(kingdom), "Income")
    board.tell(act, world, world.living, f"{kingdom.name} joins late, with its capital at {world.map.title(home[0])}.")
    board.touch(act, world)
    act.about(f"country:{contest.pk}", role=Subject.Role.CHANGED)  # what others do next is done with it in sight


@on_contest(under_way)
def admit_latecomer(act: Act, world: World, *, member: Ref, admitted: bool = True) -> None:
    """Let a member found a kingdom on free land while orders are being given, or withdraw that."""
    late = [pk for pk in world.contest.latecomers if pk != member]
    if admitted:
        seats.member(world.club_id, member, besides={pk for each in world.kingdoms for pk in each.commanders})
        require(len(world.kingdoms) < maps.MOST_PLAYERS, f"A campaign takes {maps.MOST_PLAYERS} kingdoms at most.")
        _free_homeland(world)
        waiting.tell(act, [member])
    else:
        require(member in world.contest.latecomers, "That member is not waiting to join.")
    act.set(world.contest, latecomers=sorted([*late, member]) if admitted else late)
    act.say(f"{act.who} {'let' if admitted else 'no longer lets'} {mention(member)} join {world.campaign.name} late.")
    ruling(act, world)


def _may_begin(world: World, actor: Actor) -> None:
    in_phase(world, Phase.SETUP)
    require(world.kingdoms[1:], "Two kingdoms must be founded first.")


@on_contest(_may_begin)
def begin_contest(act: Act, world: World) -> None:
    """Give each kingdom its capital and armies. A map is generated if there is none."""
    count = len(world.kingdoms)
    try:
        country = geography.country(world.map if world.sheet else geography.generated(count, world.contest.pk), count)
    except ValueError as problem:
        raise Refusal(str(problem)) from None
    world.adopt(act, country.map)
    act.set(world.contest, towns=country.towns, cities=country.cities)
    for kingdom, capital in zip(world.kingdoms, country.capitals, strict=True):
        _settle(act, world, kingdom, capital, geography.homeland(country, capital))
    act.say(f"{act.who} began {world.campaign.name}, with {listed(each.name for each in world.kingdoms)}.")
    turns.begin_turn(act, world)
    ruling(act, world)


def _present(court: Court, actor: Actor) -> None:
    in_phase(court, Phase.ORDERS, Phase.SETUP, Phase.BATTLES)


@on_court(_present, goes_stale=False)
def appoint_regent(act: Act, court: Court, *, member: Ref | None = None) -> None:
    """Let another member see your orders and play for you. Without `member`, nobody does."""
    seats.appoint(act, court.kingdom, member, court.world.living)


def _ruler_or_organiser(court: Court, actor: Actor) -> None:
    if not court.kingdom.is_played_by(actor.member_id):
        organiser(court, actor)


@on_court(_present, who=_ruler_or_organiser, goes_stale=False)
def mark_ruler_away(act: Act, court: Court, *, away: bool = True) -> None:
    """Nobody waits for the orders of an absent player with no stand-in."""
    seats.mark_away(act, court.kingdom, away)


@on_court(_present, who=organiser, goes_stale=False)
def hand_over_kingdom(act: Act, court: Court, *, member: Ref) -> None:
    """Give a kingdom, with its secret orders, to another member."""
    seats.hand_over_rule(act, court, court.kingdom, member, court.world.kingdoms)


def _may_abdicate(court: Court, actor: Actor) -> None:
    between_battles(court)
    require(court.world.living[1:], "The last kingdom cannot leave. An organiser can end the campaign.")


@on_court(_may_abdicate, who=_ruler_or_organiser)
def abdicate(act: Act, court: Court) -> None:
    """Leave the campaign. Your gems go to an ally or else to the kingdom with fewest."""
    kingdom, world = court.kingdom, court.world
    others = (each for each in world.living if each is not kingdom)
    heir = min(others, key=lambda each: (each.side != kingdom.side, each.gems, len(each.provinces)))
    conquests.put_out(act, world, kingdom, heir, "its ruler has left")
    if not kingdom.is_played_by(act.actor.member_id):
        ruling(act, court)
