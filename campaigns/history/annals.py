"""What a game system tells the chronicle of its history. All of it must be fit for the whole club to read."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db import models
from django.utils.safestring import SafeString

from campaigns.models import Campaign
from ledger.models import Entry
from ledger.recorder import Change
from rosters.models import Roster, Unit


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


@dataclass(frozen=True)
class Annals:
    """A game system's part of the contract."""

    news: Collection[str] = ()  # the actions that are news in themselves. So is any entry that has an event
    fallen: Callable[[Campaign], list[Fallen]] = lambda campaign: []  # those who have died for good
    # Asked of each change in every action, so it must make no query unless a general dies or comes back.
    fate_of_general: Callable[[Change], Fate | None] = lambda change: None
    # An entrant's history besides its battles, oldest first; or that of one unit, which is then all of the units.
    deeds: Callable[[Campaign, Roster, Sequence[Unit], Unit | None], list[Deed]] = lambda *_: []
    parts_played: Callable[[Unit], dict[int, str]] = lambda unit: {}  # by army, a sentence on how the unit fared


def standing(tag: str) -> models.QuerySet[Entry]:
    """The entries about something that have not been taken back, newest first."""
    found = Entry.objects.filter(subjects__tag=tag, reversal=None).exclude(kind=Entry.Kind.REVERSAL)
    return found.order_by("-subjects__seq")
