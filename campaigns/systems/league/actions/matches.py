"""A team event: pairing the teams, and the captains' match-ups."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Annotated

from campaigns.notices import announcements
from campaigns.systems.league import matchups, wording
from campaigns.systems.league.actions import ballots, games
from campaigns.systems.league.actions.groups import on_place, under_way
from campaigns.systems.league.models import Ballot, Competitor, Match, Round
from campaigns.systems.league.rules import pairing, teams
from campaigns.systems.league.rules.scoring import Game
from campaigns.systems.league.state import Place, Season
from campaigns.turns.seats import mark_ruling
from campaigns.turns.waiting import tell
from clubs.api.fields import Count, Id, Ticks
from clubs.errors import Forbidden, Refusal, require
from clubs.text import counted, listed
from ledger.models import Entry, Subject
from ledger.recorder import Act
from ledger.submit import Actor
from ledger.values import mention

Players = Annotated[Sequence[int], Ticks(Id(), most=max(teams.SIZES))]
VERBS = {"defender": "put up", "attackers": "offered", "pick": "picked"}


def _entrant(season: Season, line_up: Sequence[int]) -> int:
    return season.team_of(season.competitor(line_up[0]))[0].pk


def meetings(season: Season) -> list[tuple[int, int]]:
    """The teams of each match so far, as a draft names them."""
    return [(_entrant(season, m.first), _entrant(season, m.second) if m.second else 0) for m in season.matches]


def paired(season: Season, entrants: Sequence[int], seed: int) -> list[tuple[int, int | None]]:
    ranked = season.team_table(season.table(season.league.paired_by))
    strengths = dict(zip((min(team.players) for team in ranked), teams.strengths(ranked), strict=True))
    return pairing.swiss(entrants, strengths, [Game(first, second or None) for first, second in meetings(season)], seed)


def blocks_used(season: Season) -> dict[int, set[int]]:
    used = defaultdict(set)
    for match in season.matches if season.league.fresh_tables else ():
        for line_up in (match.first, match.second) if match.second else ():
            used[_entrant(season, line_up)].add(match.number)
    return used


def _line_up(season: Season, row: Competitor | None) -> list[int]:
    """A team that is short keeps a player who has dropped out, and forfeits their game."""
    team = sorted(season.team_of(row), key=lambda each: not each.active) if row else []
    return sorted(each.pk for each in team[: season.league.team_size])


def begin(act: Act, season: Season, round: Round, first: Competitor, second: Competitor | None) -> None:
    match = Match(league=season.league, round=round, number=len(season.matches_in(round)) + 1)
    match.first, match.second = _line_up(season, first), _line_up(season, second)
    season.matches.append(act.add(match))
    act.about(*(f"competitor:{pk}" for pk in (*match.first, *match.second)), role=Subject.Role.RELIED_ON)
    for row in () if second else map(season.competitor, match.first):
        if row.active:
            games.add(act, season, round, row, None)


def make_games(act: Act, season: Season, match: Match, pairs: Sequence[tuple[int, int]]) -> None:
    round = next(each for each in season.rounds if each.pk == match.round_id)
    first_table = (match.number - 1) * len(pairs) + 1
    for table, (first, second) in enumerate(pairing.seated(pairs, games.tables_used(season), first_table), first_table):
        game = games.add(act, season, round, season.competitor(first), season.competitor(second), table)
        games.forfeit_for_absent(act, game)
    act.set(match, proposal=[], proposed_by=0, sealed_by=0)


def _settle(act: Act, bench: matchups.Bench, pairs: Sequence[tuple[int, int]]) -> None:
    season, match = bench.season, bench.match
    make_games(act, season, match, pairs)
    made = season.games_of_match(match)
    act.say(f"The match-ups are {listed(' v '.join(map(games.named, game.sides)) for game in made)}.")
    title = f"{season.campaign.name}: {bench.name} v {bench.rivals}"
    announcements.to_club(act, "pairings", title, map(wording.versus, made), season.league.get_absolute_url())
    letters = [each for game in made for each in wording.letters(game, title, wording.invitation(game))]
    announcements.to_members(act, "pairings", letters)


def _bench(place: Place) -> matchups.Bench:
    under_way(place)
    if not (bench := matchups.bench_of(place.season, place.competitor)):
        raise Refusal(f"{place.competitor.name} has no team match in this round.")
    require(bench.captain is place.competitor, f"{bench.captain.name} is the captain of {bench.name}.")
    return bench


def _about(act: Act, bench: matchups.Bench) -> None:
    act.about(*(f"member:{each.member_id}" for each in (*bench.players, *bench.opponents)))


def _choosing(place: Place, actor: Actor) -> None:
    bench = _bench(place)
    require(not place.season.games_of_match(bench.match), "The match-ups are set.")
    rival = any(actor.is_member(each.member_id) for each in bench.opponents)
    require(not rival, "You play for the other team, so you cannot seal this one's choice. Type the match-ups.")


@on_place(_choosing, who=ballots.in_person, goes_stale=False)
def seal_match_up(
    act: Act,
    place: Place,
    *,
    step: Annotated[int, Count(1, 99), "The match's `step`, so that a late choice is not taken for the next."],
    players: Annotated[Players, "A defender, two attackers, or the rival attacker that you pick."],
) -> None:
    """As a captain, seal this step's choice. You can change it until the other captain seals, which reveals both."""
    season, bench = place.season, _bench(place)
    match, now, chosen = bench.match, bench.progress, sorted(set(players))
    require(step == bench.step, f"That step is over. Now: {matchups.TASKS[now.step].lower()}.")
    fits = len(chosen) == now.wanted and set(chosen) <= set(bench.option_ids)
    require(fits, f"Choose {counted(now.wanted, 'player')} from {listed(each.name for each in bench.options)}.")
    _about(act, bench)
    act.set(match, proposal=[], proposed_by=0)

    def told(team: str, choice: Sequence[int]) -> str:
        return f"{team} {VERBS[now.step]} {listed(games.named(season.competitor(pk)) for pk in choice)}."

    if match.sealed_by != 3 - bench.side:
        act.set(match, sealed_by=bench.side)
        act.about(match.tag, role=Subject.Role.CHANGED)
        act.say(f"{act.who} sealed the choice of {bench.name} against {bench.rivals}.")
        ballots.cast(act, season.league, bench.question, bench.side, chosen, bench.players)
        return act.say(f"Under seal, {told(bench.name, chosen)}")
    theirs = Ballot.objects.select_related("secret").get(league=season.league, question=bench.question)
    act.set(theirs.secret, lasting=True, open=True)
    act.kind = Entry.Kind.FINAL
    both = [chosen, theirs.choice][:: 1 if bench.side == 1 else -1]
    act.set(match, revealed=[*match.revealed, both], sealed_by=0)
    act.say(f"{told(bench.name, chosen)} {told(bench.rivals, theirs.choice)}")
    return None if bench.progress.step else _settle(act, bench, bench.progress.pairs)


