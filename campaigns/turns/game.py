"""A campaign of a system that has state of its own, as an action or a page loads it; and one part of that."""

from abc import ABC, abstractmethod
from typing import Any, Generic, TypeVar

from campaigns.models import Campaign
from campaigns.notices import announcements
from campaigns.rulebook import house_rules
from clubs.errors import refuse_if, require
from ledger.models import Event
from ledger.recorder import Act
from ledger.submit import Actor, Stage

Pack = TypeVar("Pack")


class Game(ABC, Generic[Pack]):
    @property
    @abstractmethod
    def root(self) -> Any:
        """The system's own row for the campaign."""

    @abstractmethod
    def is_player(self, actor: Actor) -> bool:
        """Would they gain or lose by a ruling?"""

    @property
    def game(self) -> Any:
        return self

    @property
    def club_id(self) -> int:
        return self.root.club_id

    @property
    def campaign(self) -> Campaign:
        return self.root.campaign

    @property
    def pack(self) -> Pack:
        return house_rules.rules_of(self.campaign).pack

    def announce(self, act: Act, news: str, about: Any = None) -> None:
        """To the club's chat, with a link to the campaign or to that row."""
        announcements.to_club(act, "results", self.campaign.name, [news], (about or self.root).get_absolute_url())

    def staged(self, target: str, *scopes: str, **more: Any) -> Stage:
        tag, version = self.campaign.tag, house_rules.rules_of(self.campaign).version
        return Stage(target, scopes, (self.root.tag, tag, target), place=tag, rules=version, **more)

    @property
    def stage(self) -> Stage:
        return self.staged(self.root.tag)


class Part:
    """A player's side, or a battle. It is a dataclass whose first field is the game."""

    @property
    def game(self) -> Any:
        return next(iter(vars(self).values()))

    @property
    def club_id(self) -> int:
        return self.game.club_id

    @property
    def campaign(self) -> Campaign:
        return self.game.campaign

    def is_player(self, actor: Actor) -> bool:
        return self.game.is_player(actor)


def in_phase(state: Game[Any] | Part, *phases: Any) -> None:
    root = state.game.root
    now = root.get_phase_display()
    require(root.phase in phases, f"That belongs to “{phases[0].label}”, and the campaign is at “{now}”.")
    refuse_if(getattr(state, "gone", None))


def finish(act: Act, game: Game[Any], news: str) -> None:
    act.set(game.campaign, finished=True)
    act.happened(Event.Kind.FINISHED, game.campaign)
    game.announce(act, news)
