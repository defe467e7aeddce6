"""Starting a list, its details, who sees it, whose it is, and its waivers."""

from typing import Annotated, Any

from django.urls import reverse
from rest_framework import serializers

from clubs.access import helps_run
from clubs.api.fields import Name, OneOf
from clubs.errors import Invalid, Refusal, require
from clubs.models import Member
from clubs.text import counted, figure, listed
from ledger.actions import Choice
from ledger.inputs import Input, Reason, Ref
from ledger.models import Entry, Secret
from ledger.recorder import Act
from ledger.submit import Actor, Hall
from ledger.values import mention
from rosters import factions, games, heraldry, profiles, units
from rosters.actions.groups import on_club, on_list, sighted_helper
from rosters.army import ArmyList
from rosters.inputs import GAME_HELP, ArmsFields, Audience, OptionPlace, Terms
from rosters.models import Roster, Unit

Visibility = Roster.Visibility
ARMS = ("colour", "trim", "pattern")
BreachKey = Annotated[str, serializers.CharField(max_length=1000, trim_whitespace=False, help_text="Its `key`.")]


def _audience(act: Act, owner_id: int, visibility: str, hide_items: bool) -> dict[str, Any]:
    keepers = sorted({owner_id, act.actor.member_id or owner_id})
    return {"keepers": keepers, "open": visibility != Visibility.PRIVATE and not hide_items}


def begin(act: Act, *, owner: int | None = None, visibility: str = "", **details: Any) -> Roster:
    """Every change to a list is sealed, even while the club may see it, so that it can be made private later."""
    me = act.actor.member
    assert me is not None
    if owner and owner != me.pk:
        require(helps_run(me), "Only an organiser can keep a list for someone else.")
        found = Member.objects.filter(pk=owner, club=me.club_id, active=True, user=None).exists()
        require(found, "A list can be kept only for a player in this club who has no account.")
        act.about(f"member:{owner}")
    if not details.get("faction"):
        raise Invalid("The list does not name its faction. Choose one.", fields={"faction": ["Needed."]})
    roster = Roster(owner_id=owner or me.pk, visibility=visibility or Visibility.PRIVATE, link_number=act.seq)
    for name, value in (heraldry.suggested(act.seq) | _checked(act, roster, details)).items():
        setattr(roster, name, value)
    roster.secret = act.add(Secret(**_audience(act, roster.owner_id, roster.visibility, roster.hide_items)))
    act.secret = roster.secret_id
    act.tell_everyone(f"{act.who} began a list.")
    return act.add(roster)


def _checked(act: Act, roster: Roster, details: dict[str, Any]) -> dict[str, Any]:
    if details.get("profile"):
        profiles.choose(profiles.of_club(act.actor.club_id), details["profile"])
    details, faction = dict(details), details.get("faction", roster.faction)
    if chosen := details.pop("game", ""):
        game = games.choose(games.of_club(act.actor.club_id), chosen)
    elif "faction" in details and roster.game in factions.COMPLETE:
        game = games.likeliest(act.actor.club_id, faction, roster.game if roster.pk else details.get("profile", ""))
    else:
        game = games.keyed(act.actor.club_id, roster.game)
    return {**details, "game": game.key, "faction": game.faction(faction) or faction}


class DescribeList(Input, Terms, ArmsFields):
    name = Name(required=False)
    faction = Name(required=False)
    game = Name(optional=True, help_text=GAME_HELP)


class StartList(DescribeList, Audience):
    name = Name()
    faction = Name()


@on_club(goes_stale=False, takes=StartList, then="list")
def start_list(act: Act, hall: Hall, **details: Any) -> int:
    """Start an empty list, which is private unless you say otherwise."""
    roster = begin(act, **details)
    act.say(f"{act.who} began {roster.name}, a list of {roster.faction}.")
    return roster.pk


@on_list(goes_stale=False, then="list")
def copy_list(act: Act, army: ArmyList) -> int:
    """Make a private copy, without its waivers or what was revealed."""
    old = army.roster
    kept = {name: getattr(old, name) for name in ("game", "faction", "profile", "points_limit", *ARMS)}
    roster = begin(act, owner=old.owner_id, name=f"{old.name[:190]} (copy)", **kept)
    for place, unit in enumerate(army.units):
        act.add(Unit(roster=roster, position=place, **units.unrevealed(unit)))
    act.say(f"{act.who} copied {old.name}: {counted(len(army.units), 'unit')} of {figure(army.total)} points.")
    return roster.pk


@on_list(takes=DescribeList)
def describe_list(act: Act, army: ArmyList, **details: Any) -> None:
    """Change a list's name, game, faction, colours, profile or points limit. A new profile ends its waivers."""
    roster, wanted = army.roster, _checked(act, army.roster, details)
    changed = [name.replace("_", " ") for name, value in wanted.items() if getattr(roster, name) != value]
    act.set(roster, **wanted, waivers={} if "profile" in changed else roster.waivers)
    act.say(f"{act.who} changed the {listed(changed)} of {roster.name}.")


