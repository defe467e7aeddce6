"""What an organiser does: the design, the turns, events, and setting any value by hand."""

from datetime import datetime
from typing import Annotated

from rest_framework import serializers

from campaigns.battles.table import load_table
from campaigns.rulebook import house_rules
from campaigns.systems.own import drafts, storage, turns
from campaigns.systems.own.actions.armies import AnySlug, seat_in_team
from campaigns.systems.own.actions.groups import on_venture, under_way, unfinished
from campaigns.systems.own.rules import changes, orders
from campaigns.systems.own.rules import turns as rules
from campaigns.systems.own.rules.design import LARGEST, Counter, Tag
from campaigns.systems.own.rules.quantities import At
from campaigns.systems.own.rules.world import Army, Holder
from campaigns.systems.own.state import Banner, Enterprise
from campaigns.turns import seats, waiting
from clubs.api.fields import Count, Note
from clubs.errors import Refusal, refuse_if, require
from clubs.models import Member
from clubs.text import listed
from ledger.actions import Choice, the_system
from ledger.inputs import Reason, Ref, Slug, Title
from ledger.recorder import Act
from ledger.submit import Actor


@on_venture(unfinished, goes_stale=False)
def adopt_design(
    act: Act,
    game: Enterprise,
    *,
    text: Annotated[str, serializers.CharField(trim_whitespace=False), "A design's file. The draft, if left out."] = "",
) -> None:
    """Put a design into play. It changes the future only: a sequence that is under way keeps its own."""
    campaign = game.campaign
    design = drafts.read(text) if text else drafts.draft_of(campaign).design
    refuse_if(drafts.objection(campaign, design, game.venture))
    if design != game.pack:
        had_land, version = game.pack.lands, house_rules.adopt(act, campaign, design)
        storage.prepare(act, game)
        act.say(f"{act.who} changed the design of {campaign.name}. This is version {version}.")
        if game.venture.turn and design.lands and not had_land:
            turns.take_to_the_map(act, game)
        seats.ruling(act, game)
    drafts.start_again(campaign, design)


def _may_begin(game: Enterprise, actor: Actor) -> None:
    unfinished(game)
    require(not game.venture.turn, "The campaign has begun.")
    require(game.contenders[1:], "It can begin once two armies have joined.")


@on_venture(_may_begin)
def begin_venture(act: Act, game: Enterprise) -> None:
    """Begin the first turn. A design with land gets a map of hexes, if it has none. Armies can still join."""
    turns.draw_a_map(act, game)
    storage.prepare(act, game)
    turns.open_turn(act, game)
    seats.ruling(act, game)


@on_venture(under_way)
def close_turn(act: Act, game: Enterprise) -> None:
    """End this turn now. Orders resolve, and whatever is owed takes its default. Battles stay open."""
    turns.end_turn(act, game)
    seats.ruling(act, game)


@on_venture(under_way, who=the_system)
def close_turn_on_time(act: Act, game: Enterprise) -> None:
    turns.end_turn(act, game)


@on_venture(under_way, who=the_system)
def finish_at_its_goal(act: Act, game: Enterprise) -> None:
    turns.finish(act, game)


@on_venture(under_way, who=the_system)
def remind_of_turn(act: Act, game: Enterprise) -> None:
    act.set(game.venture, reminded=True)
    act.say(f"Turn {game.venture.turn} of {game.campaign.name} ends{waiting.by(game.venture.ends_at, ' ')}.")
    owing = {each.contender_id for each in game.passages} | {each.pk for each in game.writing}
    waiting.tell(act, [each.player_id for each in game.contenders if each.pk in owing])


@on_venture(under_way)
def finish_venture(act: Act, game: Enterprise) -> None:
    """End the campaign now. Every secret is opened."""
    turns.finish(act, game)
    seats.ruling(act, game)


