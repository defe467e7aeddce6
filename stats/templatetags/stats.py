"""A dashboard's figures, each leading to the games behind it."""

from fractions import Fraction
from typing import Any

from django import template
from django.template.defaultfilters import floatformat
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from clubs.text import listed
from stats import games
from stats.charts import lettering
from stats.method.rates import Record
from stats.models import Game

register = template.Library()
register.filter("player_name", games.name_of)

_VERDICTS = {"above": ("bad", "Above the band"), "below": ("bad", "Below the band"), "within": ("good", "In the band")}


@register.filter
def percent(share: float | Fraction | None) -> str:
    return "" if share is None else lettering.percent(share)


@register.filter
def interval(record: Record) -> str:
    low, high = record.interval
    return f"{low * 100:.0f}–{high * 100:.0f}%"


@register.filter
def judged(record: Record) -> SafeString:
    return format_html('<span class="tag {}">{}</span>', *_VERDICTS.get(record.verdict, ("", "Too early to say")))


@register.filter
def score(game: Game) -> str:
    """To end the sentence that tells its result."""
    if game.first_score is None or game.second_score is None:
        return ""
    return format_html(
        ', <span class="nowrap">{}–{}</span>', floatformat(game.first_score), floatformat(game.second_score)
    )


@register.simple_tag(takes_context=True)
def to(context: Any, page: str, **changes: Any) -> str:
    return context["reader"].link(page, **changes)


@register.simple_tag(takes_context=True)
def cells(context: Any, record: Record, address: str = "", **changes: Any) -> SafeString:
    """A record's games, its wins, draws and losses, and its rate with the interval."""
    address = address or context["reader"].games(**changes)
    parts = {"win": record.wins, "draw": record.draws, "loss": record.losses}
    links = (format_html('<a href="{}&amp;result={}">{}</a>', address, name, count) for name, count in parts.items())
    return format_html(
        '<td class="number"><a href="{0}">{1}</a></td><td class="number wide-only">{2}</td>'
        '<td class="number"><a href="{0}"><b>{3}</b></a><small>{4}</small></td>',
        address,
        f"{record.games:,}",
        format_html_join("–", "{}", ((link,) for link in links)),
        percent(record.exact),
        interval(record),
    )


@register.filter
def totals_only(events: list[Any]) -> str:
    names = [event.name for event in events if event.totals_only]
    return listed(names) if len(names) < 4 else f"{len(names)} events"


@register.filter
def narrative(events: list[Any]) -> bool:
    return any(event.narrative for event in events)
