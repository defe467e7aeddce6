"""What every part of the chronicle is written with. None of it is game state, so none of it is in the ledger."""

import secrets

from django.db import models
from django.urls import reverse

from clubs.models import Club, Image, Member
from clubs.text import NAME_LENGTH
from rosters import sight


class PostQuerySet(models.QuerySet["Post"]):
    def seen_by(self, member: Member) -> "PostQuerySet":
        return self.filter(seen_by(member))


def seen_by(member: Member, path: str = "") -> models.Q:
    """A hidden post is seen by its author and by admins, and lore only with its army. `path` is such as "post__"."""
    armies = (sight.visible_to([member], f"{path}saga__{via}") for via in ("roster__", "unit__roster__"))
    in_sight = models.Q(~models.Q(**{f"{path}kind": "saga"}), *armies, _connector=models.Q.OR)
    own_club = models.Q(**{f"{path}club": member.club_id}) & (in_sight | models.Q(**{f"{path}author": member.pk}))
    if member.is_admin:
        return own_club
    return own_club & (models.Q(**{f"{path}hidden": False}) | models.Q(**{f"{path}author": member.pk}))


class Post(models.Model):
    """One member's Markdown and photos. Each kind has a row of its own that points here, and goes when this does."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="+", db_index=False)
    author = models.ForeignKey(Member, models.PROTECT, related_name="+")
    kind = models.SlugField(db_index=False)
    title = models.CharField(max_length=NAME_LENGTH, help_text="What lists of posts call it.")
    path = models.CharField(max_length=200, help_text="The page that shows it.")
    text = models.TextField(blank=True)
    hidden = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)
    edited_at = models.DateTimeField(auto_now=True)

    objects = PostQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["club", "-id"], name="recent_posts")]


class Photo(models.Model):
    post = models.ForeignKey(Post, models.CASCADE, null=True, related_name="photos", help_text="Null until it is used.")
    image = models.OneToOneField(Image, models.CASCADE, related_name="photo")
    caption = models.CharField(max_length=NAME_LENGTH, blank=True)
    position = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ["position", "id"]

    def get_absolute_url(self) -> str:
        return reverse("photo", args=[self.pk])


def new_token() -> str:
    return secrets.token_urlsafe(16)


class Publication(models.Model):
    """A page that anyone with its link can read. Deleting the row ends the link, and those of its photos."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="+")
    subject = models.SlugField(unique=True, help_text="Such as report:7.")
    token = models.CharField(max_length=32, unique=True, default=new_token)
    published_by = models.ForeignKey(Member, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    @property
    def subject_id(self) -> int:
        return int(self.subject.partition(":")[2])
