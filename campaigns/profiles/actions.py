"""Changing a club's composition profiles."""

from itertools import count
from typing import Annotated

from django.urls import reverse
from django.utils.text import slugify
from rest_framework import serializers

from campaigns.inputs import ProfileKey
from campaigns.profiles.shelf import Held, Shelf
from campaigns.rulebook import changes, validation
from campaigns.rulebook.schema import section_named
from campaigns.rulebook.validation import SectionRows
from clubs.errors import require
from ledger.actions import CLUBS, Actions, Choice, Done, Stale
from ledger.inputs import Title
from ledger.models import Subject
from ledger.recorder import Act
from ledger.submit import Actor
from ledger.undo import objects_to_undo
from rosters import composition
from rosters.composition import Profile
from rosters.models import ClubProfile
from rosters.roles import helper

MOST_OWN = 50
IN_USE = "A list or a campaign uses this profile. It can be removed once each of those has another."
ProfileSection = Annotated[str, serializers.SlugField(max_length=40), "Its key in the profile, such as `shares`."]


def _any(shelf: Shelf, actor: Actor) -> Choice:
    return Choice("profile", dict.fromkeys(shelf.held), "")


def _may_copy(shelf: Shelf, actor: Actor) -> Choice:
    own = sum(held.own for held in shelf.held.values())
    require(own < MOST_OWN, f"A club can have {MOST_OWN} profiles of its own. Remove one first.")
    return _any(shelf, actor)


def _may_reset(shelf: Shelf, actor: Actor) -> Choice:
    def reason(held: Held) -> str | None:
        if held.own:
            return "That profile is the club's own, so it has no shipped values. Edit it or remove it."
        return None if held.edited else "That profile already has its shipped values."

    return Choice("profile", {key: reason(held) for key, held in shelf.held.items()}, "No shipped profile is edited.")


def _may_remove(shelf: Shelf, actor: Actor) -> Choice:
    def reason(held: Held) -> str | None:
        if not held.own:
            return "A shipped profile cannot be removed. It can be edited, or reset."
        return IN_USE if held.profile.key in shelf.in_use else None

    reasons = {key: reason(held) for key, held in shelf.held.items()}
    return Choice("profile", reasons, "The club has no unused profile of its own.")


on_shelf = Actions(CLUBS, Shelf, who=helper)


@on_shelf(_any)
def change_profile(act: Act, shelf: Shelf, *, profile: ProfileKey, section: ProfileSection, rows: SectionRows) -> None:
    """Replace one section of a composition profile. A group of values is one row. A row without a key is a new one."""
    held = _fresh(act, shelf, profile)
    changed = validation.with_section(held.profile, held.shipped, section_named(Profile, section), rows)
    changed = changes.with_true_origins(changed, held.shipped)
    if told := changes.told(held.profile, changed):
        _store(act, held, changed)
        act.say(f"{act.who} changed the composition profile {changed.name}: {told}.")


def _page_of_copy(done: Done) -> str:
    return reverse("profile", args=ClubProfile.everything.values_list("club", "key").get(pk=done.result or 0))


@on_shelf(_may_copy, then=_page_of_copy)
def copy_profile(act: Act, shelf: Shelf, *, profile: ProfileKey, name: Title) -> int:
    """Make a composition profile of the club's own, starting from another's values."""
    source = _fresh(act, shelf, profile)
    _check_name(shelf, name)
    key = _new_key(shelf, name)
    own = {"key": key, "name": name, "version": 1, "based_on": source.shipped.key}
    copy = validation.checked(Profile, source.profile.model_dump(mode="json") | own)
    act.say(f"{act.who} copied the composition profile {source.profile.name} as {name}.")
    return act.add(ClubProfile(key=key, data=copy.model_dump(mode="json"))).pk


@on_shelf(_any)
def rename_profile(act: Act, shelf: Shelf, *, profile: ProfileKey, name: Title) -> None:
    """Rename a composition profile. Its key stays, so its lists keep it."""
    held = _fresh(act, shelf, profile)
    if name != held.profile.name:
        _check_name(shelf, name, but=profile)
        _store(act, held, validation.checked(Profile, held.profile.model_dump(mode="json") | {"name": name}))
        act.say(f"{act.who} renamed the composition profile {held.profile.name} to {name}.")


@on_shelf(_may_reset)
def reset_profile(act: Act, shelf: Shelf, *, profile: ProfileKey) -> None:
    """Give an edited composition profile its shipped name and values again."""
    held = _fresh(act, shelf, profile)
    _check_name(shelf, held.shipped.name, but=profile)
    _store(act, held, held.shipped)
    told = changes.told(held.profile, held.shipped) or f"its name is {held.shipped.name} again"
    act.say(f"{act.who} reset the composition profile {held.profile.name}: {told}.")


@on_shelf(_may_remove)
def remove_profile(act: Act, shelf: Shelf, *, profile: ProfileKey) -> None:
    """Remove a composition profile of the club's own, which no list or campaign uses."""
    held = _fresh(act, shelf, profile)
    assert held.row is not None
    act.remove(held.row)
    act.say(f"{act.who} removed the composition profile {held.profile.name}.")


def _fresh(act: Act, shelf: Shelf, key: str) -> Held:
    """Checked here and not by the stage, so that two organisers editing different profiles never conflict."""
    scope = ClubProfile(club_id=shelf.club_id, key=key).scope("data")
    if act.seen is not None and Subject.objects.filter(tag=scope, seq__gt=act.seen, role=Subject.Role.CHANGED).exists():
        raise Stale("This profile was changed on another device since you loaded it. Check the latest, then try again.")
    return shelf.held[key]


def _store(act: Act, held: Held, profile: Profile) -> None:
    data = profile.model_dump(mode="json") | {"version": held.profile.version + 1}
    if held.row is None:
        act.add(ClubProfile(key=profile.key, data=data))
    elif profile.model_copy(update={"version": held.shipped.version}) == held.shipped:
        act.remove(held.row)  # it follows new releases again
    else:
        act.set(held.row, data=data)


def _check_name(shelf: Shelf, name: str, but: str = "") -> None:
    taken = {held.profile.name.casefold() for key, held in shelf.held.items() if key != but}
    require(name.casefold() not in taken, f"Another profile is called {name}. Give one of them a different name.")


def _new_key(shelf: Shelf, name: str) -> str:
    """A removed profile keeps its key, since an undo can bring it back."""
    taken = {*shelf.held, *ClubProfile.everything.filter(club=shelf.club_id).values_list("key", flat=True)}
    stem = slugify(name)[:24].strip("-") or "own"
    return next(key for n in count(1) if (key := stem if n == 1 else f"{stem}-{n}") not in taken)


@objects_to_undo(ClubProfile)
def _in_use(profile: ClubProfile) -> str | None:
    gone = profile.removed and profile.key not in composition.profiles()
    used = gone and profile.key in Shelf(profile.club_id).in_use
    return "A list or a campaign uses that profile, so it cannot be removed." if used else None
