"""A league's games are battles, which other pages also change. This finds the league, and posts its results."""

from typing import Any

from campaigns.models import Army, Battle
from campaigns.notices import announcements
from campaigns.systems.league import wording
from campaigns.systems.league.models import League, Pairing
from campaigns.systems.league.state import Season, load_season
from ledger.recorder import Act


def follow_battles(act: Act, **_: Any) -> None:
    battles = [change for change in act.changes if isinstance(change.row, Battle)]
    touched = set(act.ids("league"))
    if battles and not touched:
        for change in battles:
            if change.before is None:
                _adopt(act, change.row)  # type: ignore[arg-type]
        linked = Pairing.objects.filter(battle__in=[change.row.pk for change in battles])
        for pk, league in linked.values_list("pk", "league"):
            touched.add(league)
            act.about(f"pairing:{pk}")
    for pk in touched:
        tag = f"league:{pk}"
        act.about(tag)
        if not (season := act.loaded.get(tag)) and League.objects.filter(pk=pk).exists():
            season = act.loaded[tag] = load_season(pk)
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


def _post_results(act: Act, season: Season) -> None:
    settled = {c.row.tag for c in act.changes if {"verdict", "forfeit"} & c.after.keys()}
    games = [game for game in season.pairings if {game.tag, f"battle:{game.battle_id}"} & settled]
    if lines := [wording.result(game) for game in games if game.final and game.second]:
        with act.sealing(None):
            path = season.league.get_absolute_url()
            announcements.to_club(act, "results", season.campaign.name, lines, path, season.campaign.pk)
