"""What follows from any action that touches a league: its inbox rows, its deadlines, and news of its results."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from campaigns.models import Army, Battle, Verdict, Waiting
from campaigns.notices import announcing
from campaigns.systems.league import wording
from campaigns.systems.league.actions import closing, lists, reporting, rounds
from campaigns.systems.league.models import Competitor, League, Pairing
from campaigns.systems.league.state import Season, load_season
from campaigns.turns import deadlines, inbox
from clubs.text import counted
from ledger.recorder import Act


def rewrite(act: Act, **_: Any) -> None:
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
            season = load_season(pk)
        inbox.store(act, [tag], list(_inbox(season)) if season else [])
        deadlines.keep(act, tag, _deadlines(season) if season else [])
        if season and not act.undoes:
            _post_results(act, season)


def _adopt(act: Act, battle: Battle) -> None:
    """A battle in a league's campaign between two players who are paired is their league game."""
    waiting = Pairing.objects.filter(
        league__campaign__host=battle.campaign_id, league__campaign__finished=False, battle=None, forfeit=""
    )
    people = ("first__member", "second__member", "first_stand_in", "second_stand_in")
    if not (found := list(waiting.exclude(second=None).select_related(*people).order_by("round__number", "id"))):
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
            announcing.to_club(act, "results", season.campaign.name, lines, season.league.get_absolute_url())


def _inbox(season: Season) -> Iterator[Waiting]:
    league, home = season.league, season.league.get_absolute_url()

    def row(member_id: int, kind: str, title: str, path: str, detail: str = "") -> Waiting:
        detail = " · ".join(filter(None, [season.campaign.name, detail]))
        return Waiting(member_id=member_id, source=league.tag, kind=kind, title=title, detail=detail, path=path)

    if season.campaign.finished:
        return
    to_play: dict[tuple[int, bool], list[Pairing]] = defaultdict(list)
    for game in sorted(season.unplayed, key=lambda game: game.round.number if game.round else 0):
        for player in game.players if game.accepted else game.players[1:]:
            to_play[player.pk, game.accepted].append(game)
    for (pk, accepted), (game, *later) in to_play.items():
        other = next(each.name for each in game.players if each.pk != pk)
        title = (
            f"Play {other}{f' at table {game.table}' * bool(game.table)}" if accepted else f"Answer {other}'s challenge"
        )
        when = f"round {game.round.number}, {wording.terms(game.round)}" if game.round else ""
        detail = " · ".join(filter(None, [when, f"{len(later)} more after it" * bool(later)]))
        yield row(pk, "game" if accepted else "challenge", title, game.get_absolute_url(), detail)
    for each in season.without_a_list():
        due = f"by {wording.moment(league.lists_due)}" if league.lists_due else ""
        yield row(each.member_id, "list", "Hand in your list", each.get_absolute_url(), due)
    handed = sum(each.list_state == Competitor.ListState.SUBMITTED for each in season.playing)
    pairs = not (season.current or season.drafts or league.format == League.Format.OPEN or season.starts_at)
    for pk in season.campaign.organiser_ids:
        if handed:
            yield row(pk, "approval", f"Approve {counted(handed, 'list')}", f"{home}desk/")
        if season.drafts:
            yield row(pk, "round", "Publish the pairings", f"{home}desk/")
        elif pairs and len(season.playing) > 1:
            yield row(pk, "round", f"Pair round {len(season.rounds) + 1}", f"{home}desk/")


def _deadlines(season: Season) -> Iterator[deadlines.Wanted]:
    league, round, warning = season.league, season.current, timedelta(hours=season.league.remind_hours)
    for game in season.pairings:
        if game.played and game.played.stated_at and game.verdict == Verdict.AWAITING:
            yield reporting.let_result_stand, game.pk, game.played.stated_at + timedelta(hours=league.confirm_hours)
    if season.campaign.finished:
        return
    played_out = league.format == League.Format.SWISS and len(season.published) >= league.rounds_planned and not round
    if played_out:  # its last round was pasted in
        yield closing.finish_on_time, league.pk, season.campaign.created_at
        return
    if season.campaign.ends_on:
        yield closing.finish_on_time, league.pk, rounds.last_moment(season) + timedelta(seconds=59)
    if (start := season.starts_at) and len(season.playing) > 1:
        yield closing.start_on_time, league.pk, start
    if league.lists_due and not league.lists_reminded and season.without_a_list():
        yield lists.remind_of_lists, league.pk, league.lists_due - warning
    if round is None:
        return
    found = season.games_in(round)
    if all(game.final for game in found):
        yield closing.close_on_time, league.pk, season.campaign.created_at  # at once
    elif round.deadline:
        yield closing.close_on_time, league.pk, round.deadline
        if not round.reminded and not all(game.decided for game in found):
            yield closing.remind_of_round, league.pk, round.deadline - warning
