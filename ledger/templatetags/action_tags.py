"""Forms that post to actions, and dice."""

from functools import cache, lru_cache

from django import template
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from clubs.templatetags.boxes import escaped
from clubs.text import counted, listed
from ledger.models import Roll

register = template.Library()
COUNTED_BY_EYE = 4


@register.simple_tag
@lru_cache(maxsize=4096)
def act(name: str, pk: int) -> SafeString:
    """The attributes of a form that posts to an action. Put {{ ticket }} inside it."""
    return format_html('method="post" action="{0}" hx-post="{0}"', reverse(name, args=[pk]))


@cache
def _pattern(name: str) -> str:
    return reverse(name, args=[0]).replace("/0/", "/{}/")


@register.filter
def link(pk: int, name: str) -> str:
    """`{% url name pk %}`, fast enough for long lists."""
    return _pattern(name).format(int(pk))


@register.simple_tag
@cache
def die(face: int, marked: bool = False) -> SafeString:
    if face > 6:
        return format_html('<b class="die">{}</b>', face)
    return format_html(
        '<svg class="die{}" role="img" aria-label="{}"><use href="{}#die-{}"/></svg>',
        " hit" if marked else "",
        face,
        static("icons.svg"),
        face,
    )


@register.filter
def faces(roll: Roll) -> SafeString:
    if shown := roll.shown:
        return mark_safe("".join(die(face, face in roll.succeeds_on) for face in shown))
    return format_html("<b>{} of {}</b>", roll.hits, counted(roll.count, "die", "dice"))


@register.filter
def by_face(roll: Roll) -> SafeString:
    """For a handful too large to count by eye: how many dice show each face, and how many show at least that."""
    if len(shown := roll.shown) <= COUNTED_BY_EYE:
        return SafeString()
    listed_faces = range(1, roll.sides + 1) if roll.sides <= 6 else sorted(set(shown))
    rows = ((die(face), shown.count(face), face, sum(each >= face for each in shown)) for face in listed_faces)
    cells = format_html_join("", "<li>{}<b>×{}</b><small>{}+: {}</small></li>", rows)
    return format_html('<ul class="by-face" aria-label="Dice by face">{}</ul>', cells)


@register.filter
def target(succeeds_on: list[int]) -> str:
    if len(succeeds_on) > 1 and succeeds_on == list(range(succeeds_on[0], 7)):
        return f"{succeeds_on[0]} or more"
    return "a " + listed(map(str, succeeds_on), "or")


@register.simple_tag
def hidden(name: str, values: object) -> SafeString:
    many = values if isinstance(values, list | tuple) else [values]
    return SafeString("".join(f'<input type="hidden" name="{escaped(name)}" value="{escaped(each)}">' for each in many))


_TONES = {"confirmed": "good", "upheld": "good", "ruled": "good", "lapsed": "gold", "disputed": "bad"}


@register.filter
@lru_cache(maxsize=256)
def verdict(state: str, guest: object = None) -> SafeString:
    """The badge for something that others confirm or dispute."""
    text = {"awaiting": "unconfirmed", "ruled": "ruled on", "lapsed": "confirmed by time"}.get(
        state, state
    ).capitalize() + (" by a guest" if guest else "")
    tone = "" if guest and state == "confirmed" else _TONES.get(state, "")  # the roller may hold the guest's link
    return format_html('<span class="tag {}">{}</span>', tone, text) if state else SafeString()


@register.filter
def roll_state(roll: Roll) -> SafeString:
    return verdict(roll.state, roll.witnessed_by_guest) if roll.in_play else verdict("taken back")


@register.filter
def thrown(roll: Roll) -> SafeString:
    """A roll's dice, the chart row that it hit, and what it was for."""
    return format_html("{} {}<small>{} · {} dice</small>", faces(roll), roll.outcome, roll.purpose, roll.source)


@register.filter
def roll_list(rolls: list[Roll]) -> SafeString:
    """Drawn here, since a battle's page holds dozens and a template loop costs several times as much."""
    row = '<li><a class="row" href="{}"><span class="grow">{}</span>{}</a></li>'
    rows = format_html_join("", row, ((link(roll.pk, "roll"), thrown(roll), roll_state(roll)) for roll in rolls))
    return format_html('<ul class="list">{}</ul>', rows)
