"""Moves the campaign on after each action, until it must wait for somebody."""

from campaigns.hexmap.game import as_stored
from campaigns.systems.kingdoms import board, conquests, outcomes
from campaigns.systems.kingdoms.models import Character, Contest, Encounter, Kingdom, Survey
from campaigns.systems.kingdoms.rules import marches
from campaigns.systems.kingdoms.state import Fight, World
from campaigns.turns import game, waiting
from clubs.text import figure, listed
from ledger.models import Entry, Subject
from ledger.recorder import Act

Phase, Kind, State = Contest.Phase, Encounter.Kind, Encounter.State
GUARDS: dict[str, str] = {Kind.RUINS: "the ruins", Kind.FINAL: "the island's guardians"}


def advance(act: Act, world: World) -> None:
    sealed = [each.sealed for each in world.living if each.sealed or not each.absent]
    if world.contest.phase == Phase.ORDERS and sealed and all(sealed):
        reveal(act, world)
    while world.contest.phase == Phase.BATTLES and _battles(act, world):
        pass


def begin_turn(act: Act, world: World) -> None:
    contest = world.contest
    deadline = waiting.in_hours(act, world.pack.clocks.orders_hours)
    act.set(contest, turn=contest.turn + 1, phase=Phase.ORDERS, deadline=deadline)
    world.encounters = world.unfinished
    for encounter in world.encounters:
        act.set(encounter, turn=contest.turn)
    for kingdom in world.living:
        board.pay(act, world, kingdom, world.income(kingdom), "Income")
        act.set(kingdom, sealed=False)
    world.announce_turn(act, "Income is in, and orders are wanted.")


def crown(act: Act, world: World, kingdom: Kingdom, heir: Character | None, name: str = "") -> None:
    """With no `heir`, a new character comes of age, and costs nothing."""
    new = Character(kingdom=kingdom, name=name or "The heir", points=world.pack.start.monarch_points)
    heir = heir or board.enrol(act, world, new)
    act.set(heir, monarch=True)
    act.set(kingdom, needs_heir=False)
    if heir.host_id is None:
        board.escort(act, world, heir)
    board.tell(act, world, [kingdom], f"{heir.name} now rules {kingdom.name}.")


def commit_orders(act: Act, world: World, kingdom: Kingdom) -> None:
    """Put its orders in the log, under its seal. From outside, an order to hold looks the same as any other."""
    orders, plan = world.orders(kingdom), kingdom.plan
    with act.sealing(kingdom.secret_id):
        act.set(plan, turn=world.contest.turn, moves=as_stored(orders), edits=plan.edits + 1)


def reveal(act: Act, world: World) -> None:
    act.kind = Entry.Kind.FINAL
    act.about(*(tag for each in world.kingdoms for tag in (each.tag, each.plan.tag)), role=Subject.Role.RELIED_ON)
    act.set(world.contest, phase=Phase.BATTLES, deadline=None)
    act.say(f"The orders of turn {world.contest.turn} are revealed.")
    for kingdom in world.living:
        if not kingdom.sealed:
            commit_orders(act, world, kingdom)
        act.set(kingdom, undecided=[], staked=kingdom.gems)
        if kingdom.needs_heir:
            crown(act, world, kingdom, None)
    orders = {army: to for kingdom in world.living for army, to in world.orders(kingdom).items()}
    moved = marches.destinations(map(world.column, world.hosts), orders)
    for host in world.hosts:
        text = ""
        if world.is_held(host):
            continue
        if host.pk in moved:
            act.set(host, came_from=host.hex, hex=moved[host.pk])
            text = f"marches to {world.map.title(host.hex)}"
        elif not world.on_the_island(host):
            act.set(host, came_from=None)
            text = f"is caught at {world.map.title(host.hex)} before it can leave" if host.pk in orders else ""
        elif not world.holds_every_gem(host.kingdom):
            act.set(host, came_from=None, hex=host.came_from)
            text = "turns back from the island, for want of a gem"
        if text:
            board.tell(act, world, [host.kingdom], f"{host.title}, {text}.")
    board.touch(act, world)


