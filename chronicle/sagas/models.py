from django.db import models

from campaigns.models import Campaign
from chronicle.models import Photo, Post
from rosters.models import Roster, Unit


class Saga(models.Model):
    """The lore of an army or of one unit. A unit's stays with it if it changes armies."""

    post = models.OneToOneField(Post, models.CASCADE, related_name="saga")
    roster = models.OneToOneField(Roster, models.PROTECT, null=True, related_name="saga")
    unit = models.OneToOneField(Unit, models.PROTECT, null=True, related_name="saga")

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=models.Q(roster=None, unit__isnull=False) | models.Q(roster__isnull=False, unit=None),
                name="a_saga_has_one_subject",
            )
        ]

    @property
    def portrait(self) -> Photo | None:
        return next(iter(self.post.photos.all()), None)


class Obituary(models.Model):
    """It outlives a death that is taken back, since it is somebody's writing."""

    post = models.OneToOneField(Post, models.CASCADE, related_name="obituary")
    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    subject = models.SlugField(unique=True, help_text="Who fell, such as unit:7.")
