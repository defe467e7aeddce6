"""Many results at once: a round that was kept on paper, or a season already under way."""

from dataclasses import dataclass
from typing import Any

from django.db import transaction
from rest_framework import serializers

from campaigns.models import Verdict
from campaigns.systems.league import wording
from campaigns.systems.league.actions import competitors, games, rounds
from campaigns.systems.league.actions.groups import on_league, under_way
from campaigns.systems.league.models import Competitor, League, Pairing, Round
from campaigns.systems.league.rules.pastes import lines
from campaigns.systems.league.state import Season
from campaigns.turns.seats import mark_ruling
from clubs.api.fields import Note
from clubs.errors import Invalid, Refusal, refuse_if, require
from clubs.models import Member
from clubs.text import NAME_LENGTH, counted, listed
from ledger.recorder import Act
from ledger.submit import Actor, Submit

MIRRORED = {"first": "second", "second": "first"}


class PastedResults(serializers.Serializer):
    text = Note(max_length=200_000, trim_whitespace=False)


@dataclass(frozen=True)
class Outcome:
    """What one pasted line does."""

    line: int
    kind: str  # added, changed or same
    pairing: Pairing


def read(season: Season, text: str) -> lines.Pasted:
    """Names are matched among the club's members, so that a paste can bring in players who have not joined."""
    members = Member.objects.filter(club=season.club_id, active=True, visitor=False).values_list("pk", "name")
    entered = {each.member_id: each.name for each in season.competitors}
    own, club = lines.read(text, entered), lines.read(text, dict(members) | entered)
    took_names_for_scores = not club.problems and [row.scores for row in own.rows] != [row.scores for row in club.rows]
    return club if own.unknown or took_names_for_scores else own


def _competitor(act: Act, season: Season, who: int | str, made: dict[str, int]) -> Competitor:
    if isinstance(who, str):
        if who.casefold() not in made:
            made[who.casefold()] = Member.objects.create(club_id=season.club_id, name=who[:NAME_LENGTH]).pk
        who = made[who.casefold()]
    return season.side(season.place_of(who) or competitors.enter(act, season, who))


def _round(act: Act, season: Season, number: int | None) -> Round | None:
    league = season.league
    if number is None and league.format != League.Format.SWISS:
        return None
    if number is None:
        require(season.current, "say which round it is, with a line such as “Round 1”")
        return season.current
    while number > len(season.rounds):
        require(not season.open_rounds, f"round {number} has not been paired, and an earlier one is being played")
        require(not season.knockouts, f"round {number} has not been paired, and the cut has been made")
        games.add_round(act, season, state=Round.State.CLOSED)
    if not season.knockouts:
        act.set(league, rounds_planned=max(league.rounds_planned, number))
    return season.rounds[number - 1]


def _game(act: Act, season: Season, line: lines.Line, sides: list[Competitor], used: list[Pairing]) -> Pairing:
    """The game that the line is about, which is added if there is none."""
    format = season.league.format
    any_round = format == League.Format.ROUND_ROBIN or (format == League.Format.OPEN and line.round is None)
    round = None if any_round else _round(act, season, line.round)
    same = [game for game in season.games_of(sides[0]) if set(game.sides) == set(sides) and game not in used]
    same = [game for game in same if any_round or game.round == round]
    if format == League.Format.OPEN and any_round:  # they may meet often, so another result is another game
        same = [game for game in same if not game.decided or _holds(season, game, line, sides)]
    if same:
        return min(same, key=lambda game: game.decided)
    round = round or _round(act, season, line.round)
    refuse_if(games.why_fixed(season, round))
    for game in season.games_in(round) if round else ():
        if round and (busy := [side.name for side in game.sides if side in sides]):
            raise Refusal(f"{busy[0]} has another game in round {round.number}: {game.title}")
    return games.add(act, season, round, sides[0], sides[1] if sides[1:] else None)


def _turned(game: Pairing, line: lines.Line, sides: list[Competitor]) -> tuple[int | None, list[int], str]:
    """The line's winner, scores and forfeit, in the game's order."""
    winner, scores = 0 if line.margin == "draw" else line.winner, list(line.scores or ())
    if game.first == sides[0]:
        return winner, scores, line.forfeit
    return 3 - winner if winner else winner, scores[::-1], MIRRORED.get(line.forfeit, line.forfeit)


