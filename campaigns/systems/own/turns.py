"""What follows by itself: a battle's opening, the turn of a turn, and the end."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta

from django.utils import timezone

from campaigns.battles.table import Table, load_table
from campaigns.models import Army, Battle
from campaigns.places import plans
from campaigns.rulebook import house_rules
from campaigns.systems.own import storage
from campaigns.systems.own.models import Passage, Snapshot
from campaigns.systems.own.rules import battles, orders, sight, turns
from campaigns.systems.own.rules.steps import Play
from campaigns.systems.own.rules.world import Run
from campaigns.systems.own.state import Enterprise, way_at, ways_at
from campaigns.turns import game as engine
from clubs.text import listed
from ledger.recorder import Act


def start(act: Act, game: Enterprise, runs: Iterable[Run]) -> None:
    """Each goes as far as it can with no roll or choice. One that must wait its turn does not begin."""
    for run in runs:
        if not run.rank:
            Play(game.world, run).advance(storage.Cup(act, game))
        if run.agenda or game.pack.has_secrets:
            storage.save_run(act, game, run)


def seat(act: Act, game: Enterprise, runs: Sequence[Run], armies: Sequence[Army]) -> None:
    for run, army in zip(runs, armies, strict=True):
        Play(game.world, run).advance(storage.Cup(act, game))
        act.set(army, allowance=battles.allowance(game.world, run, army.allowance))
        storage.save_run(act, game, run, army=army)


@contextmanager
def points_following(act: Act, seats: Sequence[tuple[Play, Army]]) -> Iterator[None]:
    """Whatever is done meanwhile, such as hiring mercenaries, changes what these armies bring to their battles."""
    shares = [army.allowance - battles.extra_points(play.world, play.run) for play, army in seats]
    yield
    for (play, army), share in zip(seats, shares, strict=True):
        act.set(army, allowance=battles.allowance(play.world, play.run, share))


def settle(act: Act, game: Enterprise, table: Table, own: Play | None = None) -> None:
    """The result takes effect for every army at once. `own` is already in hand, and its caller saves it."""
    if table.begun or not (passages := [way.passage for way in ways_at(game, table)]):
        return
    plays = [game.play(each) for each in passages]
    plays = [own if own and own.run.army is play.run.army else play for play in plays]
    battle = table.battle
    for play in plays:
        play.run.facts["scenario"] = battle.scenario
    result = battles.Result(battle.winner, battle.margin == "major", battle.scores)
    battles.settle(game.world, [play.run for play in plays], result)
    for passage, play in zip(passages, plays, strict=True):
        if play is not own:
            storage.save_run(act, game, play.run, passage)


def _by_default(act: Act, game: Enterprise, passages: Iterable[Passage], dice: storage.Cup) -> None:
    for passage in sorted(passages, key=lambda each: (each.turn, each.rank)):
        if passage.army:
            if not (table := load_table(passage.army.battle_id)).battle.margin:
                act.set(passage, done=True)
                act.set(passage.army, done=True)
                continue
            settle(act, game, table)
            act.set(way_at(game, passage, table).passage.army, begun=True)  # type: ignore[arg-type]
        play = game.play(passage)
        if play.is_before_the_result:
            battles.begin_aftermath(play.world, play.run, None)
        play.by_default(dice)
        storage.save_run(act, game, play.run, passage)


def _dice(act: Act, game: Enterprise) -> storage.Cup:
    """Open and secret rolls cannot share an action."""
    versions = {game.campaign.pack_id, *(each.pack_id for each in game.passages)}
    hidden = any(house_rules.rules_of(game.campaign, each).pack.hides_values for each in versions)
    return storage.Cup(act, game, unseen=hidden)


def open_turn(act: Act, game: Enterprise) -> None:
    world = game.world
    start(act, game, turns.open_turn(world))
    sight.remember(world)
    act.set(game.venture, ends_at=act.now + timedelta(days=world.now.days) if world.now.days else None, reminded=False)
    _keep_the_map(act, game, world.turn)
    game.announce(act, f"Turn {world.turn} has begun: {world.now.name}, at {world.points:,} points.")


def draw_a_map(act: Act, game: Enterprise) -> None:
    """Of hexes, for a design that has land and no map."""
    if game.pack.lands and not game.plan:
        plan = orders.first_map(len(game.contenders), list(game.pack.legend), game.venture.pk)
        game.plan = plans.adopt(act, game.campaign, plan)


def take_to_the_map(act: Act, game: Enterprise) -> None:
    """When a design gains land in mid-campaign."""
    draw_a_map(act, game)
    for army in game.world.armies.values():
        orders.settle_in(game.world, army)
        orders.raise_forces(game.world, army)
    sight.remember(game.world)
    _keep_the_map(act, game, game.world.turn)


def _keep_the_map(act: Act, game: Enterprise, turn: int) -> None:
    if game.world.places:
        armies = game.world.armies.values()
        forces = {army.id: {f"~force:{force}": at for force, at in army.forces.items()} for army in armies}
        places = {place.id: dict(place.values) for place in game.world.places.values() if place.values}
        snapshot = act.add(Snapshot(venture=game.venture, turn=turn))
        with act.sealing(game.venture.secret_id if game.pack.has_secrets else None):
            act.set(snapshot, values=forces | places)


def end_turn(act: Act, game: Enterprise) -> None:
    """A battle that is still to be fought stays open. Anything else that is owed takes its default."""
    world, dice = game.world, _dice(act, game)
    world.say(f"Turn {world.turn} is over.")
    _by_default(act, game, [each for each in game.passages if not each.army], dice)
    meetings, runs = turns.close_turn(world, dice)
    start(act, game, runs)
    if turns.is_last(world) or turns.goal_is_met(world, world.armies.values()):
        return finish(act, game, dice)
    if game.pack.sealed and game.pack.orders:
        act.shows(*game.player_ids)
    for meeting in meetings:
        _join_battle(act, game, meeting)
    return open_turn(act, game)


def _join_battle(act: Act, game: Enterprise, meeting: orders.Meeting) -> None:
    world = game.world
    battle = act.add(Battle(campaign=game.campaign, points_limit=world.points, played_on=timezone.localdate(act.now)))
    armies = []
    for pictured, _, side in meeting.forces:
        roster = game.contender(roster_id=pictured.number).roster
        allies = sum(side == each[2] for each in meeting.forces)
        army = Army(battle=battle, side=side, roster=roster, member=roster.owner, faction=roster.faction)
        army.campaign_army, army.allowance = True, max(world.points // allies, 1)
        armies.append(act.add(army))
        act.about(f"member:{roster.owner_id}")
    seat(act, game, turns.engage(world, f"battle-{battle.pk}", meeting), armies)
    where = "" if game.pack.sight else f" at {meeting.place.name}"
    world.say(f"{listed(army.name for army, _, _ in meeting.forces)} meet in battle{where}.")


def finish(act: Act, game: Enterprise, dice: storage.Cup | None = None) -> None:
    """Results that are in still count, so every aftermath that has one takes its defaults."""
    _by_default(act, game, game.passages, dice or _dice(act, game))
    game.passages = []
    _keep_the_map(act, game, game.world.turn + 1)
    act.set(game.venture, ends_at=None)
    winners = listed(each.name for each in turns.winners(game.world))
    news = f"{game.campaign.name} is over, and was won by {winners or 'nobody'}."
    game.world.say(news)
    engine.finish(act, game, news)
    storage.open_secrets(act, game)
