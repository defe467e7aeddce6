"""Joining, an army's units, and its orders."""

import operator
from typing import Annotated, Any, Unpack

from rest_framework import serializers

from campaigns.models import Entrant
from campaigns.systems.own import storage, turns
from campaigns.systems.own.actions.groups import by_the_rules, on_banner, on_venture, under_way, unfinished
from campaigns.systems.own.models import Alliance, Contender
from campaigns.systems.own.rules import orders
from campaigns.systems.own.rules import turns as rules
from campaigns.systems.own.state import Banner, Enterprise, picture
from campaigns.turns import seats
from clubs.api.fields import Count, Id, Name, Points
from clubs.errors import require
from clubs.text import counted, figure, listed
from ledger.actions import Choice
from ledger.inputs import Input, Ref, Slug, Title, Words
from ledger.models import Secret
from ledger.recorder import Act
from ledger.submit import Actor
from rosters import factions, heraldry, intake, terms, units
from rosters.catalogue import recognition
from rosters.inputs import ListFields, UnitFields
from rosters.models import Roster, Unit
from rosters.roles import any_member

MOST_ARMIES = 128
AnySlug = Annotated[str, serializers.SlugField(allow_blank=True)]


def seat_in_team(act: Act, game: Enterprise, contender: Contender, team: str) -> None:
    teams = {each.key: each.name for each in game.pack.teams}
    require(team in teams or not (team or teams), f"Choose a team: {listed(teams.values(), 'or') or 'this has none'}.")
    if team and all(each.key != team for each in game.alliances):
        game.alliances.append(act.add(Alliance(venture=game.venture, key=team, secret=act.add(Secret(keepers=[])))))
    act.set(contender, team=team)


def _has_room(game: Enterprise, actor: Actor) -> None:
    unfinished(game)
    require(len(game.contenders) < MOST_ARMIES, f"A campaign has {MOST_ARMIES} armies at most.")
    require(not game.is_player(actor) or game.campaign.is_run_by(actor), "You have an army in this campaign.")


@on_venture(_has_room, who=any_member, goes_stale=False, then="own-roster")
def join_venture(
    act: Act,
    game: Enterprise,
    *,
    name: Title,
    faction: Words = "",
    team: AnySlug = "",
    member: Annotated[Ref, "For an organiser: a player who has no account."] | None = None,
) -> int:
    """Enter an army, before the campaign begins or late. The reply is its roster's id."""
    storage.make_secrets(act, game)
    player, secret = seats.joining(act, game.campaign, member, game.contenders)  # type: ignore[arg-type]
    roster = Roster(owner=player, name=name, governed_by="own", **heraldry.suggested(len(game.contenders)))
    roster.game, roster.faction = game.campaign.game, factions.known(faction, game.campaign.game) or faction
    act.add(Entrant(campaign=game.campaign, roster=act.add(roster), state=Entrant.State.PLAYING))
    world, shared = game.world, act.add(Secret(keepers=[player.pk]))
    contender = act.add(Contender(venture=game.venture, roster=roster, secret=secret, team_secret=shared))
    game.contenders.append(contender)
    seat_in_team(act, game, contender, team)
    storage.share_secrets(act, game)
    world.say(f"{name} joined the campaign" + (f", for {world.teams[team].name}." if team else "."))
    turns.start(act, game, rules.join(world, picture(contender, list, world)))
    return roster.pk


def _keeps_units(banner: Banner, actor: Actor) -> None:
    unfinished(banner)
    require(banner.enterprise.pack.units, "This campaign keeps no rosters of units.")


def _a_unit(banner: Banner, actor: Actor) -> Choice:
    _keeps_units(banner, actor)
    return Choice("unit", {unit.pk: None for unit in banner.units}, "The army has no units.")


def _catalogue(banner: Banner, *entries: str) -> recognition.Knowledge:
    roster = banner.contender.roster
    return recognition.about(roster.club_id, roster.faction, entries, roster.game)


