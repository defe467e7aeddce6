"""What a member does in a challenge: enter armies, and post what they have painted."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest

from chronicle import posts
from chronicle.challenges.models import Army, Challenge, Entry
from clubs.access import open_row
from clubs.errors import Forbidden, Invalid, require
from clubs.models import Member
from rosters import sight
from rosters.models import Unit

KIND = "challenge-entry"
MOST_ARMIES = 10


@transaction.atomic
def enter(member: Member, challenge: Challenge, *, name: str, game: str = "") -> Army:
    """Entering the same name again gives the same army."""
    challenge.lock()
    own = challenge.armies.filter(member=member)
    require(own.exclude(name=name).count() < MOST_ARMIES, f"A member may enter {MOST_ARMIES} armies at most.")
    return challenge.armies.get_or_create(member=member, name=name, defaults={"game": game})[0]


def own_army(request: HttpRequest, pk: int) -> Army:
    army, me = open_row(request, Army, pk)
    if not (me.is_admin or army.member_id == me.pk):
        raise Forbidden("Only its painter or a club admin can change that army.")
    return army


@transaction.atomic
def describe(army: Army, **fields: str) -> Army:
    army.challenge.lock()
    army.name, army.game = fields.get("name", army.name), fields.get("game", army.game)
    twins = army.challenge.armies.filter(member=army.member_id, name=army.name).exclude(pk=army.pk)
    require(not twins.exists(), "Another of this painter's armies has that name. Choose another.")
    army.save()
    return army


@transaction.atomic
def withdraw(army: Army) -> None:
    army.challenge.lock()
    require(not army.entries.exists(), "An army with entries cannot be withdrawn. Delete them first.")
    army.delete()


def linkable(member: Member) -> QuerySet[Unit]:
    own = sight.units([member]).filter(roster__owner=member)
    return own.select_related("roster").order_by("-roster", "position", "id")


def _one(rows: QuerySet[Any], pk: int, field: str, message: str) -> Any:
    if (found := rows.filter(pk=pk).first()) is None:
        raise Invalid.in_field(field, message)
    return found


def _save(entry: Entry, member: Member, challenge: Challenge, **fields: Any) -> None:
    """An acceptance lapses if the entry moves, or loses models."""
    place, models = (entry.army_id, entry.stage_id), entry.models
    if "army" in fields:
        own = challenge.armies.filter(member=member)
        entry.army = _one(own, fields["army"], "army", "Choose one of your own armies in this challenge.")
    if "stage" in fields:
        entry.stage = _one(challenge.stages.all(), fields["stage"], "stage", "Choose a month of this challenge.")
    if (unit := fields.get("unit", entry.unit_id)) != entry.unit_id:
        entry.unit = unit and _one(linkable(member), unit, "unit", "Choose a unit from one of your own rosters.")
    for name in fields.keys() & {"title", "models", "extra"}:
        setattr(entry, name, fields[name])
    entry.accepted &= place == (entry.army_id, entry.stage_id) and entry.models >= models
    entry.save()
    entry.post.title, entry.post.path = entry.title, entry.get_absolute_url()
    posts.change(entry.post, text=fields.get("text"), photos=fields.get("photos"))


@transaction.atomic
def post(member: Member, challenge: Challenge, *, key: str = "", **fields: Any) -> Entry:
    """For any month, early or late. A `key` that has been used gives the entry that it made."""
    challenge.lock()
    if key and (made := Entry.objects.filter(army__challenge=challenge, army__member=member, key=key).first()):
        return made
    entry = Entry(key=key, post=posts.write(member, KIND, title="", path=""))
    _save(entry, member, challenge, **fields)
    return entry


@transaction.atomic
def change(entry: Entry, **fields: Any) -> None:
    """What is left out stays. The caller has checked that its author is asking."""
    entry.stage.challenge.lock()
    _save(entry, entry.post.author, entry.stage.challenge, **fields)