def _engage(act: Act, world: World, at: int, kind: str, sides: list[list[marches.Column]]) -> None:
    columns = [(side, column) for side, among in enumerate(sides, 1) for column in among]
    hosts = [column.army for _, column in columns]
    fit = [each.pk for each in world.characters if each.host_id in hosts and not each.wounded and kind != Kind.RUINS]
    encounter = Encounter(contest=world.contest, turn=world.contest.turn, hex=at, kind=kind, hosts=hosts)
    encounter.kingdoms, encounter.sides = [each.kingdom for _, each in columns], [side for side, _ in columns]
    encounter.sizes, encounter.characters = [each.size for _, each in columns], fit
    encounter.deadline = waiting.in_hours(act, world.pack.clocks.battle_hours)
    world.encounters.append(act.add(encounter))
    fight = Fight(world, encounter)
    foe = outcomes.side_name(fight, 1) if kind == Kind.FIELD else GUARDS[kind]
    points = figure(sum(encounter.points_of(2).values()))
    outcomes.say(act, fight, f"At {fight.place}, {points} points of {outcomes.side_name(fight, 2)} attack {foe}.")
    act.about(*(f"member:{each.member_id}" for each in fight.both_sides))
    board.touch(act, world)


def _meet(act: Act, world: World) -> bool:
    """Claims every province where one side stands alone and then, with none left to claim, starts the battles."""
    claims, battles = {}, []
    for at in sorted({each.hex for each in world.hosts} - {each.hex for each in world.unfinished}):
        owner = world.owner(at)
        sides = marches.sides_in_order(map(world.column, world.hosts_at(at)), owner.side if owner else None)
        kingdom = world.kingdom(marches.claimant(sides[0]))
        if sides[1:]:
            battles.append((at, Kind.FIELD, sides[:2]))
        elif world.map.hexes[at].feature == "island":
            battles.append((at, Kind.FINAL, [[], sides[0]]))
        elif world.bars(at, kingdom) and not _won_here(world, at, kingdom):
            battles.append((at, Kind.RUINS, [[], sides[0]]))
        elif not owner or owner.side != kingdom.side:
            claims[at] = kingdom
    if claims:
        conquests.claim(act, world, claims)
    # An army that has fallen back on an enemy fights again only once the fates from its last battle are known.
    busy = {host.hex for each in world.unfinished for host in map(world.host, each.hosts) if host}
    battles = [each for each in battles if each[0] not in busy]
    for battle in () if claims else battles:
        _engage(act, world, *battle)
    return bool(claims or battles)


def _won_here(world: World, at: int, kingdom: Kingdom) -> bool:
    """Ruins that an enemy has held and lost in battle are taken with no skirmish."""
    owner = world.owner(at)
    holders = {each.pk for each in world.allies(owner)} if owner else set()
    won = (each for each in world.encounters if each.hex == at and each.winner == (each.side_of(kingdom.pk) or 0))
    return any(holders & set(each.kingdoms) for each in won)


def _battles(act: Act, world: World) -> bool:
    for encounter in world.unfinished:
        fight = Fight(world, encounter)
        if encounter.held_over and encounter.settled:
            outcomes.apply(act, fight, fought=True)
            return True
        if encounter.state == State.AFTERMATH and encounter.kind == Kind.FINAL and encounter.winner == 2:
            finish(act, world, world.allies(fight.kingdoms(2)[0]), "the island is taken")
            return False
        if encounter.state == State.AFTERMATH and outcomes.tidy(act, fight):
            return True
    if _meet(act, world):
        return True
    if not world.unfinished and world.contest.turn >= world.pack.ending.last_turn:
        finish_on_gems(act, world, "the last turn is over")
    elif world.contest.turn < world.pack.ending.last_turn and all(each.held_over for each in world.unfinished):
        act.add(Survey(contest=world.contest, turn=world.contest.turn, data=world.survey()))
        begin_turn(act, world)
    return False


def finish_on_gems(act: Act, world: World, why: str) -> None:
    """Allies pool their gems and provinces. Sides that are level on both share the win."""

    def standing(kingdom: Kingdom) -> tuple[int, int]:
        allies = world.allies(kingdom)
        return sum(each.gems for each in allies), sum(len(each.provinces) for each in allies)

    best = max(map(standing, world.living))
    finish(act, world, [each for each in world.living if standing(each) == best], f"{why}, so gems and land decide")


def finish(act: Act, world: World, winners: list[Kingdom], how: str) -> None:
    contest = world.contest
    act.add(Survey(contest=contest, turn=contest.turn, data=world.survey()))
    act.set(contest, phase=Phase.OVER, winners=[each.pk for each in winners], deadline=None)
    for encounter in world.unfinished:
        act.set(encounter, state=State.DONE)
    news = f"{world.campaign.name} is won by {listed(each.name for each in winners)}: {how}."
    board.tell(act, world, world.kingdoms, news)
    game.finish(act, world, news)
