"""A league's wording, its clock and its settings' tick boxes, for templates."""

from datetime import datetime

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaigns.systems.league import wording
from campaigns.systems.league.models import Round
from clubs.templatetags.choices import tick
from clubs.templatetags.look import clock
from ledger.models import Recorded
from ledger.templatetags.action_tags import hidden

register = template.Library()

register.filter("result", wording.result)
register.filter("marks", wording.marks)
register.filter("terms", wording.terms)
register.filter("deadline", wording.moment)
register.filter(wording.ask_to_remove)
register.filter(wording.ask_to_drop)
register.filter(wording.ask_to_close)
register.filter(wording.ask_to_finish)
register.filter(wording.invitation)


@register.simple_tag
def round_clock(round: Round | None, now: datetime) -> SafeString:
    running = round is not None and round.state == Round.State.OPEN
    return clock(round.clock_ends, round.clock_left, now) if round and running else SafeString()


@register.simple_tag
def switch(row: Recorded, name: str, label: str, hint: str = "") -> SafeString:
    """A setting's tick box, which says "false" when it is not ticked."""
    words = format_html("<span>{}<small>{}</small></span>", label, hint)
    return hidden(name, "false") + tick(words, name, checked=getattr(row, name))
