"""The one way that game state is written. It keeps each value as it was before and after."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import Any, TypeVar

from ledger import values
from ledger.dice import Cup
from ledger.hindsight import OPENED, SHOWN
from ledger.models import Chain, Entry, Event, Recorded, Roll, Secret, Subject
from ledger.submit import Stage, Submit

R = TypeVar("R", bound=Recorded)


@dataclass(frozen=True)
class Change:
    row: Recorded
    before: dict[str, Any] | None  # None when the row is new
    after: dict[str, Any]
    lasting: bool = False  # undo leaves it alone
    secret: int | None = None


class Act:
    """One action while it runs, under the club's lock."""

    def __init__(self, submit: Submit, stage: Stage, chain: Chain, now: datetime, name: str = "") -> None:
        self.name = name  # the action's
        self.actor = submit.actor
        self.seen = submit.seen
        self.stage = stage
        self.now = now
        self.seq = chain.length + 1
        self.kind = Entry.Kind.MOVE
        self.own_game = False
        self.dice = Cup(self, chain.next_seed, submit)
        self.changes: list[Change] = []
        self.sentences: list[str] = []
        self.secret = stage.secret  # what is said and changed goes under this, and in the end so do the inputs
        self.whispers: dict[int, list[str]] = defaultdict(list)  # sentences, by secret
        self.subjects: dict[str, int] = {}
        self.undoes: list[Entry] = []
        self.events: list[Event] = []
        self.topics: set[str] = set()  # live pages to wake, besides those that show its subjects
        self.loaded: dict[str, Any] = {}  # by tag: state that is in memory and up to date, to save reading it again
        self.about(*stage.about)
        self.about(*stage.relies_on, role=Subject.Role.RELIED_ON)
        self.about(*(f"member:{pk}" for pk in (self.actor.member_id, stage.owner_id) if pk))

    @property
    def who(self) -> str:
        return f"{self.actor.guest_name} (a guest)" if self.actor.guest else values.mention(self.actor.member_id)

    @property
    def on_behalf_id(self) -> int | None:
        return None if self.actor.is_member(self.stage.owner_id) else self.stage.owner_id

    def say(self, sentence: str) -> None:
        (self.whispers[self.secret] if self.secret else self.sentences).append(sentence)

    def happened(self, kind: Event.Kind, row: Recorded) -> None:
        self.events.append(Event(kind=kind, subject=row.tag))

    def tell_everyone(self, sentence: str) -> None:
        """What those outside the secret read instead."""
        self.sentences.append(sentence)

    @contextmanager
    def sealing(self, secret: int | None) -> Iterator[None]:
        """A value must always be written under the same secret, or a copy that lacks one could not verify."""
        outer, self.secret = self.secret, secret
        try:
            yield
        finally:
            self.secret = outer

    def about(self, *tags: str, role: int = Subject.Role.ABOUT) -> None:
        for tag in tags:
            self.subjects[tag] = max(int(role), self.subjects.get(tag, 0))

    def shows(self, *member_ids: int | None) -> None:
        """These members learn something that was secret, so they cannot undo alone what they did before."""
        self.about(*(f"{SHOWN}:{pk}" for pk in member_ids if pk))

    def shows_everyone(self, keepers: Collection[int]) -> None:
        """The whole club learns what only `keepers` knew."""
        self.about(f"{OPENED}:{self.actor.club_id}")
        if self.actor.member_id not in keepers:
            self.shows(self.actor.member_id)

    def ids(self, kind: str, role: int = Subject.Role.ABOUT) -> list[int]:
        """The ids of this action's subjects of one type."""
        return [
            int(tag.partition(":")[2]) for tag, r in self.subjects.items() if r >= role and tag.startswith(f"{kind}:")
        ]

    def add(self, row: R, *, lasting: bool = False) -> R:
        row.club_id = self.actor.club_id
        row.save(force_insert=True)
        self._note(row, None, {name: getattr(row, name) for name in values.logged_fields(type(row))}, lasting)
        return row

    def set(self, row: Recorded, *, lasting: bool = False, **wanted: Any) -> None:
        """Change fields, named as in the table: `holder_id`, not `holder`."""
        assert row.club_id == self.actor.club_id
        after = {name: value for name, value in wanted.items() if getattr(row, name) != value}
        if not after:
            return
        before = {name: getattr(row, name) for name in after}
        type(row).everything.filter(pk=row.pk).update(**after)
        for name, value in after.items():
            setattr(row, name, value)
        self._note(row, before, after, lasting)
        if isinstance(row, Secret):
            if after.get("open"):
                self.shows_everyone(row.keepers)
            self.shows(*set(after.get("keepers", ())) - set(before.get("keepers", ())))

    def draft(self, row: Recorded, numbers: list[int]) -> None:
        """Write its `Draft`. It makes no entry, and wakes no page."""
        type(row).everything.filter(pk=row.pk).update(draft=numbers)
        row.draft = numbers  # type: ignore[attr-defined]

    def remove(self, row: Recorded) -> None:
        self.set(row, removed=True)

    def _note(self, row: Recorded, before: dict[str, Any] | None, after: dict[str, Any], lasting: bool) -> None:
        written = None if before is None else values.of_fields(row, before)
        secret = None if isinstance(row, Secret | Roll) else self.secret
        self.changes.append(Change(row, written, values.of_fields(row, after), lasting, secret))
        if not lasting:
            self.about(*{row.scope(name) for name in after}, role=Subject.Role.CHANGED)
