"""Pairing a round, looking over its draft, and publishing it."""

from datetime import date, datetime, time, timedelta
from typing import Annotated, Any

from django.utils import timezone

from campaigns.notices import announcements
from campaigns.systems.league import wording
from campaigns.systems.league.actions import games, lists, matches
from campaigns.systems.league.actions.groups import on_league, under_way
from campaigns.systems.league.inputs import Moment
from campaigns.systems.league.models import Competitor, League, Round
from campaigns.systems.league.rules import knockout
from campaigns.systems.league.rules import pairing as rules
from campaigns.systems.league.state import Season
from campaigns.turns.seats import mark_ruling
from clubs.api.fields import Count, Name, OneOf
from clubs.errors import refuse_if, require
from clubs.text import counted, listed
from ledger.actions import Choice
from ledger.inputs import Input, Ref, Words
from ledger.recorder import Act
from ledger.submit import Actor
from rosters import terms

Format = League.Format
ON_TIME = timedelta(hours=1)


def end_of(day: date) -> datetime:
    return timezone.make_aware(datetime.combine(day, time(23, 59)))


def set_deadline(act: Act, season: Season, round: Round, deadline: datetime | None) -> None:
    too_soon = deadline is not None and deadline - timedelta(hours=season.league.remind_hours) <= act.now
    act.set(round, deadline=deadline, reminded=too_soon)


def usual_deadline(act: Act, season: Season, round: Round) -> datetime | None:
    """Rounds keep their rhythm. After a late start or an outage, the new one still gets all its days."""
    last = season.rounds[round.number - 2].deadline if round.number > 1 else None
    start = last if last and last > act.now - ON_TIME else act.now
    days = season.league.round_days
    return min(end_of(timezone.localdate(start) + timedelta(days=days)), last_moment(season)) if days else None


def last_moment(season: Season) -> datetime:
    return end_of(season.campaign.ends_on or date(2999, 1, 1))


def field(season: Season) -> list[Competitor]:
    league = season.league
    if not league.check_in or league.format == Format.ROUND_ROBIN:
        return season.entrants
    return [each for each in season.entrants if (season.captain_of(each) if league.team_size else each).present]


def next_in_the_cut(season: Season) -> list[int]:
    """The competitors in its next stage, in the bracket's order. Seeds go by the scores that pair the rounds."""
    if drawn := sum(bool(each.bracket) for each in season.published):
        return [tie.winner or 0 for tie in season.bracket()[drawn - 1]]
    stayed = {each.pk for each in season.entrants}
    ranked = [row.player for row in season.table(season.league.paired_by) if row.player in stayed]
    return knockout.opening(ranked, season.league.cut) if ranked[1:] else []


def why_not_pair(season: Season) -> str | None:
    league, current = season.league, season.current
    if season.drafts:
        return "There is a draft already. Publish or discard it."
    cut = season.cut_is_next
    if season.knockouts and not cut:
        return "The final has been paired."
    if league.format == Format.ROUND_ROBIN and season.open_rounds and not cut:
        return "A round robin's games are all paired at the start."
    if league.format == Format.SWISS and len(season.rounds) >= league.rounds_planned and not cut:
        return f"All {counted(league.rounds_planned, 'round')} have been paired. Add more in the settings."
    if current and (left := sum(not game.decided for game in season.games_in(current))):
        return f"Round {current.number} has {counted(left, 'game')} with no result. Enter those, or close the round."
    if current and season.unset_matches:
        return f"Round {current.number} has match-ups still to set. Set them, or close the round."
    if len(field(season)) < 2 and not cut:
        two = f"whole teams of {league.team_size}" if league.team_size else "pairs" if league.doubles else "players"
        return f"Two {two} must say that they are in." if season.entrants[1:] else f"It takes two {two}."
    return None


def draft(act: Act, season: Season) -> None:
    league, players = season.league, [each.pk for each in field(season)]
    seed = league.pk * 1000 + len(season.rounds)  # so that discarding a draft is no way to draw again
    drafts: list[list[tuple[int, int | None]]]
    bracket = next_in_the_cut(season) if season.cut_is_next else []
    if bracket:
        require(all(bracket), "The last stage of the cut has a game with no result.")
        drafts = [list(zip(bracket[::2], bracket[1::2], strict=True))]
    elif league.team_size:
        drafts = [matches.paired(season, players, seed)]
    elif league.format == Format.ROUND_ROBIN:
        met = season.met  # in a season brought from paper
        left = [[pair for pair in each if frozenset(pair) not in met] for each in rules.round_robin(players, seed)]
        drafts = [list(each) for each in left if each]
        require(drafts, "Everyone has met everyone. Finish the season.")
    else:
        scores = {row.player: row.score for row in season.table(league.paired_by)}
        teams = {each.pk: each.team for each in season.competitors if league.has_teams and each.team}
        drafts = [rules.swiss(players, scores, [game.game for game in season.pairings], seed, teams)]
    used = matches.blocks_used(season) if league.team_size else games.tables_used(season)
    for pairs in drafts:
        seated = rules.seated(pairs, used)
        games.add_round(act, season, draft=[pk or 0 for pair in seated for pk in pair], bracket=bracket)
        for table, pair in enumerate(seated if league.fresh_tables else (), 1):
            for pk in filter(None, pair):
                used[pk].add(table)


