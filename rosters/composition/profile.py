"""What a composition profile is made of: flat rows and groups, each with the origin of its values."""

from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, model_validator

from rosters import terms

Origin = Literal["published", "other", "ruling", "house"]
Category = Literal["characters", "lords", "heroes", "core", "special", "rare", "mercenaries", "allies"]
Kind = Literal["war_machine", "war_beast", "swarm", "chariot", "monster", "behemoth", "cavalry"]
_PRINTABLE = r"^[^\x00-\x08\x0b-\x1f]*$"
Slug = Annotated[str, StringConstraints(pattern=r"^[a-z0-9_-]{1,40}$")]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200, pattern=_PRINTABLE)]
Prose = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=2000, pattern=_PRINTABLE)]


def _number(title: str, low: int = 0, high: int = 99_999, **options: Any) -> Any:
    return Field(title=title, ge=low, le=high, **options)


def _ticks(title: str, labels: dict[str, str], **options: Any) -> Any:
    return Field(title=title, json_schema_extra={"labels": dict(labels)}, **options)


def _size() -> Any:
    return Field("", title="Army size", description="None for every size.", json_schema_extra={"refers": "sizes"})


class Part(BaseModel):
    """A row, or a group of values. `origins` names the values whose origin differs from the rest."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    origin: Origin = "published"
    origins: dict[Slug, Origin] = Field(default_factory=dict)

    def origin_of(self, name: str) -> Origin:
        return self.origins.get(name, self.origin)

    @model_validator(mode="after")
    def _origins_name_values(self) -> Self:
        if strays := sorted(self.origins.keys() - type(self).model_fields.keys()):
            raise ValueError(f"there is an origin for “{strays[0]}”, but no such value")
        return self


class Basics(Part):
    needs_general: bool = Field(True, title="A list needs a general")
    round_up: bool = Field(False, title="Round each unit's cost up to a whole point")
    unchecked: tuple[Prose, ...] = Field((), title="What is not checked")


class CategoryRow(Part):
    key: Slug
    name: Name = Field(title="Name")
    categories: tuple[Category, ...] = _ticks("Counts", terms.CATEGORIES, min_length=1)


class Share(CategoryRow):
    least: int | None = _number("At least, in percent", high=100, default=None)
    most: int | None = _number("At most, in percent", high=100, default=None)

    @model_validator(mode="after")
    def _can_be_met(self) -> Self:
        if self.least is not None and self.most is not None and self.least > self.most:
            raise ValueError(f"{self.name} cannot be at least {self.least}% and at most {self.most}%")
        return self


class Slots(CategoryRow):
    bound: Literal["most", "least"] = _ticks("Limit", {"most": "At most", "least": "At least"}, default="most")
    small: int = _number("Slots in a smaller game")
    full_from: int = _number("A full game starts at, in points")
    full: int = _number("Slots in a full game")
    step: int = _number("Each further, in points", low=1)
    more: int = _number("Adds slots")

    def at(self, points_limit: int) -> int:
        if points_limit < self.full_from:
            return self.small
        return self.full + (points_limit - self.full_from) // self.step * self.more


class Size(Part):
    """Runs up to where the next one starts, so sizes cannot overlap or leave a gap."""

    key: Slug
    name: Name = Field(title="Name")
    low: int = _number("From, in points")


class Copies(Part):
    categories: tuple[Category, ...] = _ticks("Entries from", terms.CATEGORIES, min_length=1)
    size: str = _size()
    most: int = _number("Copies of one entry, at most")


class MarkLimits(Part):
    size: str = _size()
    zero_to_percent: int = _number("0-X allows this percentage of X, rounded up", high=1000)
    one_of_a_kind: int = _number("One of a Kind, at most")
    once_per_army: int = _number("Once per Army, at most")


class EntryLimit(Part):
    name: Name = Field(title="Entry")
    most: int = _number("Copies, at most")
    per_points: int | None = _number("For each full, in points", low=1, default=None, description="Empty for in all.")

    def at(self, points_limit: int) -> int:
        return self.most * (points_limit // self.per_points if self.per_points else 1)


class UnitCount(Part):
    least: int = _number("Units that are not characters, at least", default=0)
    not_counted: tuple[Kind, ...] = _ticks("Do not count", terms.TRAITS, default=())
    as_one: tuple[Kind, ...] = _ticks("Count as one, however many", terms.TRAITS, default=())


class Profile(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    format: Literal[1]
    key: Slug
    version: int = _number("Version", low=1)
    name: Name
    credit: Prose

    basics: Basics = Field(default_factory=Basics, title="Basics")
    shares: tuple[Share, ...] = Field((), title="Shares of the points limit")
    slots: tuple[Slots, ...] = Field((), title="Slots")
    sizes: tuple[Size, ...] = Field((), title="Army sizes")
    copies: tuple[Copies, ...] = Field((), title="Copies of one entry")
    marks: tuple[MarkLimits, ...] = Field((), title="Marked models and upgrades")
    entries: tuple[EntryLimit, ...] = Field((), title="Army book limits")
    units: UnitCount = Field(default_factory=UnitCount, title="Number of units")

    def size_at(self, points_limit: int) -> str:
        reached = [size for size in self.sizes if size.low <= points_limit]
        return max(reached, key=lambda size: size.low).key if reached else ""

    @model_validator(mode="after")
    def _rows_agree(self) -> Self:
        for section in ("shares", "slots", "sizes"):
            keys = [row.key for row in getattr(self, section)]
            if len(set(keys)) < len(keys):
                raise ValueError(f"two rows of {section} have the same key")
        starts = sorted(size.low for size in self.sizes)
        if starts and (starts[0] or len(set(starts)) < len(starts)):
            raise ValueError("one army size must start at 0, and no two at the same points")
        sizes = {size.key for size in self.sizes}
        marked = [row.size for row in self.marks]
        for size in (*(row.size for row in self.copies), *marked):
            if size and size not in sizes:
                raise ValueError(f"there is no army size “{size}”")
        if len(set(marked)) < len(marked) or ("" in marked and len(marked) > 1):
            raise ValueError("two rows of marks apply to the same army size")
        return self
