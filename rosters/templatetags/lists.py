"""The parts of a page that show a list."""

from decimal import Decimal
from typing import Any

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from clubs.text import figure
from ledger.templatetags.action_forms import in_the_form
from rosters import composition, differences, factions, games, options
from rosters.models import Roster, Unit
from rosters.templatetags.rosters import arms_of

register = template.Library()
register.filter("price", options.price_text)
register.filter("game_name", factions.title)


@register.filter
def marked(thing: Unit | options.Option) -> str:
    if isinstance(thing, Unit):
        return options.mark_text(thing.mark, thing.zero_to)
    return options.mark_text(thing.get("mark", ""), thing.get("zero_to"))


@register.simple_tag
def faction_options(campaign: Any) -> SafeString:
    names = games.keyed(campaign.club_id, campaign.game).faction_names
    return format_html_join("", '<option value="{}"></option>', zip(names))


@register.simple_tag
def game_options(club_id: int, chosen: str = "") -> SafeString:
    found = ((each.key, " selected" if each.key == chosen else "", each.name) for each in games.played(club_id, chosen))
    return format_html_join("", '<option value="{}"{}>{}</option>', found)


@register.inclusion_tag("rosters/lists/game_and_faction.html", takes_context=True)
def game_and_faction(context: template.Context, club_id: int, roster: Roster, *, asks: bool) -> dict[str, Any]:
    chosen = roster.game if roster.faction else ""
    offered = games.played(club_id, chosen)
    return in_the_form(context) | {"games": offered, "chosen": chosen, "roster": roster, "asks": asks}


@register.filter
def gauge(bar: composition.Bar) -> SafeString:
    """The part used, with a tick at each bound. In SVG, since the content security policy allows no inline style."""
    bounds = [bound for bound in (bar.least, bar.most) if bound is not None]
    scale = max(bar.used, max(bounds, default=Decimal(0)) * Decimal("1.25"), Decimal(1))
    over, under = bar.most is not None and bar.used > bar.most, bar.least is not None and bar.used < bar.least
    limits = [f"{word} {figure(n)}" for word, n in (("at least", bar.least), ("at most", bar.most)) if n is not None]
    return format_html(
        '<div class="gauge{}"><b>{}</b> <span>{}{} <small>{}</small></span><svg aria-hidden="true">'
        '<rect width="100%"/><rect class="used" width="{}%"/>{}</svg></div>',
        " bad" if over or under else "",
        bar.name,
        "Over: " if over else "Under: " if under else "",
        figure(bar.used),
        f"{bar.counted_in}, {', '.join(limits)}" if limits else bar.counted_in,
        round(100 * bar.used / scale, 1),
        format_html_join("", '<rect class="bound" x="{}%" width="2"/>', ((round(100 * n / scale, 1),) for n in bounds)),
    )


@register.filter
def unchanged(found: list[differences.Difference]) -> int:
    return sum(each.kind == "same" for each in found)


@register.inclusion_tag("rosters/arms_fields.html")
def arms_fields(roster: Roster | dict[str, str]) -> dict[str, Any]:
    return arms_of(roster)
