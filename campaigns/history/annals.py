"""What a game system tells the chronicle of its history. All of it must be fit for the whole club to read."""

from dataclasses import dataclass
from datetime import datetime

from django.db import models
from django.utils.safestring import SafeString

from ledger.models import Entry


class DeedKind(models.TextChoices):
    BATTLE = "battle"
    WOUND = "wound"
    DEATH = "death"
    RANK = "rank"
    DEED = "deed"


@dataclass(frozen=True)
class Deed:
    """One line of a timeline."""

    at: datetime
    kind: DeedKind
    text: str
    entry: int | None = None
    battle: int | None = None


@dataclass(frozen=True)
class Fallen:
    subject: str  # its row's tag, such as unit:7
    name: str
    army: str
    member: int
    general: bool
    shield: SafeString
    note: str = ""
    unit: int | None = None  # if it has a saga


@dataclass(frozen=True)
class Fate:
    """A general has just died, or has come back."""

    who: Fallen
    dead: bool


def standing(tag: str) -> models.QuerySet[Entry]:
    """The entries about something that have not been taken back, newest first."""
    found = Entry.objects.filter(subjects__tag=tag, reversal=None).exclude(kind=Entry.Kind.REVERSAL)
    return found.order_by("-subjects__seq")