@on_venture(under_way)
def move_turn_end(
    act: Act,
    game: Enterprise,
    *,
    ends_at: Annotated[datetime | None, serializers.DateTimeField(allow_null=True)] = None,
) -> None:
    """Change when this turn ends. With no time, it lasts until you end it."""
    require(ends_at is None or ends_at > act.now, "Choose a time that is still to come, or end the turn now.")
    act.set(game.venture, ends_at=ends_at, reminded=False)
    act.say(f"Turn {game.venture.turn} now ends{waiting.by(ends_at, ' ') or ' when the organiser says'}.")
    waiting.tell(act, game.player_ids)
    seats.ruling(act, game)


@on_venture(unfinished, goes_stale=False)
def send_event(
    act: Act,
    game: Enterprise,
    *,
    text: Annotated[str, Note()],
    team: Annotated[AnySlug, "Only this team hears of it."] = "",
    sequence: Annotated[AnySlug, "One of the design's events, which each of them then goes through."] = "",
) -> None:
    """Post an announcement or an event to the campaign, or to one team."""
    world, hearing = game.world, [each for each in game.contenders if team in ("", each.team)]
    require(not team or (hearing and team in world.teams), "That team has no armies.")
    occasion = getattr(game.pack.named.get(sequence), "occasion", "")
    require(not sequence or occasion == "event", "The design has no such event.")
    storage.prepare(act, game)
    act.set(game.venture, events=game.venture.events + 1)
    if alliance := game.alliance_of(hearing[0]) if team else None:
        act.tell_everyone(f"{act.who} sent word to {world.teams[team].name}.")
        with act.sealing(alliance.secret_id):
            act.set(alliance, notice=text)
            act.say(f"To {world.teams[team].name}: {text}")
    else:
        act.set(game.venture, notice=text)
        act.say(text)
        game.announce(act, text)
    if sequence:
        turns.start(act, game, rules.event(world, sequence, game.venture.events, map(game.army, hearing)))
    waiting.tell(act, [each.player_id for each in hearing])
    seats.ruling(act, game)
    storage.save(act, game, hearing)
    act.secret = alliance.secret_id if alliance else None


def sees_all(game: Enterprise, actor: Actor) -> None:
    unfinished(game)
    require(game.viewer(actor.member).sees_all, "This design has secrets, and you play. Choose to see them first.")


def _holder(game: Enterprise, name: str) -> tuple[Holder, Army | None]:
    found = next(((holder, army) for holder, army in game.world.holders() if holder.id == name), None)
    if found is None or not game.contenders:
        raise Refusal("Choose an army, a unit, a team or a place of this campaign.")
    require(found[1] or not name.startswith("team:"), "That team has no armies.")
    return found


def _ruled(act: Act, game: Enterprise, reason: str) -> None:
    """In a design with secrets, the reason could give one away."""
    secret = game.venture.secret_id if game.pack.has_secrets else None
    act.tell_everyone(f"{act.who} made an adjustment.")
    storage.save(act, game, game.contenders)
    act.secret = secret
    seats.as_ruling(act, reason, own_game=game.is_player(act.actor))


@on_venture(sees_all)
def set_value(
    act: Act,
    game: Enterprise,
    *,
    holder: Annotated[Title, "Such as roster:7, unit:9, team:red or place:12."],
    what: Annotated[Slug, "A counter's key, or a tag's."],
    value: Annotated[int, Count(-LARGEST, LARGEST), "For a tag, how many."],
    reason: Reason,
) -> None:
    """Set any counter or tag by hand. A threshold that this reaches is passed when the next turn begins."""
    (found, owner), block = _holder(game, holder), game.pack.named.get(what)
    world, army = game.world, owner or game.army(game.contenders[0])
    if not isinstance(block, Counter | Tag) or (isinstance(block, Counter) and block.total):
        raise Refusal("Choose a tag, or a counter that is not a total.")
    kind = {"roster": "army"}.get(name := holder.partition(":")[0], name)
    its_own_team = (block.whose, kind, army.team) == ("team", "army", "")
    require(block.whose == kind or its_own_team, f"{block.name} is for each {block.whose}.")
    if isinstance(block, Counter):
        changes.set_counter(At(world, army), found, block, value)
    else:
        require(0 <= value <= (LARGEST if block.copies == "stacks" else 1), f"{block.name} is had or not: give 1 or 0.")
        free = what in found.values or changes.may_gain(world, found, block)
        require(free or not value, f"Another has {block.name}.")
        changes.set_tag(At(world, army), found, block, value)
    if owner is None:  # the place is nobody's, so its secrets are told to no army
        notes = world.notes or []
        world.notes = [note if note.sight == "everyone" else note._replace(sight="organiser") for note in notes]
    _ruled(act, game, reason)