def _holds(season: Season, game: Pairing, line: lines.Line, sides: list[Competitor]) -> bool:
    if line.unplayed:
        return True
    winner, scores, forfeit = _turned(game, line, sides)
    if forfeit or not game.played:
        return game.second is None or (bool(forfeit) and forfeit == game.forfeit)
    now = game.game
    wanted = (*games.judged(season, winner, line.margin, scores), scores)
    return (now.winner, now.margin, list(now.scores or ())) == wanted


def apply(act: Act, season: Season, pasted: lines.Pasted) -> list[Outcome]:
    require(not season.drafts, "Publish or discard the draft pairings first.")
    outcomes: list[Outcome] = []
    made: dict[str, int] = {}
    had = len(season.rounds)
    for line in pasted.rows:
        try:
            sides = [_competitor(act, season, who, made) for who in (line.first, line.second) if who is not None]
            known = len(season.pairings)
            game = _game(act, season, line, sides, [each.pairing for each in outcomes])
            fresh = len(season.pairings) > known or not (game.decided or line.unplayed)
            holds = _holds(season, game, line, sides)
            winner, scores, forfeit = _turned(game, line, sides)
            if forfeit:
                games.forfeit(act, game, forfeit)
            elif game.second and not line.unplayed and not (holds and game.final):
                games.record(act, season, game, winner, line.margin, scores, Verdict.RULED)
        except Refusal as problem:
            raise Refusal(f"Line {line.number}: {problem.message.removesuffix('.')}.") from None
        outcomes.append(Outcome(line.number, "added" if fresh else "same" if holds else "changed", game))
    _leave_open(act, season, [each.pairing for each in outcomes if each.kind == "added"], season.rounds[had:])
    return outcomes


def _leave_open(act: Act, season: Season, added: list[Pairing], new: list[Round]) -> None:
    """A round with a game still to play is being played, and so is any new one after it."""
    waiting = [game.round for game in added if game.round and not game.decided]
    if not waiting:
        return
    first = min(round.number for round in waiting)
    for round in [*waiting, *(each for each in new if each.number > first)]:
        act.set(round, state=Round.State.OPEN)
    if (current := season.current) and (current.deadline is None or current.deadline <= act.now):
        rounds.set_deadline(act, season, current, rounds.usual_deadline(act, season, current))


@on_league(under_way, goes_stale=False, takes=PastedResults)
def paste_results(act: Act, season: Season, *, text: str, add_players: bool = False) -> None:
    """Enter many results, all or none. With `add_players`, names that the club lacks become players with no account."""
    pasted = read(season, text)
    if pasted.problems or not pasted.rows:
        raise Invalid(" ".join(pasted.problems[:5]) or "No results were found there.", fields={"text": pasted.problems})
    require(add_players or not pasted.unknown, f"Nobody here is called {listed(pasted.unknown[:5], 'or')}.")
    outcomes = [each for each in apply(act, season, pasted) if each.kind != "same"]
    changed = [games.said(each.pairing) for each in outcomes if each.kind == "changed"]
    to_play = sum(not each.pairing.decided for each in outcomes)
    more = f", and {counted(to_play, 'game')} still to play" if to_play else ""
    act.say(f"{act.who} entered {counted(len(outcomes) - to_play, 'result')} in {season.campaign.name}{more}.")
    if changed:
        act.say(f"These replace earlier ones: {'; '.join(changed)}.")
    seated = {seat.place.member_id for each in outcomes for seat in each.pairing.seats}
    mark_ruling(act, own_game=act.actor.member_id in seated)
    act.loaded["pasted"] = outcomes


def preview(season: Season, actor: Actor, text: str) -> dict[str, Any]:
    """Takes the real action and rolls it back, so that the preview cannot differ from what it would do."""
    pasted, shown = read(season, text), []
    if not pasted.problems:
        try:
            with transaction.atomic():
                done = paste_results(Submit(actor), season.league.pk, text=text, add_players=True)
                for each in done.loaded.get("pasted", ()):
                    result = wording.result(each.pairing)
                    shown.append(
                        {"line": each.line, "kind": each.kind, "round": each.pairing.game.round, "result": result}
                    )
                transaction.set_rollback(True)
        except Refusal as refusal:
            pasted.problems.append(refusal.message)
    return {**vars(pasted), "lines": shown}
