"""Radio buttons and tick boxes, each inside its label. `look` is `pick` for a row, or `chip`."""

from collections.abc import Iterable
from typing import Any

from django import template
from django.utils.safestring import SafeString

from clubs.templatetags.boxes import attributes, choices_in, escaped, small

register = template.Library()


@register.simple_block_tag
def radio(content: str, name: str, value: Any, chosen: Any = None, **more: Any) -> SafeString:
    """`{% radio "margin" "major" chosen=battle.margin %}Major victory{% endradio %}`"""
    return _choice("radio", content, name, value, **{"checked": str(value) == str(chosen), **more})


@register.simple_block_tag
def tick(content: str, name: str, value: Any = "true", among: Any = (), **more: Any) -> SafeString:
    """`{% tick "apart" checked=apart %}…{% endtick %}`, or one of several: `{% tick "traits" key among=had %}`"""
    return _choice("checkbox", content, name, value, **{"checked": value in (among or ()), **more})


@register.simple_tag
def radios(
    name: str, legend: str, options: Iterable[Any], help: str = "", look: str = "chip", **more: Any
) -> SafeString:
    """`{% radios "category" "Category" categories chosen=unit.category %}`. See `_group` for `look`."""
    drawn = (radio(escaped(words), name, value, look=_one(look), **more) for value, words in choices_in(options))
    return _group(drawn, legend, help, look)


@register.simple_tag
def ticks(
    name: str, legend: str, options: Iterable[Any], help: str = "", look: str = "chip", **more: Any
) -> SafeString:
    """`{% ticks "traits" "What it is" traits among=unit.traits %}`"""
    drawn = (tick(escaped(words), name, value, look=_one(look), **more) for value, words in choices_in(options))
    return _group(drawn, legend, help, look)


def _choice(kind: str, content: str, name: str, value: Any, look: str = "pick", **more: Any) -> SafeString:
    box = f'<input type="{kind}" name="{escaped(name)}" value="{escaped(value)}"{attributes(more)}>'
    return SafeString(f'<label class="{escaped(look)}">{box}{content.strip()}</label>')


def _one(look: str) -> str:
    return "pick" if look == "pick" else "chip"


def _group(choices: Iterable[str], legend: str, help: str, look: str) -> SafeString:
    """Besides `pick` and `chip`, a group can look `even`: chips that share one line."""
    inside = "".join(choices)
    if look != "pick":
        inside = f'<div class="{"chips even" if look == "even" else "chips"}">{inside}</div>'
    return SafeString(f"<fieldset><legend>{escaped(legend)}</legend>{small(help)}{inside}</fieldset>")