def _typing(place: Place, actor: Actor) -> None:
    made = place.season.games_of_match(_bench(place).match)
    require(not made or place.campaign.is_run_by(actor), "The match-ups are set. An organiser can change them.")
    begun = any(game.battle or (game.forfeit and all(side.active for side in game.sides)) for game in made)
    require(not begun, "A game of this match has begun.")


@on_place(_typing, goes_stale=False)
def type_match_ups(
    act: Act, place: Place, *, opponents: Annotated[Players, "One for each of the team's line-up, in its order."]
) -> None:
    """As a captain, give all the match-ups. They stand once the other captain or an organiser gives the same."""
    season, bench = place.season, _bench(place)
    match, rival_captain = bench.match, season.captain_of(bench.opponents[0])
    whole = sorted(opponents) == [each.pk for each in bench.opponents]
    require(whole, f"Give each of {listed(each.name for each in bench.opponents)} one game.")
    own = [each.pk for each in bench.players]
    pairs = sorted(zip(own, opponents, strict=True) if bench.side == 1 else zip(opponents, own, strict=True))
    typed, made = [second for _, second in pairs], season.games_of_match(match)
    as_captain = act.actor.is_member(place.competitor.member_id)
    _about(act, bench)
    if as_captain and bench.offered and typed == match.proposal:
        act.say(f"{act.who} agreed with {bench.rivals}.")
        return _settle(act, bench, pairs)
    if place.campaign.is_run_by(act.actor) and (made or not (as_captain and rival_captain.member.user_id)):
        for game in made:
            games.call_off(act, season, game)
        act.about(match.tag, role=Subject.Role.CHANGED)
        act.say(f"{act.who} set {bench.name} v {bench.rivals}, as organiser.")
        mark_ruling(act, own_game=season.place_of(act.actor.member_id) in (*bench.players, *bench.opponents))
        return _settle(act, bench, pairs)
    act.set(match, proposal=typed, proposed_by=bench.side)
    named = listed(" v ".join(games.named(season.competitor(pk)) for pk in pair) for pair in pairs)
    return act.say(f"{act.who} proposed match-ups to {bench.rivals}: {named}.")


def _captain_or_organiser(place: Place, actor: Actor) -> None:
    if not (actor.is_member(place.season.captain_of(place.competitor).member_id) or place.campaign.is_run_by(actor)):
        raise Forbidden("Only that team's captain or an organiser can do that.")


def _not_captain(place: Place, actor: Actor) -> None:
    under_way(place)
    row = place.competitor
    require(place.season.league.team_size and row.team and row.active, f"{row.name} plays for no team in a team event.")
    require(place.season.captain_of(row) is not row, f"{row.name} is the captain already.")


@on_place(_not_captain, who=_captain_or_organiser)
def name_captain(act: Act, place: Place) -> None:
    """Make this player their team's captain."""
    row = place.competitor
    for each in place.season.team_of(row):
        act.set(each, captain=each is row)
    tell(act, [row.member_id])
    act.say(f"{mention(row.member_id)} is the captain of {row.team}.")
