"""Whom a campaign is waiting for, and what happens at its deadline. A battle's own waits are the engine's."""

from datetime import timedelta

from campaigns.systems.own.actions import desk
from campaigns.systems.own.models import Contender
from campaigns.systems.own.rules import turns
from campaigns.systems.own.state import Enterprise
from campaigns.turns.waiting import Otherwise, Owed, Wait
from clubs.text import counted

WARNING = timedelta(days=1)


def _wait(game: Enterprise, contender: Contender, what: str, kind: str) -> Wait[Contender]:
    """For a player who has no account, it leads an organiser to that player's side."""
    path = game.venture.get_absolute_url() + ("" if contender.member.user_id else f"?as={contender.pk}")
    return Wait(contender, what, game.venture.ends_at, path, kind)


def owed(game: Enterprise) -> Owed:
    venture, design, long_ago = game.venture, game.pack, game.campaign.created_at
    home, until = venture.get_absolute_url(), venture.ends_at
    if game.campaign.finished:
        return
    if game.matters:
        yield Wait(None, f"Settle {counted(len(game.matters), 'matter')}", None, f"{home}desk/", "matter")
    for passage in (each for each in game.passages if not each.army and not game.waits_for(each)):
        unnamed = "Finish what you began" if passage.sequence == "menu" else "Make your next choice or roll"
        name = getattr(design.named.get(passage.sequence), "name", unnamed)
        yield _wait(game, game.contender(pk=passage.contender_id), name, "step")
    if not venture.turn:
        if game.contenders[1:]:
            yield Wait(None, "Begin the campaign", None, f"{home}desk/", "begin")
        return
    yield from (_wait(game, each, "Give your orders", "turn") for each in game.writing)
    fighting = any(each.army and each.army.begun for each in game.passages)
    if turns.goal_is_met(game.world, game.world.armies.values()) and not fighting:
        yield Otherwise(desk.finish_at_its_goal, venture.pk, long_ago)
    elif design.orders and not game.writing and not any(each.army is None for each in game.passages):
        yield Otherwise(desk.close_turn_on_time, venture.pk, long_ago)
    elif until:
        yield Otherwise(desk.close_turn_on_time, venture.pk, until)
        if not venture.reminded and game.world.now.days > 1:
            yield Otherwise(desk.remind_of_turn, venture.pk, until - WARNING)
