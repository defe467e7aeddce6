"""Asking, searching, discussing and adopting the club's rulings, and citing them in disputes."""

from collections.abc import Sequence
from typing import Any

from django.contrib.postgres.search import SearchQuery, SearchVector
from django.db import transaction
from django.db.models import Func, Q, QuerySet, TextField, Value
from django.db.models.functions import Concat
from django.utils import timezone

from campaigns.models import Waiting
from chronicle import posts
from chronicle.models import Post
from chronicle.rulings.models import Citation, Comment, Ruling
from clubs.errors import Forbidden, Refusal, require
from clubs.models import Member
from clubs.text import one_line
from ledger.actions import Stale
from ledger.models import Entry

State = Ruling.State
_SEARCHED = ("question", "answer", "reasoning", "pages")


class _Unaccented(Func):
    """Postgres's own `unaccent` is an extension, which not every server has."""

    template = "regexp_replace(normalize(%(expressions)s, NFKD), '[\u0300-\u036f]', '', 'g')"
    output_field = TextField()


def matching(rulings: QuerySet[Ruling], words: str) -> QuerySet[Ruling]:
    """By English stems, so that "casting" finds "cast"; or else as typed, so that half a word finds it too."""
    if not (words := one_line(words)[:200]):
        return rulings
    text = _Unaccented(Concat(*(part for name in _SEARCHED for part in (name, Value(" "))), output_field=TextField()))
    as_typed = Q(*(("text__icontains", _Unaccented(Value(word))) for word in words.split()))
    stems = SearchQuery(_Unaccented(Value(words)), config="english", search_type="websearch")
    return rulings.alias(text=text, stems=SearchVector(text, config="english")).filter(Q(stems=stems) | as_typed)


def disputes(club_id: int) -> QuerySet[Entry]:
    """Every system names such an action `dispute_…`."""
    return Entry.objects.filter(club=club_id, action__startswith="dispute_")


@transaction.atomic
def ask(member: Member, *, question: str, dispute: int | None = None, **proposal: str) -> Ruling:
    """Asking the same again, as a double tap does, gives the first."""
    posts.take_turn(member)
    same = {"club_id": member.club_id, "asked_by": member, "question": question, "state": State.PROPOSED, **proposal}
    ruling = Ruling.objects.filter(**same).first() or Ruling.objects.create(**same)
    if dispute:
        cite(member, ruling, entry=dispute)
    _tell_admins(ruling)
    return ruling


def _tell_admins(ruling: Ruling, *, waits: bool = True) -> None:
    source = f"ruling:{ruling.pk}"
    Waiting.objects.filter(source=source).delete()
    admins = Member.objects.filter(club=ruling.club_id, role=Member.Role.ADMIN, active=True) if waits else ()
    shown = {"title": "Consider a proposed ruling", "detail": ruling.question, "path": ruling.get_absolute_url()}
    Waiting.objects.bulk_create(
        Waiting(club_id=each.club_id, member=each, source=source, kind="faq", **shown) for each in admins
    )


def is_editor(member: Member, ruling: Ruling) -> bool:
    return member.is_admin or ruling.asked_by_id == member.pk


def may_edit(member: Member, ruling: Ruling) -> None:
    if not is_editor(member, ruling):
        raise Forbidden("Only whoever asked it, or a club admin, can change a ruling. Leave a comment instead.")
    require(ruling.state == State.PROPOSED, "An adopted ruling stays as it is. A new one can supersede it.")


def _proposed(member: Member, ruling: Ruling) -> None:
    ruling.refresh_from_db(from_queryset=Ruling.objects.select_for_update(no_key=True))
    may_edit(member, ruling)


@transaction.atomic
def edit(member: Member, ruling: Ruling, **wording: Any) -> None:
    _proposed(member, ruling)
    for name, value in wording.items():
        setattr(ruling, name, value)
    ruling.save()
    _tell_admins(ruling)


@transaction.atomic
def delete(member: Member, ruling: Ruling) -> None:
    _proposed(member, ruling)
    written = list(Post.objects.filter(pk__in=ruling.comments.values("post")))
    if not member.is_admin and any(each.author_id != member.pk for each in written):
        raise Refusal("Others have commented, so only a club admin can delete it.")
    for each in written:
        posts.delete(member, each)
    _tell_admins(ruling, waits=False)
    ruling.delete()


@transaction.atomic
def adopt(admin: Member, ruling: Ruling, *, supersedes: int | None = None, wording: str = "", **edits: str) -> None:
    """`wording` is what the admin read, and `edits` what they then changed."""
    _proposed(admin, ruling)
    if wording and wording != ruling.wording:
        raise Stale("It has been reworded since you opened it. Reload the page and read it again before you adopt it.")
    for name, value in edits.items():
        setattr(ruling, name, value)
    require(ruling.answer, "Give it an answer first.")
    if supersedes:
        old = Ruling.objects.filter(pk=supersedes, club=ruling.club_id, state=State.ADOPTED)
        require(old.update(state=State.SUPERSEDED, superseded_by=ruling), "Only an adopted ruling can be superseded.")
    ruling.state, ruling.adopted_by, ruling.adopted_at = State.ADOPTED, admin, timezone.now()
    ruling.save()
    _tell_admins(ruling, waits=False)


@transaction.atomic
def reopen(ruling: Ruling) -> None:
    """Take back its adoption. Whatever it superseded stands again. The caller has checked that an admin is asking."""
    adopted = Ruling.objects.filter(pk=ruling.pk, state=State.ADOPTED)
    require(adopted.update(state=State.PROPOSED, adopted_by=None, adopted_at=None), "That ruling is not adopted.")
    ruling.supersedes.update(state=State.ADOPTED, superseded_by=None)
    ruling.refresh_from_db()
    _tell_admins(ruling)


@transaction.atomic
def comment(member: Member, ruling: Ruling, *, text: str = "", photos: Sequence[posts.Shown] = ()) -> Post:
    """The same words again, as from a double tap, give the first comment."""
    require(text or photos, "Write a comment, or add a photo.")
    posts.take_turn(member)
    last = ruling.comments.select_related("post").order_by("id").last()
    said = last and (last.post.author_id, last.post.text, [each.pk for each in last.post.photos.all()])
    if last and said == (member.pk, text, [each.id for each in photos]):
        return last.post
    title, path = f"On “{ruling.question[:150]}”", ruling.get_absolute_url()
    post = posts.write(member, "comment", title=title, path=path, text=text, photos=photos)
    Comment.objects.create(ruling=ruling, post=post)
    return post


def comments(viewer: Member, ruling: Ruling) -> QuerySet[Post]:
    return posts.read_by(viewer).filter(pk__in=ruling.comments.values("post")).order_by("id")


def cite(member: Member, ruling: Ruling, *, entry: int) -> None:
    require(disputes(member.club_id).filter(pk=entry).exists(), "That entry of the log is not a dispute.")
    Citation.objects.get_or_create(ruling=ruling, entry_id=entry, defaults={"cited_by": member})


def uncite(member: Member, ruling: Ruling, *, entry: int) -> None:
    cited = ruling.citations.filter(entry=entry)
    require(member.is_admin or not cited.exclude(cited_by=member), "Only whoever cited it, or an admin, can remove it.")
    cited.delete()