def _enlist(act: Act, banner: Banner, unit: Unit) -> Unit:
    require(len(banner.units) < terms.MOST_UNITS, f"An army may have {terms.MOST_UNITS} units at most.")
    unit.roster, unit.is_general = banner.contender.roster, False
    banner.units.append(act.add(unit))
    return unit


@on_banner(_keeps_units, takes=UnitFields, goes_stale=False)
def enlist_unit(act: Act, banner: Banner, **typed: Unpack[units.Typed]) -> int:
    """Add a unit to the army."""
    unit = _enlist(act, banner, _catalogue(banner, typed["entry"]).new_unit(typed))
    act.say(f"{banner.contender.name} added {unit.title}, of {figure(unit.listed_points)} points.")
    return unit.pk


class EnlistList(Input, ListFields):
    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        attrs = super().validate(attrs)
        brought = intake.bring(attrs.pop("found"))
        return {**attrs, "brought": brought}


@on_banner(_keeps_units, takes=EnlistList)
def enlist_list(act: Act, banner: Banner, *, brought: intake.Brought) -> None:
    """Add an army list's units. One that the army has keeps what it has earned, and takes the list's size."""
    informed = _catalogue(banner, *(each["entry"] for each in brought["units"])).informed(brought)
    had, fresh = list(banner.units), [intake.flattened(fields) for fields in informed["units"]]
    for alike in (operator.eq, lambda one, other: not (one and other)):  # those with the same name are paired first
        for new in list(fresh):
            if old := next((each for each in had if each.entry == new.entry and alike(each.name, new.name)), None):
                had.remove(old)
                fresh.remove(new)
                act.set(old, models=new.models, points=new.points, options=new.options, min_models=new.min_models)
    for new in fresh:
        _enlist(act, banner, new)
    act.say(f"{banner.contender.name} took {counted(len(fresh), 'new unit')} from a list of {len(brought['units'])}.")
    act.sentences += [*brought["notes"], *intake.gaps(brought)]


class ReviseUnit(Input, UnitFields):
    unit = Id()
    entry = Name(required=False)
    category = serializers.ChoiceField(list(terms.CATEGORIES), required=False)
    points = Points(required=False)
    wizard_level = Count(0, 4, required=False)


@on_banner(_a_unit, takes=ReviseUnit)
def revise_unit(act: Act, banner: Banner, *, unit: int, **typed: Unpack[units.Typed]) -> None:
    """Rename, resize or re-equip a unit. It keeps its counters and tags."""
    row = next(each for each in banner.units if each.pk == unit)
    act.set(row, **_catalogue(banner).changes(row, typed))
    size = f"{counted(row.models, 'model')}, {figure(row.listed_points)} points"
    act.say(f"{banner.contender.name} changed {row.title}: {size}.")


@on_banner(_a_unit)
def dismiss_unit(act: Act, banner: Banner, *, unit: Ref) -> None:
    """Take a unit off the roster."""
    row = next(each for each in banner.units if each.pk == unit)
    act.set(row, state=Unit.State.RETIRED)
    banner.units.remove(row)
    act.say(f"{banner.contender.name} dismissed {row.title}.")


def _has_orders(banner: Banner, actor: Actor) -> None:
    under_way(banner)
    require(banner.enterprise.pack.orders, "This campaign has no orders.")


@on_banner(_has_orders, goes_stale=False)
def give_order(
    act: Act,
    banner: Banner,
    *,
    force: Annotated[int, Count(1, orders.MOST_FORCES)],
    order: Slug,
    place: Annotated[Ref, "For an order that has a place next door as its target."] | None = None,
) -> None:
    """Give one force its order for this turn, in place of any that it had."""
    with by_the_rules():
        orders.give(banner.enterprise.world, banner.army, force, order, place)


@on_banner(_has_orders, goes_stale=False)
def finish_orders(act: Act, banner: Banner, *, ready: bool = True) -> None:
    """Say that your orders are given. The turn ends early once everyone has."""
    act.set(banner.contender, ready_in=banner.enterprise.venture.turn if ready else 0)
    act.say(f"{banner.contender.name} {'has given its orders' if ready else 'is changing its orders'}.")