@on_venture(sees_all)
def set_place(
    act: Act,
    game: Enterprise,
    *,
    place: Ref,
    roster: Annotated[Ref, "Nobody's, if left out."] | None = None,
    force: Annotated[int, Count(0, orders.MOST_FORCES), "Put that force of the army here, and leave the owner."] = 0,
    reason: Reason,
) -> None:
    """Give a place to an army, or put one of its forces there."""
    world = game.world
    require(place in world.places and (roster or not force), "Choose a place on the map, and whose force it is.")
    army = game.army(game.contender(roster_id=roster)) if roster else None
    if army and force:
        army.put(f"~force:{force}", place)
        army.put(f"~engaged:{force}", 0)
        world.say(f"{game.pack.force} {force} of {army.name} is at {world.places[place].name}.", world.on_the_map, army)
    else:
        changes.set_owner(world, world.places[place], army)
    _ruled(act, game, reason)


@on_venture(lambda game, actor: Choice("matter", {each.pk: None for each in game.matters}, "Nothing waits for you."))
def settle_matter(act: Act, game: Enterprise, *, matter: Ref, reason: Reason) -> None:
    """Answer what the design left to you. Set any values by hand first."""
    row = next(each for each in game.matters if each.pk == matter)
    act.set(row, settled=True)
    game.matters.remove(row)
    contender = game.contender(pk=row.contender_id)
    act.tell_everyone(f"{act.who} settled a matter for {contender.name}.")
    waiting.tell(act, contender.commanders)
    act.secret = contender.secret_id if game.pack.has_secrets else None
    act.say(f"{row.text.rstrip('.')}.")
    seats.as_ruling(act, reason, own_game=game.is_player(act.actor))


@on_venture(lambda game, actor: require(not game.viewer(actor.member).sees_all, "You see everything already."))
def see_all_secrets(act: Act, game: Enterprise) -> None:
    """For an organiser who plays: see every secret from now on. Everyone is told."""
    me = act.actor.member_id or 0
    act.set(game.campaign, organiser_ids=sorted({*game.campaign.organiser_ids, me}))
    act.set(game.venture, umpires=[*game.venture.umpires, me])
    storage.prepare(act, game)
    act.say(f"{act.who} now sees every secret of {game.campaign.name}.")
    waiting.tell(act, game.player_ids)
    seats.ruling(act, game)


def _hand_over_battles(act: Act, banner: Banner, new: Member) -> None:
    """One that has been fought stays in the record of whoever fought it."""
    for army in (each.army for each in banner.passages if each.army):
        table = load_table(army.battle_id)
        require(
            not table.battle.margin, "Finish this army's aftermath first. An organiser can enter it for its player."
        )
        require(not table.army_of_member(new.pk), f"{new} has a battle against this army still to fight.")
        act.set(army, member_id=new.pk)
        act.about(table.battle.tag)


@on_venture(unfinished)
def reseat_army(act: Act, game: Enterprise, *, roster: Ref, member: Ref | None = None, team: AnySlug = "") -> None:
    """Hand an army to another member, or move it to another team."""
    contender = game.contender(roster_id=roster)
    require(member or team, "Choose a member or a team.")
    if member:
        new = seats.member(game.club_id, member, besides=game.player_ids)
        _hand_over_battles(act, Banner(game, contender), new)
        seats.hand_over(act, game, contender.roster, new, holder="owner")
    if team:
        seat_in_team(act, game, contender, team)
        act.say(f"{contender.name} now fights for {listed(each.name for each in game.pack.teams if each.key == team)}.")
    storage.share_secrets(act, game)
    seats.ruling(act, game)