@on_list()
def share_list(
    act: Act,
    army: ArmyList,
    *,
    visibility: Annotated[str, OneOf(Roster.Visibility.values)],
    hide_items: Annotated[bool, "Others see its units, and only the options that have been revealed."] | None = None,
) -> None:
    """Choose who sees a list, and its history. Each time that it is shared by link, it gets a new link."""
    roster = army.roster
    assert roster.secret is not None
    hide = roster.hide_items if hide_items is None else hide_items
    if visibility == Visibility.LINK != roster.visibility:
        act.set(roster, link_number=act.seq)
    act.set(roster, visibility=visibility, hide_items=hide)
    act.set(roster.secret, **_audience(act, roster.owner_id, visibility, hide))
    now = {"private": "private", "club": "visible to the club", "link": "visible to the club and by link"}[visibility]
    hidden = ", with its items hidden" if hide and visibility != Visibility.PRIVATE else ""
    act.say(f"{act.who} made {roster.name} {now}{hidden}.")


def _hiding(army: ArmyList, actor: Actor) -> Choice:
    require(army.roster.hide_items and army.roster.visibility != Visibility.PRIVATE, "This list hides no items.")
    hiding = [unit.pk for unit in army.units if any("revealed" not in option for option in unit.options)]
    return Choice("unit", dict.fromkeys(hiding), "Everything has been revealed.")


@on_list(_hiding)
def reveal_option(act: Act, army: ArmyList, *, unit: Ref, option: OptionPlace) -> None:
    """Show everyone one hidden item or upgrade, by its place among the unit's options. This cannot be undone."""
    row = army.unit(unit)
    chosen = units.option_at(row, option)
    require("revealed" not in chosen, f"{chosen['name']} has been revealed already.")
    act.set(row, options=[{**each, "revealed": True} if each is chosen else each for each in row.options])
    act.kind = Entry.Kind.FINAL
    act.tell_everyone(f"{act.who} revealed {chosen['name']} on {row.title}, in {army.roster.name}.")


@on_list()
def remove_list(act: Act, army: ArmyList) -> None:
    """Put a list away. Undoing this, from the log, brings it back."""
    act.remove(army.roster)
    act.say(f"{act.who} removed the list {army.roster.name}.")
    act.tell_everyone(f"{act.who} removed a list.")


def _breaches(army: ArmyList, actor: Actor) -> Choice:
    standing = [breach.key for breach in army.report.standing] if army.report else []
    return Choice("breach", dict.fromkeys(standing), "The list has no breach to waive.")


def _ruling(act: Act, army: ArmyList) -> None:
    act.kind, act.own_game = Entry.Kind.RULING, act.actor.is_member(army.roster.owner_id)


@on_list(_breaches, who=sighted_helper)
def waive_breach(act: Act, army: ArmyList, *, breach: BreachKey, reason: Reason) -> None:
    """As an organiser, allow a list to break one composition rule."""
    assert army.report is not None
    rule = next(each.rule for each in army.report.breaches if each.key == breach)
    act.set(army.roster, waivers={**army.roster.waivers, breach: reason})
    act.say(f"{act.who} waived “{rule}” for {army.roster.name}. Reason: {reason}")
    _ruling(act, army)


@on_list(who=sighted_helper, then=lambda done: reverse("club-lists", args=[done.result]))
def hand_over_list(act: Act, army: ArmyList, *, member: Ref) -> int:
    """As an organiser, give a list, with its history, to another member."""
    roster, old = army.roster, army.roster.owner_id
    assert roster.secret is not None
    new = Member.objects.filter(pk=member, club=army.club_id, active=True).first()
    if new is None:
        raise Refusal("That player is not in this club.")
    require(member != old, f"That list is {new}'s already.")
    act.set(roster, owner_id=member)
    act.set(roster.secret, keepers=sorted({member, *([] if new.user_id else [act.actor.member_id or 0])}))
    act.about(f"member:{member}")
    act.say(f"{act.who} handed {roster.name} from {mention(old)} to {mention(member)}.")
    act.tell_everyone(f"{act.who} handed a list from {mention(old)} to {mention(member)}.")
    act.kind, act.own_game = Entry.Kind.RULING, act.actor.member_id in (old, member)
    return army.club_id


def _waivers(army: ArmyList, actor: Actor) -> Choice:
    return Choice("breach", dict.fromkeys(army.roster.waivers), "Nothing is waived on this list.")


@on_list(_waivers, who=sighted_helper)
def withdraw_waiver(act: Act, army: ArmyList, *, breach: BreachKey) -> None:
    """As an organiser, make a waived rule count again."""
    waivers = army.roster.waivers
    act.say(f"{act.who} withdrew a waiver from {army.roster.name}. Its reason had been: {waivers[breach]}")
    act.set(army.roster, waivers={key: reason for key, reason in waivers.items() if key != breach})
    _ruling(act, army)
