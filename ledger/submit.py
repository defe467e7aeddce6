"""Who is acting, what they sent along, and the part of the game that they are acting on."""

from dataclasses import dataclass
from typing import Protocol

from clubs.models import Member


@dataclass(frozen=True)
class Actor:
    """A member; or a guest, known by the id of their place in one battle; or, with neither, the system."""

    club_id: int
    member: Member | None = None
    guest: int | None = None
    guest_name: str = ""

    @classmethod
    def of(cls, member: Member) -> "Actor":
        return cls(member.club_id, member)

    @property
    def member_id(self) -> int | None:
        return self.member.pk if self.member else None

    @property
    def is_admin(self) -> bool:
        return bool(self.member and self.member.is_admin)

    @property
    def tag(self) -> str:
        return f"member:{self.member.pk}" if self.member else f"guest:{self.guest}" if self.guest else "system"

    def is_member(self, member_id: int | None) -> bool:
        return self.member is not None and self.member.pk == member_id


@dataclass(frozen=True)
class TableRoll:
    """What real dice showed: their faces, or only how many succeeded."""

    faces: tuple[int, ...] = ()
    hits: int | None = None


@dataclass(frozen=True)
class Submit:
    actor: Actor
    key: str = ""  # one-time: a repeat returns the first result
    seen: int | None = None  # the club's revision when the page was drawn
    table: tuple[TableRoll, ...] | None = None  # None for app dice; else the answers, in the order asked
    or_app: bool = False  # table dice are only a preference, so the app rolls where they are not allowed


@dataclass(frozen=True)
class Stage:
    """How the ledger files an action on some part of the game."""

    target: str
    scopes: tuple[str, ...] = ()  # a change to one of these since the page was drawn makes the submit stale
    about: tuple[str, ...] = ()
    relies_on: tuple[str, ...] = ()
    owner_id: int | None = None
    place: str = ""  # where its rolls are witnessed
    rules: int | None = None  # the rule pack's version
    secret: int | None = None  # seals the action's inputs, result, sentences and changes


@dataclass(frozen=True)
class Hall:
    """The club itself, as something to act on."""

    club_id: int

    @property
    def stage(self) -> Stage:
        return Stage(f"club:{self.club_id}")


class Staged(Protocol):
    @property
    def club_id(self) -> int: ...

    @property
    def stage(self) -> Stage: ...
