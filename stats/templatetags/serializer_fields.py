"""The boxes of a form that is not an action's. Their labels, kinds and limits come from its serializer."""

from functools import cache
from typing import Any

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from rest_framework import serializers

from clubs.templatetags.choices import attributes

register = template.Library()
_TYPES = {serializers.DateField: "date", serializers.FileField: "file"}
_OF_A_BOX = ("type", "inputmode", "min", "max", "maxlength", "required")  # and not of a menu


@register.simple_tag
def field_of(shape: serializers.Serializer, field: str, value: Any = None, **given: Any) -> SafeString:
    """`{% field_of form "name" army.name help="Optional." %}`. What is given takes the place of what is declared.

    `rows` makes it a text area. With `options` it is a menu, and `blank` names the choice of none of them.
    """
    given = {**_declared(type(shape), field), **given}
    label, hint, options, blank = (given.pop(key, None) for key in ("label", "help", "options", "blank"))
    if options is not None:
        listed = [*([("", blank)] if blank else []), *options.items()]
        rows = ((key, " selected" if str(key) == str(value) else "", text) for key, text in listed)
        menu = SafeString(attributes(given | dict.fromkeys(_OF_A_BOX)))
        drawn = format_html(
            "<select{}>{}</select>", menu, format_html_join("", '<option value="{}"{}>{}</option>', rows)
        )
    elif "rows" in given:
        drawn = format_html("<textarea{}>\n{}</textarea>", SafeString(attributes(given)), value or "")
    else:
        drawn = format_html("<input{}>", SafeString(attributes({**given, "value": value})))
    small = format_html("<small>{}</small>", hint) if hint else ""
    return format_html('<label class="field">{}{}{}</label>', label, small, drawn)


@cache
def _declared(shape: type[serializers.Serializer], name: str) -> dict[str, Any]:
    declared = shape().fields[name]
    found = {
        "name": name,
        "label": declared.label,
        "required": declared.required and not declared.allow_null,
        "maxlength": getattr(declared, "max_length", None),
        "options": getattr(declared, "choices", None),
        "type": next((kind for each, kind in _TYPES.items() if isinstance(declared, each)), None),
    }
    if isinstance(declared, serializers.IntegerField | serializers.DecimalField):
        places = getattr(declared, "decimal_places", 0)
        found |= {"type": "number", "min": declared.min_value, "max": declared.max_value}
        found |= {"inputmode": "decimal", "step": f"{10**-places:.{places}f}"} if places else {"inputmode": "numeric"}
    return found


@register.filter
def numbered(name: str, place: int) -> str:
    """The name of one of a run of like questions."""
    return f"{name}-{place}"
