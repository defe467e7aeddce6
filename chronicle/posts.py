"""Writing, changing, hiding and deleting a post, for pages and the API alike."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.db.models import Prefetch, QuerySet
from django.utils import timezone

from chronicle.models import Photo, Post
from clubs import images
from clubs.errors import Forbidden, Invalid
from clubs.models import Image, Member
from clubs.text import NAME_LENGTH

MOST_PHOTOS = 30
UNUSED_FOR = timedelta(days=2)


@dataclass(frozen=True)
class Shown:
    """An uploaded photo, as a post is to show it."""

    id: int
    caption: str = ""


def with_photos(path: str = "") -> Any:
    """For `prefetch_related`. `path` leads to the post, such as "post__"."""
    return Prefetch(f"{path}photos", Photo.objects.select_related("image"))


def with_post(rows: QuerySet[Any]) -> QuerySet[Any]:
    """Rows of one kind of post, each with its post and photos."""
    return rows.select_related("post").prefetch_related(with_photos("post__"))


def read_by(viewer: Member) -> QuerySet[Post]:
    """Each with its author and photos."""
    return Post.objects.seen_by(viewer).select_related("author").prefetch_related(with_photos())


def take_turn(member: Member) -> None:
    """Until the transaction ends, so that the second of a double tap finds what the first one made."""
    Member.objects.select_for_update(no_key=True).get(pk=member.pk)


def upload_photo(member: Member, file: UploadedFile | None) -> Photo:
    """It is uploaded by itself, and then named by a post. So a bad file never costs the story typed beside it."""
    unused = Image.objects.filter(club=member.club_id, photo__isnull=False, photo__post=None)
    images.discard(unused.filter(created_at__lt=timezone.now() - UNUSED_FOR))
    return Photo.objects.create(image=images.store(member, file))


def may_change(member: Member, post: Post) -> None:
    if post.author_id != member.pk:
        raise Forbidden("Only its author can change that. An admin can hide it.")


def require_something(post: Post) -> None:
    """Once it is written or changed, and before that is committed. Its prefetched photos are the old ones."""
    if not (post.text or Photo.objects.filter(post=post).exists()):
        raise Invalid.in_field("text", "Write something, or add a photo.")


@transaction.atomic
def write(author: Member, kind: str, *, title: str, path: str, text: str = "", photos: Sequence[Shown] = ()) -> Post:
    post = Post.objects.create(
        club_id=author.club_id, author=author, kind=kind, title=title[:NAME_LENGTH], path=path, text=text
    )
    _attach(post, photos)
    return post


@transaction.atomic
def change(post: Post, *, text: str | None = None, photos: Sequence[Shown] | None = None) -> None:
    """What is left out stays. The caller has checked who may do this."""
    if text is not None:
        post.text = text
    post.save()
    if photos is not None:
        _attach(post, photos)


def _attach(post: Post, wanted: Sequence[Shown]) -> None:
    ids = list(dict.fromkeys(each.id for each in wanted))
    usable = Photo.objects.filter(post=post) | Photo.objects.filter(post=None, image__uploader=post.author_id)
    found = usable.select_for_update(of=["self"]).in_bulk(ids)
    if len(found) < len(ids):
        raise Invalid.in_field("photos", "One of those photos is no longer here. Remove it, and add it again.")
    for place, each in enumerate(wanted):
        photo = found[each.id]
        photo.post, photo.caption, photo.position = post, each.caption, place
    Photo.objects.bulk_update(found.values(), ["post", "caption", "position"])
    images.discard(Image.objects.filter(photo__post=post).exclude(photo__in=ids))


@transaction.atomic
def delete(member: Member, post: Post) -> None:
    """With its photos, and the row of its kind."""
    if not (member.is_admin or post.author_id == member.pk):
        raise Forbidden("Only its author or a club admin can delete that.")
    images.discard(Image.objects.filter(photo__post=post))
    post.delete()


def hide(post: Post, *, hidden: bool) -> Post:
    """The caller has checked that an admin is asking."""
    post.hidden = hidden
    Post.objects.filter(pk=post.pk).update(hidden=hidden)
    return post
