"""The rows of a league's long lists.

A full hall has 300, which are drawn again after every result, and a template loop costs several times as much.
"""

from collections.abc import Iterable
from html import escape

from django import template
from django.utils.safestring import SafeString

from campaigns.models import Verdict
from campaigns.notices.templatetags.notices import share
from campaigns.systems.league import wording
from campaigns.systems.league.models import Competitor, League, Pairing
from campaigns.systems.league.rules.standings import Row
from campaigns.systems.league.sheets import Placing
from clubs.text import figure
from ledger.templatetags.action_tags import link, verdict

register = template.Library()
_DROPPED, _IN = ' <span class="tag">Dropped</span>', ' <span class="tag good">In</span>'


def _player(who: Competitor, league: League, plain: bool) -> str:
    name = f"<b>{escape(who.name)}</b>"
    if plain:
        return name + (_DROPPED if who.dropped else "")
    tag = _DROPPED if who.dropped else _IN if league.check_in and who.present else ""
    about = " · ".join(filter(None, [who.factions, who.team if league.has_teams else ""]))
    return (
        f'<a class="row" href="{link(who.pk, "competitor")}">'
        f'<span class="grow">{name}{tag}<small>{escape(about)}</small></span></a>'
    )


def _record(row: Row) -> str:
    notes = [f"{row.byes} byes" if row.byes > 1 else "a bye"] if row.byes else []
    notes += [f"{row.uncounted} over the cap"] if row.uncounted else []
    return f"{row.wins}–{row.draws}–{row.losses}" + "".join(f"<br><small>+ {note}</small>" for note in notes)


def _standing(placing: Placing, league: League, plain: bool) -> str:
    row = placing.row
    tie_breaks = () if plain else (row.schedule, figure(row.victory_points))
    return (
        f'<tr><td class="serif nowrap">{row.place}</td>'
        f'<th scope="row">{_player(placing.competitor, league, plain)}</th>'
        f'<td class="number">{_record(row)}</td>'
        f'<td class="number"><b>{figure(row.score)}</b>{"*" if row.provisional else ""}</td>'
        + "".join(f'<td class="number wide-only">{each}</td>' for each in tie_breaks)
        + "</tr>"
    )


@register.simple_tag
def standing_rows(placings: Iterable[Placing], league: League, plain: bool) -> SafeString:
    """`plain` ones have no links, factions or tie-breaks."""
    return SafeString("".join(_standing(each, league, plain) for each in placings))


@register.simple_tag
def reason_rows(placings: Iterable[Placing]) -> SafeString:
    rows = (
        f'<li class="row"><span class="seat">{each.row.place}</span>'
        f'<span class="grow"><b>{escape(each.competitor.name)}</b><small>{escape(each.row.why)}</small></span></li>'
        for each in placings
    )
    return SafeString("".join(rows))


def _seat(game: Pairing, with_round: bool) -> str:
    if with_round:
        return f'<span class="unseen">Round </span>{game.round.number if game.round else "·"}'
    return f'<span class="unseen">Table </span>{game.table}' if game.table else ""


def _progress(game: Pairing) -> str:
    if game.decided:
        return wording.result(game)
    if not game.accepted:
        return "A challenge, not yet answered"
    both_in = game.league.check_in and all(side.present for side in game.sides)
    return "To be played · both are in" if both_in else "To be played"


def _game(context: template.Context, game: Pairing, with_round: bool, plain: bool) -> str:
    path, title = link(game.pk, "pairing"), game.title
    href = "" if plain else f' href="{path}"'
    badge = "" if game.verdict in (Verdict.CONFIRMED, Verdict.RULED) else verdict(game.verdict)
    button = "" if plain or game.decided else share(context, wording.invitation(game), path, title)
    return (
        f'<li class="row"><a class="row grow"{href}><span class="seat">{_seat(game, with_round)}</span> '
        f'<span class="grow"><b>{escape(title)}</b> <small>{escape(_progress(game))}</small>{badge}</span></a>'
        f"{button}</li>"
    )


@register.simple_tag(takes_context=True)
def game_rows(context: template.Context, games: Iterable[Pairing], with_round: bool, plain: bool) -> SafeString:
    """Each has its table's number, or its round's. `plain` ones have no links."""
    return SafeString("".join(_game(context, each, with_round, plain) for each in games))
