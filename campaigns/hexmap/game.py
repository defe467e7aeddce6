"""A campaign whose players move armies on a hex map, by orders that they can draft in secret."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import chain
from typing import Annotated, Any

from campaigns.hexmap import atlas
from campaigns.hexmap.rules.maps import MOST_HEXES, Map
from campaigns.notices import announcements
from campaigns.turns import waiting
from campaigns.turns.game import Game, Pack
from campaigns.turns.seats import Ruler, ruling
from clubs.api.fields import Count
from clubs.models import Member
from clubs.text import counted
from ledger.recorder import Act

HexNumber = Annotated[int, Count(0, MOST_HEXES - 1), "Its number, counted along each row from 0."]


class MapGame(Game[Pack]):
    """Its root has a `turn` and a `phase`, and is read through `atlas.SHEETS.with_latest`."""

    @cached_property
    def sheet(self) -> atlas.Sheet | None:
        return atlas.SHEETS.latest_with(self.root)

    @property
    def map(self) -> Map:
        assert self.sheet is not None
        return self.sheet.map

    def adopt(self, act: Act, map: Map) -> None:
        atlas.adopt(act, self.campaign, map, self.sheet.picture_id if self.sheet else None)
        self.sheet = atlas.sheet_of(self.campaign.pk)

    def announce_turn(self, act: Act, news: str) -> None:
        act.say(f"Turn {self.root.turn} begins.")
        title = f"{self.campaign.name}, turn {self.root.turn}"
        announcements.to_club(act, "pairings", title, [news], self.root.get_absolute_url())

    def set_clock(self, act: Act, hours: int, rows: Iterable[Any], field: str = "deadline") -> None:
        """An organiser's ruling."""
        for row in rows:
            act.set(row, **{field: waiting.in_hours(act, hours)})  # type: ignore[arg-type]
        when = f"in {counted(hours, 'hour')}" if hours else "now"
        act.say(f"{act.who} set the clock to run out {when}.")
        ruling(act, self)

    def moves_in(self, orders: Any, committed: list[int]) -> dict[int, int]:
        """By army, its hex: as drafted this turn, or else as committed in it."""
        turn = self.root.turn
        moves = orders.draft[1:] if orders.draft[:1] == [turn] else committed if orders.turn == turn else []
        return dict(zip(moves[::2], moves[1::2], strict=True))


def as_stored(moves: Mapping[int, int]) -> list[int]:
    """An army and its hex, then the next."""
    return list(chain.from_iterable(moves.items()))


def stand_ins(me: Member, ruler: Ruler, playing: Iterable[Ruler]) -> list[Member]:
    """Those who could stand in for the ruler."""
    taken = {pk for each in playing for pk in each.commanders} - {ruler.stand_in_id}
    return [each for each in me.club.active_members if each.user_id and each.pk not in taken]
