"""An army list as it was read, before anything is guessed or stored."""

from dataclasses import dataclass, field
from decimal import Decimal

LARGEST_LIST = 5 * 1024 * 1024


class ListError(Exception):
    """The text is not a list that can be read. The message says why."""


@dataclass
class ParsedUnit:
    name: str
    models: int
    points: Decimal
    category: str
    options: list[str] = field(default_factory=list)


@dataclass
class ParsedList:
    name: str = ""
    faction: str | None = None
    stated_points: Decimal | None = None
    units: list[ParsedUnit] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    @property
    def points(self) -> Decimal:
        return sum((unit.points for unit in self.units), Decimal(0))
