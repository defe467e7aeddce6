"""What needs a league's organiser, and who is late."""

from dataclasses import dataclass
from datetime import date

from django.utils import timezone

from campaigns.models import Verdict
from campaigns.systems.league import wording
from campaigns.systems.league.models import Competitor, League, Pairing
from campaigns.systems.league.rules import pairing
from campaigns.systems.league.state import Season
from clubs.text import counted, listed


@dataclass(frozen=True)
class Matter:
    title: str
    text: str
    path: str
    message: str = ""  # for a chat post


@dataclass(frozen=True)
class Desk:
    disputes: list[Matter]
    lists: list[Matter]
    late: list[Matter]
    warning: str


def _unplayed(game: Pairing) -> Matter:
    silent = [name for name, ready in zip(game.facing, (game.first_ready, game.second_ready), strict=True) if not ready]
    text = f"No result, and no word from {listed(silent, 'or')}" if silent else "No result, though both can play"
    return Matter(wording.versus(game), text, game.get_absolute_url(), wording.invitation(game))


def _overrun(season: Season) -> str:
    """A warning, if the rounds to come cannot have their days before the season ends."""
    league, last_day, begun = season.league, season.campaign.ends_on, len(season.published)
    if season.campaign.finished or not (last_day and league.round_days) or league.format == League.Format.OPEN:
        return ""
    total = league.rounds_planned
    if league.format == League.Format.ROUND_ROBIN:
        total = len(season.rounds) - len(season.knockouts) or pairing.rounds_for(len(season.entrants))
    if league.cut:
        total += league.cut.bit_length() - 1
    if season.current:
        begun = season.current.number
    deadline = season.rounds[begun - 1].deadline if begun else season.starts_at
    start = max(timezone.localdate(deadline), timezone.localdate(), league.starts_on or date.min)
    left, days = total - begun, max((last_day - start).days, 0)
    if left * league.round_days <= days:
        return ""
    shorter = f", or give each {counted(days // left, 'day')}" if days >= left else ""
    return (
        f"The rounds do not fit before the last day. At {counted(league.round_days, 'day')} each, the "
        f"{counted(left, 'round')} to come would run {counted(left * league.round_days - days, 'day')} over, "
        f"so games would be cut short or never played. Move the last day{shorter}."
    )


def gather(season: Season) -> Desk:
    name, league, desk = season.campaign.name, season.league, Desk([], [], [], _overrun(season))
    desk.late.extend(_unplayed(game) for game in season.unplayed if game.round and game.round is season.current)
    for game in season.pairings:
        if game.played and game.verdict == Verdict.DISPUTED:
            desk.disputes.append(Matter(wording.result(game), f"“{game.played.objection}”", game.get_absolute_url()))
        elif game.played and game.verdict == Verdict.AWAITING:
            who = listed((each.name for each in game.answerers), "or")
            message = f"{name}: {wording.result(game)}. {who}, please confirm it:"
            desk.late.append(
                Matter(wording.result(game), f"{who} has not confirmed it", game.get_absolute_url(), message)
            )
    for match in season.unset_matches:
        title = wording.match(season.result_of(match))
        desk.late.append(Matter(title, "No match-ups yet", f"{league.get_absolute_url()}matches/"))
    needs = "No partner" if league.doubles else f"Not in a whole team of {league.team_size}"
    for each in () if season.campaign.finished else season.left_out:
        desk.late.append(Matter(each.member.name, f"{needs}, so will not be paired", each.get_absolute_url()))
    due = league.lists_due
    when = f", {'overdue since' if due <= timezone.now() else 'due'} {wording.moment(due)}" if due else ""
    for each in season.without_a_list():
        message = f"{name}: {each.member.name}, please hand in your list{when}:"
        desk.late.append(Matter(each.member.name, f"No list{when}", each.get_absolute_url(), message))
    for each in season.playing:
        if each.list_state == Competitor.ListState.SUBMITTED:
            desk.lists.append(Matter(each.member.name, each.faction, each.get_absolute_url()))
    return desk
