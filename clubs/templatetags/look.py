"""Small pieces of the house style that any page can use."""

from collections.abc import Iterable
from datetime import date, datetime
from decimal import Decimal
from functools import cache
from typing import Any
from urllib.parse import urlsplit

import segno
from django import template
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from clubs import text
from clubs.access import InAClub, memberships
from clubs.templatetags.boxes import attributes, escaped, small

register = template.Library()


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    return format_html('<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', static("icons.svg"), name)


@register.simple_tag(takes_context=True)
def club_url(context: template.Context, route: str) -> str:
    """One of `access.CLUB_PAGES`, by way of a choice of club if that is in doubt."""
    if context.get("which_club"):
        return f"{reverse('club-choose')}?to={route}"
    return reverse(route, args=[context["me"].club_id])


@register.simple_tag(takes_context=True)
def club_of(context: template.Context, row: InAClub) -> str:
    """To end a line of small print, on a page that mixes clubs."""
    places = memberships(context["request"]) if context.get("which_club") else []
    return next((f" · {place.club.name}" for place in places if place.club_id == row.club_id), "")


@register.inclusion_tag("parts/qr.html")
def qr_code(url: str) -> dict[str, Any]:
    svg = segno.make(url, error="m").svg_inline(omitsize=True, light="#fff", border=3)
    local = urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1")
    return {"url": url, "svg": mark_safe(svg), "local": local}


@register.filter
def figure(number: Decimal | int | None) -> str:
    return text.figure(number) if isinstance(number, Decimal | int) else ""


@register.filter
def plain(number: Decimal | int | None) -> str:
    """A number as an input field wants it."""
    return figure(number).replace(",", "")


@register.filter
def pairs(mapping: Any) -> Any:
    """For a mapping that might have a key called "items", which `mapping.items` would find first."""
    return mapping.items()


@register.filter
def at(mapping: Any, key: Any) -> Any:
    return mapping.get(key) if mapping else None


@register.filter
def equals(one: Any, other: Any) -> bool:
    """For a tag's argument, where `==` cannot be written."""
    return one == other


@register.filter
def each(rows: Iterable[Any], path: str) -> list[Any]:
    """`{{ rows|each:"owner.name"|join:", " }}`"""
    return list(map(template.Variable(str(path)).resolve, rows or ()))


@register.simple_block_tag
def words(content: str) -> SafeString:
    """For a label or a hint that has values or markup in it: `{% words as hint %}Up to {{ most }}.{% endwords %}`"""
    return SafeString(content.strip())


@register.simple_block_tag
def row(content: str, href: str, onward: bool = True, linked: Any = True, **given: Any) -> SafeString:
    """A line of a list, which leads to `href` if there is one and it is `linked`. `onward` ends it with an arrow."""
    if not (href and linked):
        return SafeString(f'<li><div class="row">{content}</div></li>')
    arrow = icon("next") if onward else ""
    return SafeString(f'<li><a class="row" href="{escaped(href)}"{attributes(given)}>{content}{arrow}</a></li>')


@register.simple_tag
def link_row(href: str, title: str, detail: str = "", **given: Any) -> SafeString:
    """The usual `{% row %}`: perhaps an `icon`, then a title, perhaps over a line of small print."""
    picture = icon(given.pop("icon")) if "icon" in given else ""
    if detail:
        return row(f'{picture}<span class="grow"><b>{escaped(title)}</b>{small(detail)}</span>', href, **given)
    return row(f'{picture}<b class="grow">{escaped(title)}</b>', href, **given)


@register.simple_tag
def clock(ends: datetime | None, paused_at: int | None, now: datetime) -> SafeString:
    """static/clock.js counts it down from what is left now, so a wrong clock on the screen does not matter."""
    if ends is None and paused_at is None:
        return SafeString()
    left = max(int((ends - now).total_seconds()), 0) if ends else paused_at or 0
    return format_html(
        '<p class="clock" role="timer"><span{}>{}</span>{}</p>',
        format_html(' data-left="{}"', left) if ends else "",
        f"{left // 3600}:{left // 60 % 60:02}:{left % 60:02}".removeprefix("0:"),
        "" if ends else format_html(" <small>{}</small>", "paused"),
    )


@register.filter
def moment(when: datetime) -> str:
    """In the club's time zone, with the year only if it is not this one."""
    local = timezone.localtime(when)
    return f"{day(local.date())}, {local:%H:%M}"


@register.filter
def day(when: date) -> str:
    return f"{when.day} {when:%b}" if when.year == date.today().year else f"{when.day} {when:%b %Y}"
