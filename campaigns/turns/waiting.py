"""Whom a map campaign is waiting for, and how they hear of it: the inbox, reminders and the calendar."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Generic, Protocol, TypeVar

from django.utils import timezone

from campaigns.models import Campaign, Waiting
from campaigns.notices import announcing
from campaigns.notices.diary import Appointment
from ledger.recorder import Act


class Player(Protocol):
    @property
    def name(self) -> object: ...

    @property
    def tag(self) -> str: ...

    @property
    def commanders(self) -> list[int]:
        """The member, then any stand-in."""


P = TypeVar("P", bound=Player, covariant=True)


def _by(until: datetime | None, joint: str = ", ") -> str:
    return f"{joint}by {timezone.localtime(until):%a %-d %b, %H:%M}" if until else ""


@dataclass(frozen=True)
class Wait(Generic[P]):
    player: P
    what: str  # as an order to them
    until: datetime | None
    path: str
    told: bool = False  # the member's inbox has it already, from the battle's own row

    @property
    def message(self) -> str:
        """For a chat post."""
        return f"{self.player.name}, it is over to you. {self.what}{_by(self.until)}:"


def in_hours(act: Act, hours: int) -> datetime:
    return act.now + timedelta(hours=hours)


def call_on(act: Act, campaign: Campaign, players: Iterable[Player], what: str, by: datetime | None, path: str) -> None:
    subject, text = f"{campaign.name}: {what}", f"{what}{_by(by)}."
    announcing.to_members(act, "reminders", [(pk, subject, text, path) for each in players for pk in each.commanders])


def inbox_rows(source: str, where: str, waits: Iterable[Wait[Player]]) -> Iterator[Waiting]:
    """Each member's first."""
    seen = set()
    for wait in waits:
        for pk in wait.player.commanders[wait.told :]:
            if pk not in seen:
                seen.add(pk)
                detail = where + _by(wait.until, " · ")
                yield Waiting(member_id=pk, source=source, kind="turn", title=wait.what, detail=detail, path=wait.path)


def appointments(campaign: Campaign, when: str, waits: Iterable[Wait[Player]], ids: set[int]) -> Iterator[Appointment]:
    """`when` tells this turn and phase from the others."""
    for wait in waits:
        if wait.until and ids & set(wait.player.commanders):
            key = f"{wait.player.tag}:{when}:{wait.path}"
            yield Appointment(key, f"{campaign.name}: {wait.what}", wait.until, "", wait.path)
