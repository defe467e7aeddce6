"""What a game system puts on a place, for one viewer. Plain Python, so that rules can use it."""

from dataclasses import dataclass, field
from string import ascii_uppercase
from typing import Literal, NamedTuple

Arms = tuple[str, str, str]  # a colour, a trim and a pattern, from rosters.heraldry


class Flag(NamedTuple):
    """One force. Colours alone would not say whose it is, so it shows its army's letter after its number."""

    army: str
    seat: int  # from 0, in the order of joining
    number: int
    arms: Arms

    @property
    def letter(self) -> str:
        again, letter = divmod(self.seat, 26)
        return (ascii_uppercase[again - 1] if again else "") + ascii_uppercase[letter]

    @property
    def label(self) -> str:
        return f"{self.number}{self.letter}"  # the other way round, it would read as a hex's name


@dataclass
class Mark:
    owner: str = ""
    arms: Arms | None = None
    flags: list[Flag] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # its tags and counters, in words
    seen: Literal["now", "old", "never"] = "now"
    when: str = ""  # such as "turn 3", if it is old
