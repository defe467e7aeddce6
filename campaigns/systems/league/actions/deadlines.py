"""The end of a round and of the season, by an organiser's hand or by the clock."""

from datetime import timedelta

from campaigns.notices import announcements
from campaigns.systems.league import wording
from campaigns.systems.league.actions import games, matches, rounds
from campaigns.systems.league.actions.groups import on_league, under_way
from campaigns.systems.league.models import League, Pairing, Round
from campaigns.systems.league.state import Season
from campaigns.turns.waiting import tell
from clubs.text import counted, figure, listed
from ledger.actions import the_system
from ledger.models import Event
from ledger.recorder import Act

SHOWN = 10
SHORTEST_ROUND = timedelta(hours=23)


def _by_default(league: League, game: Pairing) -> str:
    if game.first_ready != game.second_ready:
        return Pairing.Forfeit.SECOND if game.first_ready else Pairing.Forfeit.FIRST
    return league.overdue


def _post_standings(act: Act, season: Season, title: str) -> None:
    rows = season.table()
    lines = [f"Won by {listed(season.winner_names())}"] if season.knockouts and season.campaign.finished else []
    for team in season.team_table(rows)[:SHOWN] if season.matches else ():
        lines.append(f"{team.place}. {team.name}: {figure(team.match_points)} ({figure(team.score)})")
    for row in () if season.matches else rows[:SHOWN]:
        who = season.competitor(row.player)
        lines.append(f"{row.place}. {who.name}{' (dropped out)' if who.dropped else ''}: {figure(row.score)}")
    announcements.to_club(act, "results", title, lines, season.league.get_absolute_url())


def _shut(act: Act, season: Season, round: Round) -> None:
    for match in season.unset_matches:  # their players meet in the order that they entered
        matches.make_games(act, season, match, list(zip(match.first, match.second, strict=True)))
    unplayed = [game for game in season.games_in(round) if not (game.decided or game.hosted)]
    for game in unplayed:  # a campaign battle that is being fought counts when it ends
        games.forfeit(act, game, _by_default(season.league, game))
    act.set(round, state=Round.State.CLOSED)
    defaults = f", with {counted(len(unplayed), 'game')} unplayed" if unplayed else ""
    act.say(f"{act.who} closed round {round.number} of {season.campaign.name}{defaults}.")
    subject = f"Round {round.number} of {season.campaign.name} closed before your game was played"
    letters = [each for game in unplayed for each in wording.letters(game, subject, f"{wording.result(game)}.")]
    announcements.to_members(act, "results", letters)


def _finish(act: Act, season: Season) -> None:
    rounds.discard(act, season)
    if current := season.current:
        _shut(act, season, current)
    for game in season.unplayed:  # challenges, and a round robin's later rounds, whose time never came
        games.call_off(act, season, game)
    for round in season.open_rounds:
        act.set(round, state=Round.State.CLOSED)
    act.set(season.campaign, finished=True)
    act.happened(Event.Kind.FINISHED, season.campaign)
    winners = season.winner_names() if season.matches else [games.named(each) for each in season.winners()]
    won = f" It was won by {listed(winners)}." if winners else ""
    act.say(f"{season.campaign.name} is finished.{won}")
    _post_standings(act, season, f"{season.campaign.name}: the final standings")


def _close(act: Act, season: Season) -> None:
    league, round = season.league, season.current
    assert round is not None
    _shut(act, season, round)
    last = {"swiss": round.number >= league.rounds_planned, "round_robin": not season.current, "open": False}
    cut = season.cut_is_next
    goes_on = league.automatic and (league.format == League.Format.SWISS or (cut and not season.current))
    no_time = rounds.last_moment(season) - act.now < SHORTEST_ROUND
    if (last[league.format] and not cut) or (goes_on and (no_time or not (cut or season.entrants[1:]))):
        return _finish(act, season)
    _post_standings(act, season, f"{season.campaign.name}: standings after round {round.number}")
    if (following := season.current) and not no_time:
        rounds.set_deadline(act, season, following, rounds.usual_deadline(act, season, following))
        rounds.raise_limit(act, season, following)
        rounds.announce(act, season, following)
        for each in season.competitors:
            act.set(each, present=False)
    elif goes_on and not following and not (cut and season.unplayed):  # a campaign battle may still be on
        rounds.draft(act, season)
        rounds.publish(act, season)
    return None


@on_league(rounds.being_played)
def close_round(act: Act, season: Season) -> None:
    """End the round now, as its deadline would. Games with no result get the league's default."""
    _close(act, season)


@on_league(under_way)
def finish_league(act: Act, season: Season) -> None:
    """End the season now. This round's unplayed games get the default, and later ones are called off."""
    _finish(act, season)


@on_league(who=the_system)
def start_on_time(act: Act, season: Season) -> None:
    if rounds.out_of_step(season):
        rounds.discard(act, season)
    if not season.drafts:
        rounds.draft(act, season)
    rounds.publish(act, season)


@on_league(who=the_system)
def remind_of_round(act: Act, season: Season) -> None:
    round, name = season.current, season.campaign.name
    assert round is not None and round.deadline is not None
    act.set(round, reminded=True)
    late = [game for game in season.games_in(round) if not game.decided]
    if round.deadline <= act.now:
        return act.say(f"The server was off when the reminder for round {round.number} of {name} was due.")
    title = f"Round {round.number} of {name} ends on {wording.moment(round.deadline)}"
    act.say(f"{title}, and a reminder went out for {counted(len(late), 'game')}.")
    rule = wording.default(season.league)
    announcements.to_club(act, "reminders", title, [*map(wording.versus, late), rule], season.league.get_absolute_url())
    letters = [each for game in late for each in wording.letters(game, title, f"{wording.versus(game)}. {rule}")]
    tell(act, (letter[0] for letter in letters))
    return announcements.to_members(act, "reminders", letters)


@on_league(who=the_system)
def close_on_time(act: Act, season: Season) -> None:
    _close(act, season)


@on_league(who=the_system)
def finish_on_time(act: Act, season: Season) -> None:
    _finish(act, season)
