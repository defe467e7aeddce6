"""What a player has learnt since a step. Undoing it alone would then let them choose again, knowing more.

Each test is a condition on entries, so that the pages that offer Undo and the action that does it ask the same.
"""

from django.db.models import Exists, OuterRef, Q, QuerySet

from clubs.models import Member
from ledger.models import Entry, Roll, Subject

SHOWN = "shown"  # a subject, with a member's id: this entry let them into a secret
OPENED = "opened"  # a subject, with the club's id: this entry told a secret to everyone


def _subjects(**only: int) -> QuerySet[Subject]:
    return Subject.objects.filter(entry=OuterRef(OuterRef("pk")), **only)


def saw_dice(member: Member) -> Exists:
    """Dice that were taken back are still known."""
    theirs = Q(target=OuterRef("target")) | Q(owner=member)
    return Exists(Roll.objects.filter(theirs, place__in=_subjects().values("tag"), seq__gt=OuterRef("seq")))


def saw_a_secret(member: Member) -> Exists:
    """By the step itself, or by a later one in the same game."""
    told = Q(tag=f"{SHOWN}:{member.pk}") | (Q(tag=f"{OPENED}:{member.club_id}") & ~Q(entry__actor=member))
    game = _subjects().exclude(tag__startswith="member:").values("tag")
    return Exists(Subject.objects.filter(told, seq__gte=OuterRef("seq"), entry__subjects__tag__in=game))


def dependents(**which: object) -> QuerySet[Subject]:
    """Mentions, by entries that stand, of values that they changed or relied on."""
    found = Subject.objects.filter(role__gte=Subject.Role.RELIED_ON, entry__reversal=None, **which)
    return found.exclude(entry__kind=Entry.Kind.REVERSAL)


def undoes_simply(entry_id: int, member: Member) -> bool:
    """Has nothing followed from this entry, and has its maker learnt nothing since?"""
    changed = _subjects(role=Subject.Role.CHANGED).values("tag")
    followed = Exists(dependents(tag__in=changed, seq__gt=OuterRef("seq")))
    return Entry.objects.filter(~followed, ~saw_dice(member), ~saw_a_secret(member), pk=entry_id).exists()
