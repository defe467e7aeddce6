"""A league's wording, its clock and its settings' fields, for templates."""

from datetime import datetime

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaigns.systems.league import wording
from campaigns.systems.league.models import League, Pairing, Round
from clubs.templatetags.look import clock, plain

register = template.Library()
_NUMBER = (
    '<label class="field">{}<input name="{}" type="number" inputmode="{}" min="{}" max="{}" step="{}" value="{}">'
    "</label>"
)

register.filter("result", wording.result)
register.filter("terms", wording.terms)
register.filter("deadline", wording.moment)


@register.filter
def invitation(game: Pairing) -> str:
    return wording.invitation(game.league.campaign.name, game)


@register.simple_tag
def round_clock(round: Round | None, now: datetime) -> SafeString:
    running = round is not None and round.state == Round.State.OPEN
    return clock(round.clock_ends, round.clock_left, now) if round and running else SafeString()


@register.simple_tag
def number(league: League, name: str, label: str, low: int = 0, high: int = 99_999) -> SafeString:
    return format_html(_NUMBER, label, name, "numeric", low, high, 1, getattr(league, name))


@register.simple_tag
def score(league: League, name: str, label: str) -> SafeString:
    return format_html(_NUMBER, label, name, "decimal", 0, 99_999, "0.01", plain(getattr(league, name)))


@register.simple_tag
def tick(league: League, name: str, label: str, hint: str) -> SafeString:
    return format_html(
        '<input type="hidden" name="{0}" value="false"><label class="pick">'
        '<input type="checkbox" name="{0}" value="true"{1}><span>{2}<small>{3}</small></span></label>',
        name,
        " checked" if getattr(league, name) else "",
        label,
        hint,
    )
