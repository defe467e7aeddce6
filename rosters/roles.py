"""Who may take an action that belongs to the club, and to no one campaign."""

from clubs.access import helps_run
from clubs.errors import Forbidden
from clubs.models import Member
from ledger.submit import Actor


def any_member(state: object, actor: Actor) -> None:
    if actor.member is None:
        raise Forbidden("Only a member of the club can do that.")


def admin(state: object, actor: Actor) -> None:
    if not actor.is_admin:
        raise Forbidden("Only a club admin can do that.")


def helps(state: object, member: Member) -> bool:
    """Is this an admin or an organiser? A page asks for each action it might offer, so `state` keeps the answer."""
    known = vars(state).setdefault("_helpers", {})
    if member.pk not in known:
        known[member.pk] = member.active and helps_run(member)
    return known[member.pk]


def helper(state: object, actor: Actor) -> None:
    if not (actor.member and helps(state, actor.member)):
        raise Forbidden("Only a club admin or an organiser can do that.")
