"""A design's lines are sentences with slots in them. The editor draws each slot as a box, and the rulebook as words."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from clubs.text import sentence


class Pick(NamedTuple):
    value: str
    label: str
    family: str = ""


@dataclass
class Slot:
    path: str  # such as charts.0.bands.2.low
    value: str
    kind: str  # text, prose, number or choice
    label: str
    options: Sequence[Pick] = ()
    needed: bool = False  # text that may not be left empty

    @property
    def words(self) -> str:
        return next((each.label for each in self.options if each.value == self.value), self.value)

    @property
    def families(self) -> list[tuple[str, list[Pick]]]:
        found: dict[str, list[Pick]] = {}
        for each in self.options:
            found.setdefault(each.family, []).append(each)
        return list(found.items())

    @property
    def is_lost(self) -> bool:
        return self.kind == "choice" and all(each.value != self.value for each in self.options)


@dataclass
class Aside:
    """Words that a reader is spared unless they matter. The editor then keeps them under More, unless `inline`."""

    shown: object
    parts: list[Any]
    inline: bool = False


@dataclass
class Rows:
    path: str
    kind: str  # conditions, effects and terms run on in one sentence. Others are a list
    adding: Mapping[str, str]  # by preset, each button's label
    lines: list["Line"]
    lead: str = ""


@dataclass
class Line:
    path: str
    title: str  # for a message
    parts: list[Any]
    rows: list[Rows] = field(default_factory=list)
    origin: str = ""

    @property
    def seen(self) -> list[Any]:
        """Its words and slots, as the editor first shows them."""
        return _flat(self.parts, lambda aside: aside.shown or aside.inline)

    @property
    def more(self) -> list[list[Any]]:
        return list(_hidden(self.parts))

    @property
    def slots(self) -> list[Slot]:
        return [each for each in _flat(self.parts, bool) if isinstance(each, Slot)]

    @property
    def lists(self) -> list[Rows]:
        return [rows for rows in self.rows if rows.kind not in _JOINTS and rows.lines]

    @property
    def words(self) -> str:
        said = [each if isinstance(each, str) else each.words for each in _flat(self.parts, lambda aside: aside.shown)]
        for rows in (each for each in self.rows if each.kind in _JOINTS and each.lines):
            said += [rows.lead, _JOINTS[rows.kind].join(line.words for line in rows.lines)]
        text = re.sub(r" ([,.:;”])|(“) ", r"\1\2", " ".join(filter(None, said)))
        return re.sub(r"([.?!:])[.:]", r"\1", text)

    @property
    def sentence(self) -> str:
        text = self.words
        return sentence(text) + ("" if text.endswith((".", "?", "!", ":")) else ":" if self.lists else ".")

    def walk(self, within: tuple[str, ...] = ()) -> Iterator[tuple["Line", tuple[str, ...]]]:
        yield self, (titles := (*within, self.title))
        for line in (line for rows in self.rows for line in rows.lines):
            yield from line.walk(titles)


_JOINTS = {"conditions": " ", "effects": "; ", "terms": ", plus ", "ranks": ", then "}


def _flat(parts: Iterable[Any], wanted: Any) -> list[Any]:
    return [
        each
        for part in parts
        for each in ((_flat(part.parts, wanted) if wanted(part) else []) if isinstance(part, Aside) else [part])
        if each
    ]


def _hidden(parts: Iterable[Any]) -> Iterator[list[Any]]:
    for aside in (each for each in parts if isinstance(each, Aside)):
        yield from _hidden(aside.parts) if aside.shown or aside.inline else [_flat(aside.parts, bool)]


def picks(labels: Mapping[str, str], family: str = "") -> list[Pick]:
    return [Pick(value, label, family) for value, label in labels.items()]


@dataclass
class Slots:
    """Makes the slots of one block."""

    block: Any
    path: str

    def _to(self, name: str) -> str:
        return f"{self.path}.{name}".lstrip(".")

    def _slot(self, name: str, kind: str, label: str, **more: Any) -> Slot:
        value = getattr(self.block, name)
        shown = "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)
        return Slot(self._to(name), shown, kind, label, **more)

    def text(self, name: str, label: str, *, needed: bool = True) -> Slot:
        return self._slot(name, "text", label, needed=needed)

    def prose(self, name: str, label: str) -> Slot:
        return self._slot(name, "prose", label)

    def number(self, name: str, label: str) -> Slot:
        return self._slot(name, "number", label)

    def choice(self, name: str, label: str, options: Mapping[str, str] | Sequence[Pick], nothing: str = "") -> Slot:
        listed = picks(options) if isinstance(options, Mapping) else list(options)
        return self._slot(name, "choice", label, options=[Pick("", nothing), *listed] if nothing else listed)

    def rows(self, name: str, kind: str, line: Callable[["Slots"], Line], add: Any, lead: str = "") -> Rows:
        """`add` is the label of the button that adds one, or several by their presets."""
        lines = [line(Slots(each, self._to(f"{name}.{at}"))) for at, each in enumerate(getattr(self.block, name))]
        return Rows(self._to(name), kind, add if isinstance(add, Mapping) else {"": add}, lines, lead)

    def line(self, what: str, parts: list[Any], *rows: Rows) -> Line:
        """A message names it by its place, as in “effect 2”."""
        return Line(self.path, f"{what} {self.place}", parts, list(rows), getattr(self.block, "origin", ""))

    def named_line(self, what: str, parts: list[Any], *rows: Rows) -> Line:
        return Line(self.path, self.block.name or f"{what} {self.place}", parts, list(rows), self.block.origin)

    @property
    def place(self) -> int:
        return int(self.path.rpartition(".")[2]) + 1
