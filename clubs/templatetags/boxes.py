"""Labelled boxes, menus and steppers. In an action's form, `{% field %}` and `{% count %}` add what it declares.

A page may hold hundreds, so they are joined as plain strings: every value goes through `escaped` or `attributes`.
"""

import html
from collections.abc import Iterable, Mapping
from typing import Any

from django import template
from django.utils.safestring import SafeString
from django.utils.text import capfirst

from clubs.text import NAME_LENGTH, NOTE_LENGTH, STORY_LENGTH

register = template.Library()
LONGEST = {"name": NAME_LENGTH, "note": NOTE_LENGTH, "story": STORY_LENGTH}
_FLAGS = {"checked", "required", "disabled", "readonly", "open"}


def escaped(value: Any) -> str:
    return value if isinstance(value, SafeString) else html.escape(str(value))


def attributes(given: Mapping[str, Any]) -> SafeString:
    """A template cannot write a hyphen in a keyword, so `hx_confirm` is `hx-confirm`. Only `value` may be empty."""
    drawn = ""
    for key, value in given.items():
        if key in _FLAGS:
            value = bool(value)
        if value is True:
            drawn += f" {key.replace('_', '-')}"
        elif value is not False and value is not None and (value != "" or key == "value"):
            drawn += f' {key.replace("_", "-")}="{escaped(value)}"'
    return SafeString(drawn)


def small(words: Any) -> str:
    return f"<small>{escaped(words)}</small>" if words else ""


def choices_in(options: Iterable[Any]) -> Iterable[tuple[Any, Any]]:
    """Values with their words, from a mapping, pairs, plain words, or rows that have a `name` and a `key` or `pk`."""
    if isinstance(options, Mapping):
        return options.items()
    return map(_choice_of, options or ())


def _choice_of(option: Any) -> tuple[Any, Any]:
    if isinstance(option, str):
        return option, capfirst(option)
    if isinstance(option, tuple | list):
        return option[0], option[1]
    return option.key if hasattr(option, "key") else option.pk, option.name


@register.simple_tag
def box(name: str, label: str, help: str = "", look: str = "", longest: str = "", **given: Any) -> SafeString:
    """`{% box "hex" "Look up a hex" value=asked %}`. With `rows` it takes several lines, and `options` make a menu."""
    if "options" in given:
        options = choices_in(given.pop("options"))
        drawn = "".join(f'<option value="{escaped(value)}">{escaped(words)}</option>' for value, words in options)
        return select(drawn, name, label, help, look, **given)
    if longest:
        given["maxlength"] = LONGEST[longest]
    if "rows" not in given:
        return _labelled(f"<input{attributes({'name': name, **given})}>", label, help, look)
    value = given.pop("value", None) or ""
    text = escaped("\n".join(value) if isinstance(value, list | tuple) else value)
    if text.startswith(("\r", "\n")):  # a browser drops the first line break
        text = "\n" + text
    return _labelled(f"<textarea{attributes({'name': name, **given})}>{text}</textarea>", label, help, look)


@register.simple_block_tag
def select(content: str, name: str, label: str, help: str = "", look: str = "", **given: Any) -> SafeString:
    """A menu of the `<option value="…">`s inside it. `value` is the chosen one, and `blank` the words for none."""
    if (value := given.pop("value", None)) is not None:
        chosen = f'<option value="{escaped(value)}"'
        content = content.replace(chosen, f"{chosen} selected", 1)
    if blank := given.pop("blank", ""):
        content = f'<option value="">{escaped(blank)}</option>{content}'
    return _labelled(f"<select{attributes({'name': name, **given})}>{content}</select>", label, help, look)


def _labelled(control: str, label: str, help: str, look: str) -> SafeString:
    classes = f"field {escaped(look)}" if look else "field"
    return SafeString(f'<label class="{classes}">{escaped(label)}{small(help)}{control}</label>')


@register.simple_tag
def stepper(name: str, value: int, label: str, low: int = 0, high: int = 999, *, leaps: bool = False) -> SafeString:
    """`leaps` adds +3 and +5, for a count that is seldom small."""
    label = escaped(label)
    jumps = "".join(
        f'<button type="button" data-step="{step}" aria-label="{step} more: {label}">+{step}</button>'
        for step in (3, 5)
        if leaps and step < high
    )
    return SafeString(
        f'<span class="stepper"><button type="button" data-step="-1" aria-label="Fewer: {label}">−</button>'
        f'<input type="number" inputmode="numeric" name="{escaped(name)}" value="{escaped(value)}" '
        f'min="{escaped(low)}" max="{escaped(high)}" aria-label="{label}">'
        f'<button type="button" data-step="1" aria-label="More: {label}">+</button>{jumps}</span>'
    )


@register.simple_tag
def longest(kind: str = "name") -> SafeString:
    """For a box that is laid out by hand."""
    return SafeString(f'maxlength="{LONGEST[kind]}"')


@register.filter
def nth(name: str, place: int) -> str:
    """The name of a box in one of a form's rows: `"units[]points"|nth:3` is `units[3]points`."""
    return name.replace("[]", f"[{place}]", 1)


@register.filter
def numbered(stem: str, place: int) -> str:
    """The name of one of a run of like questions: `"round-"|numbered:3` is `round-3`."""
    return f"{stem}{place}"
