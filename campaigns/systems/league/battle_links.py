"""A league's games are battles, which other pages and undo also change. This keeps the league in step with them."""

from typing import Any

from campaigns.models import Army, Battle
from campaigns.notices import announcements
from campaigns.systems.league import wording
from campaigns.systems.league.models import League, Pairing
from campaigns.systems.league.state import Season, load_fight, load_season
from clubs.errors import require
from clubs.prepared import prepared
from ledger.models import Entry
from ledger.recorder import Act, Change

_linked = prepared(lambda battles: Pairing.objects.filter(battle__in=battles).values_list("pk", "league"))


def follow_battles(act: Act, **_: Any) -> None:
    battles = [change for change in act.changes if isinstance(change.row, Battle)]
    if battles and not act.ids("league"):
        for change in battles:
            if change.before is None:
                _adopt(act, change.row)  # type: ignore[arg-type]
        for pk, league in _linked([change.row.pk for change in battles]):
            tag = f"league:{league}"
            act.loaded[tag] = load_season(league) if tag in act.loaded else load_fight(pk).season
            act.about(f"pairing:{pk}", tag)
    for pk in act.ids("league"):
        if not (season := act.loaded.get(f"league:{pk}")) and League.objects.filter(pk=pk).exists():
            season = act.loaded[f"league:{pk}"] = load_season(pk)
        if season:
            _keep_closed_rounds(act, season)
        if season and not act.undoes:
            _post_results(act, season)


def _adopt(act: Act, battle: Battle) -> None:
    """A battle in a league's campaign between two players who are paired is their league game."""
    waiting = Pairing.objects.filter(
        league__campaign__host=battle.campaign_id, league__campaign__finished=False, battle=None, forfeit=""
    )
    found = waiting.exclude(second=None).select_related(*Pairing.PEOPLE).order_by("round__number", "id")
    if not found:
        return
    armies = list(Army.objects.filter(battle=battle).values_list("member", flat=True))
    for pairing in found:
        players = [each.pk for each in pairing.players]
        if armies in (players, players[::-1]):
            act.set(pairing, battle_id=battle.pk, swapped=armies != players, accepted=True)
            return


def _alters_a_result(change: Change) -> bool:
    row, before = change.row, change.before or {}
    if isinstance(row, Battle):
        return bool(before.keys() & {"winner", "margin", "scores"} and before.get("margin", row.margin))
    return isinstance(row, Pairing) and "marks" in before


def _keep_closed_rounds(act: Act, season: Season) -> None:
    """Later rounds were paired on their results, so only an organiser changes one, and nobody leaves it unplayed."""
    altered = {change.row.tag for change in act.changes if _alters_a_result(change)}
    for game in season.at_hand if altered and act.kind != Entry.Kind.RULING else ():
        if game.battle and {game.tag, game.battle.tag} & altered and game.closed:
            organises = season.campaign.is_run_by(act.actor) or game.battle.campaign.is_run_by(act.actor)
            closed = f"That round of {season.campaign.name} has closed."
            require(act.undoes and organises, f"{closed} Only an organiser's ruling can change its result now.")
            require(game.decided or game.hosted, f"{closed} Enter another result or a forfeit for that game instead.")


def _post_results(act: Act, season: Season) -> None:
    settled = {c.row.tag for c in act.changes if {"verdict", "forfeit"} & c.after.keys()}
    games = [game for game in season.at_hand if {game.tag, f"battle:{game.battle_id}"} & settled]
    if lines := [wording.result(game) for game in games if game.final and game.second]:
        with act.sealing(None):
            path = season.league.get_absolute_url()
            announcements.to_club(act, "results", season.campaign.name, lines, path, season.campaign.pk)
