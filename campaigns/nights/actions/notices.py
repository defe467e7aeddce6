"""What a night sends out: its line-up beforehand, and a call for results afterwards."""

from campaigns.battles.owed import owed_games
from campaigns.nights.actions.groups import on_night, to_come
from campaigns.nights.models import Night
from campaigns.nights.state import Evening, occasion, terms, versus
from campaigns.notices import announcements
from campaigns.notices.models import Webhook
from campaigns.turns.waiting import tell
from clubs.errors import require
from clubs.text import counted
from ledger.actions import the_system
from ledger.models import Entry
from ledger.recorder import Act
from ledger.values import mention
from rosters.roles import admin


def _has_a_channel(evening: Evening) -> bool:
    return Webhook.objects.filter(club=evening.club_id, topics__contains=["pairings"], fault="").exists()


def _post(act: Act, evening: Evening) -> None:
    night = evening.night
    looking = [each for each in evening.attendees if each.game]
    lines = [
        night.when,
        *(f"Table {each.table}: {versus(each)}, {occasion(each)}" for each in evening.playing),
        *(f"Waiting for a table: {versus(each)}" for each in evening.waiting),
        *(f"{mention(each.member_id)} is looking for a game: {terms(each.game, each.points)}" for each in looking),
        f"{len(evening.attendees)} coming, and {counted(night.free, 'table')} free.",
    ]
    announcements.to_club(act, "pairings", night.title, lines, night.get_absolute_url())
    act.set(night, posted_at=act.now)


@on_night(to_come, who=admin)
def post_line_up(act: Act, evening: Evening) -> None:
    """Post the night's tables, waiting list and open posts to the club's Discord channel."""
    require(_has_a_channel(evening), "The club posts no pairings to Discord. Set that up under Discord and e-mail.")
    _post(act, evening)
    act.kind = Entry.Kind.FINAL
    act.say(f"{act.who} posted the line-up of {evening.night.title}.")


@on_night(who=the_system)
def post_line_up_on_time(act: Act, evening: Evening) -> None:
    if not evening.over and _has_a_channel(evening):
        _post(act, evening)
        act.say(f"The line-up of {evening.night.title} was posted.")


@on_night(who=the_system)
def ask_for_results(act: Act, evening: Evening) -> None:
    """A friendly then waits in its players' inboxes. An owed game is there already, so they are only told."""
    owed = {each.tag for each in owed_games(evening.club_id)}
    tell(act, (pk for each in evening.playing if each.owed in owed for pk in each.players))
    act.set(evening.night, results=Night.Results.ASKED)
    act.say(f"{evening.night.title} is over. If you played, enter your result.")


@on_night(who=the_system)
def stop_asking_for_results(act: Act, evening: Evening) -> None:
    act.set(evening.night, results=Night.Results.DROPPED)
    act.say(f"Nobody is reminded of the results of {evening.night.title} any more. They can still be entered.")
