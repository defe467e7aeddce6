"""Changes to who can do what. The club's log records each, so that no admin does one unseen."""

from django.dispatch import Signal
from django.utils import timezone

from clubs.models import Member, User

noted = Signal()  # sent inside the change's transaction, before any other lock, with the arguments of `note`


def note(action: str, member: Member, by: Member | None, sentence: str, *, tell: bool = False, **typed: str) -> None:
    """`sentence` has the places {by} and {member}, and one for each of `typed`. With `tell`, they get an e-mail."""
    noted.send(Member, action=action, member=member, by=by, sentence=sentence, tell=tell, typed=typed)


def note_reset(action: str, user: User, admin: User | None, sentence: str) -> None:
    """In each of the account's clubs, since it opens them all."""
    for member in user.memberships.filter(active=True).order_by("club"):
        by = admin.memberships.filter(club=member.club_id).first() if admin else None
        note(action, member, by, sentence, tell=True)
    user.memberships.update(reset_at=timezone.now())
