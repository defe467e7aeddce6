"""Whom a league is waiting for, and what happens when its deadlines pass."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta

from campaigns.systems.league import matchups, wording
from campaigns.systems.league.actions import battles, deadlines, lists, rounds
from campaigns.systems.league.models import Competitor, League, Pairing, Seat
from campaigns.systems.league.state import Season
from campaigns.turns.waiting import Otherwise, Owed, Person, Wait
from clubs.models import Member
from clubs.text import counted
from ledger.templatetags.action_tags import link


def owed(season: Season) -> Owed:
    yield from _deadlines(season)
    if season.campaign.finished:
        yield from _votes(season)
        return
    league, desk = season.league, f"{season.league.get_absolute_url()}desk/"
    yield from _games(season)
    yield from _match_ups(season)
    for each in season.left_out if league.doubles else ():
        yield _wait(each.member, "Name your partner", None, each.get_absolute_url(), "partner")
    for each in season.without_a_list():
        yield Wait(Person(each.member), "Hand in your list", league.lists_due, each.get_absolute_url(), "list")
    if handed := sum(each.list_state == Competitor.ListState.SUBMITTED for each in season.playing):
        yield Wait(None, f"Approve {counted(handed, 'list')}", None, desk, "approval")
    if season.drafts:
        yield Wait(None, "Publish the pairings", None, desk, "round")
    elif not (season.current or league.format == League.Format.OPEN or season.starts_at):
        if season.cut_is_next:
            yield Wait(None, "Pair the cut", None, desk, "round")
        elif season.entrants[1:]:
            yield Wait(None, f"Pair round {len(season.rounds) + 1}", None, desk, "round")


def _wait(member: Member, what: str, until: datetime | None, path: str, kind: str) -> Wait[Person | None]:
    """For a step that a visitor's page does not have, so that the organisers take it for one."""
    if member.visitor:
        return Wait(None, f"For {member}: {what}", until, path, f"{kind}-for-{member.pk}")
    return Wait(Person(member), what, until, path, kind)


def _votes(season: Season) -> Iterator[Wait[Person | None]]:
    """They stay open after the last game, until an organiser counts them."""
    path = f"{season.league.get_absolute_url()}scores/"
    for score in season.league.open_votes:
        yield Wait(None, f"Count the votes for {score.name}", None, path, "count")
        for side in season.entrants if season.league.doubles else season.playing:
            for each in side.crew if score.key not in side.voted else ():
                yield Wait(Person(each.member), f"Vote for {score.name}", None, path, "vote")


def _match_ups(season: Season) -> Iterator[Wait[Person | None]]:
    path, until = f"{season.league.get_absolute_url()}matches/", season.current.deadline if season.current else None
    for match in season.unset_matches:
        for bench in matchups.benches(season, match):
            if task := bench.task:
                yield _wait(bench.captain.member, f"{task} against {bench.rivals}", until, path, "match")


def _games(season: Season) -> Iterator[Wait[Person]]:
    to_play: dict[tuple[int, bool], list[tuple[Pairing, list[Seat], Seat]]] = defaultdict(list)
    for game in sorted(season.unplayed, key=lambda game: game.round.number if game.round else 0):
        for seat in (seats := game.seats):
            if game.accepted or seat.side == 2:
                to_play[seat.player.pk, game.accepted].append((game, seats, seat))
    terms = {round.pk: f"round {round.number}, {wording.terms(round)}" for round in season.rounds}
    for (game, seats, seat), *later in to_play.values():
        other = " & ".join(each.player.name for each in seats if each.side != seat.side)
        where = f" at table {game.table}" if game.table else ""
        title = f"Play {other}{where}" if game.accepted else f"Answer {other}'s challenge"
        detail = [terms.get(game.round_id or 0), f"{len(later)} more after it" if later else ""]
        until, kind = game.round.deadline if game.round else None, "game" if game.accepted else "challenge"
        yield Wait(Person(seat.player), title, until, link(game.pk, "pairing"), kind, " · ".join(filter(None, detail)))
    current = season.current
    for bye in (game for game in season.at_hand if game.second_id is None and current and game.round_id == current.pk):
        for player in (each for each in bye.players if each.user_id):
            yield Wait(Person(player), "You have the bye this round", None, bye.get_absolute_url(), "bye")


def _deadlines(season: Season) -> Iterator[Otherwise]:
    league, round, warning = season.league, season.current, timedelta(hours=season.league.remind_hours)
    for game in (unsettled := season.unsettled):
        if when := game.stands_at:
            yield Otherwise(battles.let_result_stand, game.pk, when)
    if season.campaign.finished:
        return
    played_out = league.format == League.Format.SWISS and len(season.published) >= league.rounds_planned and not round
    if played_out and not (season.drafts or season.cut_is_next):  # its last round was pasted in
        yield Otherwise(deadlines.finish_on_time, league.pk, season.campaign.created_at)
        return
    if season.campaign.ends_on:
        yield Otherwise(deadlines.finish_on_time, league.pk, rounds.last_moment(season) + timedelta(seconds=59))
    if (start := season.starts_at) and season.entrants[1:]:
        yield Otherwise(deadlines.start_on_time, league.pk, start)
    if league.lists_due and not league.lists_reminded and season.without_a_list():
        yield Otherwise(lists.remind_of_lists, league.pk, league.lists_due - warning)
    if round is None:
        return
    found = [game for game in unsettled if game.round_id == round.pk]
    if not (found or season.unset_matches):
        yield Otherwise(deadlines.close_on_time, league.pk, season.campaign.created_at)  # at once
    elif round.deadline:
        yield Otherwise(deadlines.close_on_time, league.pk, round.deadline)
        if not round.reminded and (season.unset_matches or not all(game.decided for game in found)):
            yield Otherwise(deadlines.remind_of_round, league.pk, round.deadline - warning)
