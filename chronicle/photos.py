"""A photo is uploaded by itself, and then named by a post. So a bad file never costs the story typed beside it."""

from datetime import timedelta

from django.core.files.uploadedfile import UploadedFile
from django.db.models import Q, QuerySet
from django.utils import timezone

from chronicle.models import Photo, seen_by
from clubs import images
from clubs.models import Image, Member

UNUSED_FOR = timedelta(days=2)


def upload(member: Member, file: UploadedFile | None) -> Photo:
    unused = Image.objects.filter(club=member.club_id, photo__isnull=False, photo__post=None)
    images.discard(unused.filter(created_at__lt=timezone.now() - UNUSED_FOR))
    return Photo.objects.create(image=images.store(member, file))


def visible_to(member: Member) -> QuerySet[Photo]:
    return Photo.objects.filter(seen_by(member, "post__") | Q(post=None, image__uploader=member)).select_related(
        "image"
    )