def discard(act: Act, season: Season) -> None:
    for round in season.drafts:
        act.remove(round)
        season.rounds.remove(round)


def out_of_step(season: Season) -> list[Competitor]:
    """Those who should be in the draft and are not, or the other way round."""
    drafted, wanted = season.drafted, field(season)
    if season.drafts and season.drafts[0].bracket:
        wanted = [season.competitor(pk) for pk in next_in_the_cut(season) if pk]
    return [each for each in season.competitors if season.drafts and (each.pk in drafted) != (each in wanted)]


def raise_limit(act: Act, season: Season, round: Round) -> None:
    """A round that was paired ahead begins with the limit of the day."""
    if season.league.rises:
        act.set(round, points_limit=max(round.points_limit, games.limit_now(act, season, round.number)))


def publish(act: Act, season: Season, deadline: datetime | None = None) -> None:
    drafts, name = season.drafts, season.campaign.name
    set_deadline(act, season, drafts[0], deadline or usual_deadline(act, season, drafts[0]))
    raise_limit(act, season, drafts[0])
    for round in drafts:
        for first, second in round.drafted:
            sides = season.competitor(first), season.competitor(second) if second else None
            if season.league.team_size:
                matches.begin(act, season, round, *sides)
            else:
                games.forfeit_for_absent(act, games.add(act, season, round, *sides))
        act.set(round, state=Round.State.OPEN, draft=[])
    if season.league.round_days and season.league.format != Format.ROUND_ROBIN:
        paired = [seat.place.pk for game in season.games_in(drafts[0]) for seat in game.seats]
        paired += [pk for match in season.matches_in(drafts[0]) for pk in (*match.first, *match.second)]
        for pk in paired:
            act.set(season.competitor(pk), present=False)
    lists.show_if_due(act, season)
    announce(act, season, drafts[0])
    which = f"rounds {drafts[0].number} to {drafts[-1].number}" if drafts[1:] else f"round {drafts[0].number}"
    act.say(f"{act.who} published the pairings for {which} of {name}.")


def announce(act: Act, season: Season, round: Round) -> None:
    title, found = f"{season.campaign.name}, {round.title.lower()}", season.games_in(round)
    left = [game for game in found if not game.decided or game.second is None]
    rule = wording.default(season.league) if round.deadline else ""
    by_team = [wording.match(season.result_of(each)) for each in season.matches_in(round)]
    lines = [wording.terms(round), *(by_team or map(wording.versus, left))]
    announcements.to_club(act, "pairings", title, lines, season.league.get_absolute_url())
    letters = []
    for game in left:
        text = f"{wording.versus(game)}. {wording.terms(round)}. {rule}".strip()
        letters += wording.letters(game, f"{title}: {game.title}", text)
    announcements.to_members(act, "pairings", letters)


def _pairable(season: Season, actor: Actor) -> None:
    under_way(season)
    refuse_if(why_not_pair(season))


@on_league(_pairable)
def pair_round(act: Act, season: Season) -> None:
    """Draft the next round or, for a round robin, all of them. The last round closes, even with results unconfirmed."""
    if current := season.current:
        act.set(current, state=Round.State.CLOSED)
    draft(act, season)
    act.say(f"{act.who} drafted the next pairings of {season.campaign.name}.")


def _drafted(season: Season, actor: Actor) -> None:
    under_way(season)
    require(season.drafts, "There is no draft. Pair a round first.")


@on_league(_drafted)
def swap_players(
    act: Act, season: Season, *, one: Annotated[Ref, "A competitor."], other: Annotated[Ref, "A competitor."]
) -> None:
    """Have two players change places in the draft. One who is not in it takes the other's place."""
    first, second = season.competitor(one), season.competitor(other)
    require(one != other, "Choose two different players.")
    require(not season.drafts[0].bracket, "The cut is seeded, so its players cannot be swapped.")
    for each in (first, second) if season.league.doubles or season.league.team_size else ():
        known = each in season.entrants or each.pk in season.drafted
        require(known, f"{each.name} does not stand for a whole side in the draft.")
    require({one, other} & season.drafted, "Neither player is in the draft.")
    for round in season.drafts:
        act.set(round, draft=[{one: other, other: one}.get(pk, pk) for pk in round.draft])
    names = [each.team if season.league.team_size else games.named(each) for each in (first, second)]
    act.say(f"{act.who} swapped {listed(names)} in the draft.")


@on_league(_drafted)
def discard_pairings(act: Act, season: Season) -> None:
    """Throw the draft away, to pair again with whoever has since joined or left."""
    discard(act, season)
    act.say(f"{act.who} discarded the draft pairings of {season.campaign.name}.")


