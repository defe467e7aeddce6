"""An address gets one message, with no word that anybody typed, until its owner opens the link in it."""

from datetime import timedelta

from django.conf import settings
from django.core import signing
from django.urls import reverse
from django.utils import timezone

from campaigns.notices.models import Message
from clubs.errors import Refusal, require
from clubs.links import digest
from clubs.models import User

TOPIC = "confirmation"
MOST_A_DAY = 3
LIFETIME = timedelta(days=7)


def _signer() -> signing.TimestampSigner:
    return signing.TimestampSigner(salt="notices.confirm", sep=".")


def ask(user: User, **_: object) -> None:
    member = user.memberships.filter(active=True).first()
    if not (settings.EMAIL_HOST and member):
        return
    lately = Message.objects.filter(member__user=user, topic=TOPIC, created_at__gt=timezone.now() - timedelta(days=1))
    require(lately.count() < MOST_A_DAY, f"{MOST_A_DAY} confirmations were sent today already. Try again tomorrow.")
    Message.objects.create(club_id=member.club_id, member=member, topic=TOPIC, title="Confirm your e-mail address")


def letter(user: User) -> str:
    """Written as it is sent, so that the link is for the address that it goes to."""
    path = reverse("mail-confirm", args=[_signer().sign(f"{user.pk}-{digest(user.email)[:32]}")])
    return (
        f"To get your club's pairings and reminders at this address, open this link:\n\n{settings.PUBLIC_URL}{path}\n\n"
        "If you did not ask for this, ignore it, and nothing more will be sent.\n"
    )


def confirming(token: str) -> User:
    try:
        pk, _, address = _signer().unsign(token, max_age=LIFETIME).partition("-")
    except signing.BadSignature:
        pk, address = "0", ""
    user = User.objects.filter(pk=pk).first()
    if user is None or digest(user.email)[:32] != address:
        advice = "That link has run out, or is for another address. Sign in, and save your address again."
        raise Refusal(advice, code="not_found", status=404)
    return user
