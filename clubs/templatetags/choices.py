"""A radio button or a tick box, inside its label. `look` is `pick` for a row, or `chip`."""

from typing import Any

from django import template
from django.forms.utils import flatatt
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

register = template.Library()


@register.simple_block_tag
def radio(content: SafeString, name: str, value: Any, chosen: Any = None, **more: Any) -> SafeString:
    """`{% radio "margin" "major" chosen=battle.margin %}Major victory{% endradio %}`"""
    return _choice("radio", content, name, value, **{"checked": str(value) == str(chosen), **more})


@register.simple_block_tag
def tick(content: SafeString, name: str, value: Any = "true", among: Any = (), **more: Any) -> SafeString:
    """`{% tick "apart" checked=apart %}…{% endtick %}`, or one of several: `{% tick "traits" key among=had %}`"""
    return _choice("checkbox", content, name, value, **{"checked": value in (among or ()), **more})


def _choice(kind: str, content: SafeString, name: str, value: Any, look: str = "pick", **more: Any) -> SafeString:
    flags = {flag: bool(more.pop(flag, False)) for flag in ("checked", "required", "disabled")}
    box = format_html('<input type="{}" name="{}" value="{}"{}>', kind, name, value, attributes(more | flags))
    return format_html('<label class="{}">{}{}</label>', look, box, mark_safe(content.strip()))


def attributes(given: dict[str, Any]) -> SafeString:
    """A template cannot write a hyphen in a keyword, so `hx_confirm` is `hx-confirm`."""
    return flatatt({key.replace("_", "-"): value for key, value in given.items() if value not in (None, "")})
