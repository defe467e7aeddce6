from operator import attrgetter
from typing import Any, ClassVar, Self, TypeVar

import pgtrigger
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.urls import reverse

from clubs.models import Club, Member
from ledger import chance

M = TypeVar("M", bound=models.Model)


class Standing(models.Manager[Any]):
    def get_queryset(self) -> models.QuerySet[Any]:
        return super().get_queryset().filter(removed=False)


class Recorded(models.Model):
    """A row of game state. It changes only through an action's recorder, and is marked removed, never deleted."""

    ledger_name: ClassVar[str]  # its name in entries, which stays if the class is renamed
    # Set on a row that dice keys name. One that agrees in these fields is made in its place, and gets its dice.
    same_again: ClassVar[tuple[str, ...]] = ()
    part_of: ClassVar[str] = ""  # the foreign key to the row whose scope it shares
    # For a player's side: the key to what it is a side in, and the way to them.
    one_each: ClassVar[tuple[str, ...]] = ()
    # For a game system's table that the API does not list: its name in the export, which copies it whole.
    exported_as: ClassVar[str] = ""
    game_words: ClassVar[tuple[str, ...]] = ()  # a game system's fields that hold rules, which anonymising spares

    club = models.ForeignKey(Club, models.PROTECT, related_name="+")
    removed = models.BooleanField(default=False)

    objects: ClassVar[models.Manager[Self]] = Standing()
    everything: ClassVar[models.Manager[Self]] = models.Manager()

    class Meta:
        abstract = True

    def get_absolute_url(self) -> str:
        """For a row that has a page, whose route has the same name as it."""
        return reverse(self.ledger_name, args=[self.pk])

    @property
    def tag(self) -> str:
        return f"{self.ledger_name}:{self.pk}"

    @property
    def urgent(self) -> bool:
        """A change to it reaches every open page at once, however many there are."""
        return False

    def scope(self, field: str) -> str:
        """The group of values that this one belongs to. Staleness and undo both look at whole groups."""
        return f"{self.part_of}:{getattr(self, f'{self.part_of}_id')}" if self.part_of else self.tag


def ordered(rows: "models.QuerySet[M]", *by: str) -> list[M]:
    """For a few wide rows. To write ORDER BY, Django hashes every selected column, which costs more than sorting."""
    return sorted(rows.order_by(), key=attrgetter(*by or ["pk"]))


def numbers_field(**options: str) -> "ArrayField[list[int], list[int]]":
    return ArrayField(models.BigIntegerField(), default=list, **options)  # type: ignore[arg-type]


class Draft(ArrayField):
    """Orders still being written. They stay out of the log, where their mere number would tell rivals something."""


def draft_field() -> "ArrayField[list[int], list[int]]":
    return Draft(models.BigIntegerField(), default=list, help_text="The turn, then the moves.")


def _append_only() -> list[pgtrigger.Trigger]:
    return [pgtrigger.Protect(name="append_only", operation=pgtrigger.Update | pgtrigger.Delete)]


class Chain(models.Model):
    """The end of a club's ledger. Its row is the lock that every action takes."""

    club = models.OneToOneField(Club, models.PROTECT, primary_key=True, related_name="+")
    length = models.PositiveIntegerField(default=0)
    head = models.CharField(max_length=64, blank=True)
    next_seed = models.CharField(max_length=64)


class Entry(models.Model):
    """`body` is the exact text hashed. The other columns repeat parts of it, for queries."""

    class Kind(models.TextChoices):
        MOVE = "move"
        RULING = "ruling"  # an organiser's, which no player can undo
        REVERSAL = "reversal"
        FINAL = "final"  # cannot be taken back

    club = models.ForeignKey(Club, models.PROTECT, related_name="+", db_index=False)
    seq = models.PositiveIntegerField()
    at = models.DateTimeField()
    action = models.SlugField(max_length=64, db_index=False)
    kind = models.CharField(max_length=16, choices=Kind)
    target = models.SlugField(db_index=False)
    actor = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+", db_index=False)
    guest = models.BigIntegerField(null=True)
    on_behalf = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+", db_index=False)
    own_game = models.BooleanField(help_text="An organiser's ruling on a game of their own.")
    rolled = models.BooleanField()
    has_secret = models.BooleanField(default=False)
    key = models.CharField(max_length=64, blank=True, help_text="Digest of the submit's one-time key.")
    request = models.CharField(max_length=64, blank=True, help_text="Digest of what was asked under that key.")
    body = models.TextField()
    hash = models.CharField(max_length=64)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club", "seq"], name="one_entry_per_place"),
            models.UniqueConstraint(fields=["club", "key"], condition=~models.Q(key=""), name="one_entry_per_key"),
        ]
        triggers = _append_only()

    @property
    def taken_back(self) -> bool:
        return hasattr(self, "reversal")


class Aside(models.Model):
    """An entry's typed text. The chain holds only salted digests of it, so it can be withheld or erased."""

    entry = models.OneToOneField(Entry, models.PROTECT, primary_key=True)
    said = models.TextField(blank=True)
    said_salt = models.CharField(max_length=32, blank=True)
    parts = models.JSONField(help_text="digest: [salt, the value as JSON text]")