def _future(act: Act, season: Season, deadline: datetime | None) -> datetime | None:
    require(deadline is None or deadline > act.now, "That deadline has passed already.")
    require(deadline is None or deadline <= last_moment(season), "That deadline is after the season's last day.")
    return deadline


@on_league(_drafted)
def publish_round(
    act: Act, season: Season, *, deadline: Annotated[datetime | None, Moment()] = None, scenario: Words | None = None
) -> None:
    """Publish the draft, with table numbers. Without a `deadline`, it gets the league's usual number of days."""
    drafted, bracket = season.drafted, season.drafts[0].bracket
    playing = drafted if bracket else {each.pk for each in season.entrants}
    same_cut = not bracket or bracket == next_in_the_cut(season)
    require(same_cut, "The cut has changed since this was drafted. Discard it, and pair again.")
    gone = listed(season.entrant_name(each) for each in season.competitors if each.pk in drafted - playing)
    require(drafted <= playing, f"{gone or 'A player'} left after this was drafted. Discard it, and pair again.")
    if season.league.format == Format.ROUND_ROBIN and not bracket:
        met = {side.pk for game in season.pairings for side in game.sides}
        late = [each.name for each in season.entrants if each.pk not in drafted | met]
        require(not late, f"{listed(late)} joined after this was drafted. Discard it, and pair again.")
    if scenario is not None:
        act.set(season.drafts[0], scenario=scenario)
    publish(act, season, _future(act, season, deadline))


def _unclosed(season: Season, actor: Actor) -> Choice:
    under_way(season)
    return Choice("round", {each.number: None for each in season.open_rounds}, "No round is being played.")


class ChangeRound(Input):
    deadline = Moment()
    scenario = Name(optional=True)
    round = Count(1, 999)
    points_limit = Count(1, terms.MOST_POINTS, required=False)


@on_league(_unclosed, takes=ChangeRound)
def change_round(act: Act, season: Season, *, round: int, **changes: Any) -> None:
    """Change the deadline, points limit or scenario of a round that is being played, by its number."""
    row = season.rounds[round - 1]
    deadline = changes.pop("deadline", row.deadline)
    if deadline != row.deadline:
        require(row is season.current, f"Round {round} gets its deadline when the one before it closes.")
        set_deadline(act, season, row, _future(act, season, deadline))
    act.set(row, **changes)
    act.say(f"{act.who} changed round {round} of {season.campaign.name}: {wording.terms(row)}.")
    if act.changes and row is season.current:
        title = f"{season.campaign.name}, round {round}, has changed"
        announcements.to_club(act, "pairings", title, [wording.terms(row)], season.league.get_absolute_url())


def being_played(season: Season, actor: Actor) -> None:
    under_way(season)
    require(season.current, "No round is being played.")


def _takes_games(season: Season, actor: Actor) -> None:
    being_played(season, actor)
    refuse_if(games.why_fixed(season, season.current))


@on_league(_takes_games)
def add_game(
    act: Act,
    season: Season,
    *,
    first: Annotated[Ref, "A competitor."],
    second: Annotated[Ref, "A competitor."] | None = None,
) -> int:
    """Pair two players with no game in this round, such as a late entry and whoever has the bye. One alone is a bye."""
    round = season.current
    assert round is not None
    sides = [season.side(season.competitor(pk)) for pk in (first, second) if pk]
    for game in season.games_in(round):
        if busy := [side.name for side in game.sides if side in sides]:
            require(game.second is None and second, f"{busy[0]} has a game in this round already.")
            games.call_off(act, season, game)
    require(all(side in season.playing for side in sides), "A player who has dropped out cannot be paired.")
    game = games.add(act, season, round, sides[0], sides[1] if second else None)
    names = [games.named(side) for side in sides]
    act.say(f"{act.who} added {' v '.join(names) if second else f'a bye for {names[0]}'} to round {round.number}.")
    mark_ruling(act, own_game=act.actor.member in game.players)
    text = wording.invitation(game)
    announcements.to_members(act, "pairings", wording.letters(game, f"{season.campaign.name}: {game.title}", text))
    return game.pk


@on_league(being_played, goes_stale=False)
def run_clock(
    act: Act,
    season: Season,
    *,
    command: Annotated[str, OneOf(["start", "pause", "reset"])],
    minutes: Annotated[int | None, Count(1, 1440, help_text="To start from. The league's usual, if left out.")] = None,
) -> None:
    """Start, pause or reset the round's clock. It is for show, and ends no game."""
    round = season.current
    assert round is not None
    left = max(int((round.clock_ends - act.now).total_seconds()), 0) if round.clock_ends else round.clock_left
    if command == "start" and (minutes or not round.clock_ends):
        seconds = minutes * 60 if minutes else season.league.round_minutes * 60 if left is None else left
        act.set(round, clock_ends=act.now + timedelta(seconds=seconds), clock_left=None)
    elif command != "start":
        act.set(round, clock_ends=None, clock_left=left if command == "pause" else None)
    done = {"start": "started", "pause": "paused", "reset": "reset"}[command]
    act.say(f"{act.who} {done} the clock for round {round.number}.")
