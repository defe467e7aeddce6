"""Who may act on a campaign, an army in it, or an army's way through a sequence."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from campaigns.actions.scribes import holds_the_pen, note_scribe
from campaigns.systems.own import storage
from campaigns.systems.own.models import Contender, Passage, Venture
from campaigns.systems.own.rules.prompts import Closed
from campaigns.systems.own.state import Banner, Enterprise, Way, load_banner, load_enterprise, load_way
from campaigns.turns.seats import organiser
from clubs.errors import Forbidden, Refusal, require
from ledger.actions import Actions, Address
from ledger.recorder import Act
from ledger.submit import Actor


def speaks_for(state: Banner | Way, actor: Actor) -> bool:
    """Its player or, for one with no account, an organiser; and at a battle, whoever is entering that side."""
    player, army = state.contender.member, state.passage.army if isinstance(state, Way) else None
    in_their_place = player.user_id is None and state.campaign.is_run_by(actor)
    return actor.is_member(player.pk) or in_their_place or bool(army and holds_the_pen(army, actor))


def keeps_its_secrets(state: Banner | Way, actor: Actor) -> bool:
    return not state.game.pack.has_secrets or state.contender.secret.known_to(actor.member)


def commands(state: Banner | Way, actor: Actor) -> None:
    contender = state.contender
    if not speaks_for(state, actor):
        raise Forbidden(f"Only {contender.member.name} can do that for {contender.name}.")
    if not keeps_its_secrets(state, actor):
        raise Forbidden(f"{contender.name} has secrets that you do not keep. An organiser can see them from the desk.")


def unfinished(state: Any, actor: Actor | None = None) -> None:
    require(not state.campaign.finished, "This campaign is over.")


def under_way(state: Any, actor: Actor | None = None) -> None:
    unfinished(state)
    require(state.game.venture.turn, "The organiser has not begun the campaign yet.")


@contextmanager
def by_the_rules() -> Iterator[None]:
    try:
        yield
    except Closed as closed:
        raise Refusal(str(closed)) from None


def _settle_venture(act: Act, game: Enterprise) -> None:
    if act.changes or game.world.notes:
        storage.save(act, game, game.contenders if act.name in EVERYONES else ())


def _settle_banner(act: Act, banner: Banner) -> None:
    storage.save(act, banner.enterprise, [banner.contender], banner.contender if act.name in PRIVATE else None)


def _settle_way(act: Act, way: Way) -> None:
    game, table = way.enterprise, way.table
    vars(way).pop("prompt", None)
    storage.save_run(act, game, way.play.run, way.passage)
    rosters = {army.roster_id for army in table.armies} if table else {way.contender.roster_id}
    if table and way.passage.army:
        note_scribe(act, way.passage.army)
        act.loaded[table.battle.tag] = table
    storage.save(act, game, [each for each in game.contenders if each.roster_id in rosters], way.contender)


EVERYONES = (
    *("begin_venture", "adopt_design", "close_turn", "close_turn_on_time"),
    *("finish_venture", "finish_at_its_goal"),
)
PRIVATE = ("use_menu", "give_order")

on_venture = Actions(Address("ventures", Venture), load_enterprise, who=organiser, settle=_settle_venture)
on_banner = Actions(Address("contenders", Contender), load_banner, who=commands, settle=_settle_banner)
on_way = Actions(Address("passages", Passage), load_way, who=commands, settle=_settle_way)