class Secret(Recorded):
    """Who may read the parts of entries that are sealed under it. That it exists, and who keeps it, is never secret."""

    ledger_name = "secret"

    keepers = ArrayField(models.BigIntegerField(), help_text="Members' ids.")
    open = models.BooleanField(default=False, help_text="The whole club may read it.")

    def known_to(self, member: Member | None) -> bool:
        return member is not None and member.club_id == self.club_id and (self.open or member.pk in self.keepers)


class Sealed(models.Model):
    """The secret part of an entry. The chain holds only its salted digest, so a copy without it still verifies."""

    entry = models.ForeignKey(Entry, models.PROTECT, related_name="sealed", db_index=False)
    secret = models.ForeignKey(Secret, models.PROTECT, related_name="+", db_index=False)
    salt = models.CharField(max_length=32)
    body = models.TextField()
    said = models.TextField(blank=True)
    said_salt = models.CharField(max_length=32, blank=True)
    parts = models.JSONField(help_text="Its own typed text, as in an Aside.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["entry", "secret"], name="one_part_per_secret")]


class Subject(models.Model):
    """What an entry is about, as a type and an id."""

    class Role(models.IntegerChoices):
        ABOUT = 1
        RELIED_ON = 2
        CHANGED = 3

    entry = models.ForeignKey(Entry, models.PROTECT, related_name="subjects")
    tag = models.SlugField(db_index=False)
    role = models.SmallIntegerField(choices=Role)
    seq = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tag", "seq"], name="one_mention_per_entry")]
        triggers = _append_only()


class Event(models.Model):
    """What happened in an entry, as data that everyone may read. It stands beside the chain, and is not hashed."""

    class Kind(models.TextChoices):
        DIED = "died"
        MONARCH_DIED = "monarch-died"
        DESTROYED = "destroyed"  # an army
        OUT = "out"  # a player, of a campaign
        ROSE = "rose"  # in rank
        QUEST = "quest"  # was finished
        FINISHED = "finished"  # a campaign

    entry = models.ForeignKey(Entry, models.PROTECT, related_name="events")
    kind = models.CharField(max_length=16, choices=Kind)
    subject = models.SlugField(db_index=False)


class Reversal(models.Model):
    entry = models.OneToOneField(Entry, models.PROTECT, primary_key=True)
    by = models.ForeignKey(Entry, models.PROTECT, related_name="+")

    class Meta:
        triggers = _append_only()


class Roll(Recorded):
    """The dice for one key. `faces` only ever grows, and survives undo; the first `count` are the ones in use."""

    class Source(models.TextChoices):
        APP = "app"
        TABLE = "table"

    class State(models.TextChoices):
        UNCONFIRMED = "unconfirmed"
        CONFIRMED = "confirmed"
        DISPUTED = "disputed"
        UPHELD = "upheld"

    ledger_name = "roll"

    key = models.SlugField(max_length=200, db_index=False)
    asked = models.SlugField(max_length=200, blank=True, db_index=False, help_text="The key that it now answers to.")
    place = models.SlugField(help_text="Where it is witnessed, such as battle:7.")
    target = models.SlugField(db_index=False, help_text="Whose it is there, such as army:12.")
    seq = models.PositiveIntegerField(help_text="The entry that last used it.")
    purpose = models.TextField()
    outcome = models.TextField(blank=True)
    source = models.CharField(max_length=8, choices=Source)
    sides = models.SmallIntegerField()
    faces = ArrayField(models.SmallIntegerField())
    count = models.SmallIntegerField()
    succeeds_on = ArrayField(models.SmallIntegerField(), blank=True)
    in_play = models.BooleanField(default=True)
    owner = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+", db_index=False)
    roller = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+", db_index=False)
    state = models.CharField(max_length=16, choices=State, default=State.UNCONFIRMED)
    witness = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+", db_index=False)
    guest_witness = models.BigIntegerField(null=True)
    objection = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "key"], name="one_roll_per_key")]
        indexes = [
            models.Index(
                fields=["owner"],
                condition=models.Q(in_play=True, state__in=["unconfirmed", "disputed"]),
                name="unsettled_rolls",
            ),
            models.Index(fields=["asked"], condition=~models.Q(asked=""), name="inherited_rolls"),
            models.Index(fields=["club"], condition=models.Q(in_play=False), name="kept_rolls"),
        ]

    @property
    def name(self) -> str:
        return self.asked or self.key

    @property
    def used(self) -> list[int]:
        return self.faces[: self.count]

    @property
    def shown(self) -> list[int]:
        """The faces in use, or none if only the number of successes was given."""
        return self.used if min(self.used) > 0 else []

    @property
    def hits(self) -> int | None:
        return chance.count_hits(self.used, self.succeeds_on) if self.succeeds_on else None

    @property
    def unsettled(self) -> bool:
        return self.in_play and self.state in (self.State.UNCONFIRMED, self.State.DISPUTED)

    @property
    def witnessed_by_guest(self) -> bool:
        return self.guest_witness is not None
