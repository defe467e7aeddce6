"""A slow-grow challenge: a stage each month, the armies entered, and what was painted for them."""

from datetime import date

from django.db import models as db
from django.urls import reverse
from django.utils import timezone

from chronicle.models import Post
from clubs.models import Club, Member
from clubs.text import NAME_LENGTH
from rosters import sight
from rosters.models import Unit

KEY_LENGTH = 100


def months_after(day: date, months: int) -> date:
    """The first day of that month."""
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, 1)


class Challenge(db.Model):
    club = db.ForeignKey(Club, db.PROTECT, related_name="+", db_index=False)
    name = db.CharField(max_length=NAME_LENGTH)
    starts_on = db.DateField(help_text="The first day of its first month.")

    class Meta:
        constraints = [db.UniqueConstraint(fields=["club", "name"], name="one_challenge_per_name")]

    def get_absolute_url(self) -> str:
        return reverse("challenge-overview", args=[self.pk])

    def lock(self) -> None:
        """Until the transaction ends, so that two submits at once take their turns."""
        Challenge.objects.select_for_update(no_key=True).filter(pk=self.pk).first()


class Stage(db.Model):
    class Origin(db.TextChoices):
        WOEHAMMER = "woehammer", "After Woehammer's 2024 challenge"
        MUSTERHALL = "musterhall", "Musterhall's own"
        CLUB = "club", "The club's own"

    challenge = db.ForeignKey(Challenge, db.CASCADE, related_name="stages", db_index=False)
    number = db.PositiveSmallIntegerField(help_text="1 for the first month.")
    title = db.CharField(max_length=NAME_LENGTH)
    brief = db.TextField()
    minimum = db.PositiveSmallIntegerField(default=1, help_text="Models.")
    prompt = db.TextField(blank=True, help_text="A story to tell.")
    origin = db.CharField(max_length=16, choices=Origin, default=Origin.CLUB)

    class Meta:
        ordering = ["number"]
        constraints = [db.UniqueConstraint(fields=["challenge", "number"], name="one_stage_per_month")]

    def get_absolute_url(self) -> str:
        return reverse("challenge-stage", args=[self.pk])

    @property
    def club_id(self) -> int:
        return self.challenge.club_id

    @property
    def month(self) -> date:
        return months_after(self.challenge.starts_on, self.number - 1)

    @property
    def begun(self) -> bool:
        return self.month <= timezone.localdate()

    @property
    def over(self) -> bool:
        return months_after(self.month, 1) <= timezone.localdate()

    @property
    def subject(self) -> str:
        """What its round-up is published as."""
        return f"round-up:{self.pk}"


class Army(db.Model):
    """It needs no roster, so it can be for any game."""

    challenge = db.ForeignKey(Challenge, db.CASCADE, related_name="armies", db_index=False)
    member = db.ForeignKey(Member, db.PROTECT, related_name="+")
    name = db.CharField(max_length=NAME_LENGTH)
    game = db.CharField(max_length=NAME_LENGTH, blank=True)

    class Meta:
        constraints = [db.UniqueConstraint(fields=["challenge", "member", "name"], name="one_challenge_army_per_name")]

    def get_absolute_url(self) -> str:
        return reverse("challenge-army", args=[self.pk])

    @property
    def club_id(self) -> int:
        return self.challenge.club_id


class Entry(db.Model):
    post = db.OneToOneField(Post, db.CASCADE, related_name="+")
    army = db.ForeignKey(Army, db.PROTECT, related_name="entries")
    stage = db.ForeignKey(Stage, db.PROTECT, related_name="entries")
    title = db.CharField(max_length=NAME_LENGTH, help_text="What was painted.")
    models = db.PositiveSmallIntegerField(default=1)
    extra = db.BooleanField(default=False, help_text="It grows the army, but is not for the month's brief.")
    accepted = db.BooleanField(default=False, help_text="An admin lets it complete its month, under the minimum.")
    unit = db.ForeignKey(Unit, db.SET_NULL, null=True, related_name="+")
    key = db.CharField(max_length=KEY_LENGTH, blank=True, help_text="Of the submit that made it.")

    class Meta:
        constraints = [
            db.UniqueConstraint(fields=["army", "key"], condition=~db.Q(key=""), name="one_challenge_entry_per_submit")
        ]

    def get_absolute_url(self) -> str:
        return reverse("challenge-entry", args=[self.pk])

    @property
    def club_id(self) -> int:
        return self.post.club_id

    def unit_seen_by(self, viewer: Member) -> Unit | None:
        """Nothing, for someone who may not see its roster."""
        unit = self.unit
        return unit if unit and not (unit.removed or unit.roster.removed) and sight.of(unit.roster, viewer) else None
