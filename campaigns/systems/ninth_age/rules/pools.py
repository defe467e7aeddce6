"""Each side's magic dice in one turn."""

from dataclasses import dataclass, replace

from campaigns.systems.ninth_age.rules.pack import Pack
from clubs.errors import require
from clubs.text import counted
from ledger.chance import Dice, Key


@dataclass(frozen=True)
class Pool:
    dice: int
    used: int = 0
    extra: int = 0  # gained since the Flux

    def usable(self, pack: Pack) -> int:
        return min(self.dice, pack.pools.most_used - self.used)

    def has_room(self, pack: Pack) -> bool:
        return self.extra < pack.pools.most_extra

    def spend(self, count: int, pack: Pack) -> "Pool":
        require(count <= self.dice, f"The pool has {counted(self.dice, 'die', 'dice')} left. Use no more than that.")
        most = pack.pools.most_used
        require(self.used + count <= most, f"A side uses {most} dice in a turn at most, so {most - self.used} more.")
        return replace(self, dice=self.dice - count, used=self.used + count)

    def lose(self, count: int) -> "Pool":
        return replace(self, dice=max(self.dice - count, 0))

    def gain(self, pack: Pack) -> "Pool":
        require(self.has_room(pack), no_room(pack))
        return replace(self, dice=self.dice + 1, extra=self.extra + 1)


def no_room(pack: Pack) -> str:
    return f"A side gains {counted(pack.pools.most_extra, 'extra die', 'extra dice')} in a turn at most."


def flux(pack: Pack, dice: Dice, *, key: Key) -> tuple[Pool, Pool]:
    """The power dice, and the dispel dice."""
    faces = dice.roll(pack.flux.dice, key=key, purpose="Magic Flux")
    dice.note(f"{sum(faces)} power, {max(faces)} dispel")
    return Pool(sum(faces)), Pool(max(faces))


def channel(pool: Pool, models: int, pack: Pack, dice: Dice, *, key: Key, purpose: str) -> Pool:
    """`models` channel, and are not fleeing."""
    require(pool.has_room(pack), no_room(pack))
    (face,) = dice.roll(1, key=key, purpose=purpose)
    gains = face + models >= pack.pools.channel_on
    dice.note(f"{face} + {models}: {'one more die' if gains else 'nothing'}")
    return pool.gain(pack) if gains else pool
