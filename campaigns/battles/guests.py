"""A guest's pass: a signed link, good for watching and witnessing one battle."""

from datetime import timedelta
from typing import Any

from django.core import signing
from django.http import Http404, HttpRequest
from django.urls import reverse
from django.utils import timezone

from campaigns.models import Army, Battle
from clubs.access import member_of, memberships
from clubs.errors import Forbidden, Refusal
from ledger.models import Roll
from ledger.pages import member_actor
from ledger.submit import Actor

LIFETIME = timedelta(days=30)
_signer = signing.TimestampSigner(salt="guest", sep=".")


def pass_path(army: Army) -> str:
    return reverse("guest", args=[_signer.sign(f"{army.pk}-{army.club.link_salt}".rstrip("-"))])


def admit(request: HttpRequest, token: str) -> Army:
    try:
        pk, _, salt = _signer.unsign(token, max_age=LIFETIME).partition("-")
        army = Army.everything.get(pk=pk, member=None, club__link_salt=salt)
    except (signing.BadSignature, Army.DoesNotExist):
        raise Refusal(
            "That guest link has run out. Ask your opponent for a new one.", code="not_found", status=404
        ) from None
    # Otherwise a player could open their guest's link, and confirm their own dice.
    mine = [member.pk for member in memberships(request)]
    if Army.everything.filter(battle=army.battle_id, member__in=mine).exists():
        raise Forbidden("That link is for your guest's phone. You are playing in this battle yourself.")
    request.session[f"guest:{army.battle_id}"] = army.pk
    request.session.set_expiry(None if mine else LIFETIME)
    return army


def actor_at(request: HttpRequest, club_id: int, battle_id: int) -> Actor | None:
    """The member or guest who is asking, or None if nobody is signed in."""
    if army_id := request.session.get(f"guest:{battle_id}"):
        army = Army.everything.select_related("club").get(pk=army_id)
        playing = Army.everything.filter(battle=battle_id, member__in=[member.pk for member in memberships(request)])
        if not (request.user.is_authenticated and playing.exists()):
            timezone.activate(army.club.time_zone)
            request.__dict__["_guest_club"] = army.club
            return Actor(club_id, guest=army.pk, guest_name=army.guest_name)
    return Actor.of(member_of(request, club_id)) if request.user.is_authenticated else None


def holds_a_pass(request: HttpRequest) -> bool:
    return any(key.startswith("guest:") for key in request.session.keys())  # noqa: SIM118


def member_or_guest(request: HttpRequest, model: Any, pk: int) -> Actor:
    """For actions on a battle or a roll."""
    if not holds_a_pass(request):
        if not request.user.is_authenticated:
            raise Forbidden("Sign in first.")
        return member_actor(request, model, pk)
    row = model.everything.filter(pk=pk).first()
    if row is None:
        raise Http404
    kind, _, battle_id = (row.place if model is Roll else row.tag).partition(":")
    if actor := actor_at(request, row.club_id, int(battle_id) if kind == Battle.ledger_name else 0):
        return actor
    raise Http404
