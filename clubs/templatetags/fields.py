"""Boxes whose labels, kinds and limits come from a serializer's declaration."""

import re
from functools import lru_cache
from typing import Any

from django import template
from django.utils.safestring import SafeString
from django.utils.text import capfirst
from rest_framework import serializers

from clubs.api.fields import Name, Note
from clubs.templatetags.boxes import box
from clubs.text import STORY_LENGTH

register = template.Library()
_TYPES = {
    serializers.DateField: "date",
    serializers.DateTimeField: "datetime-local",
    serializers.TimeField: "time",
    serializers.FileField: "file",
}
_NUMBER = serializers.IntegerField | serializers.DecimalField


@register.simple_tag
def field_of(shape: serializers.Serializer, field: str, value: Any = None, **given: Any) -> SafeString:
    """For a form that is no action's: `{% field_of form "name" army.name help="Optional." %}`"""
    return declared_box(type(shape), field, **({} if value in (None, "") else {"value": value}), **given)


def declared_box(shape: type[serializers.Serializer], field: str, /, label: str = "", **given: Any) -> SafeString:
    """Any attribute that is given takes the place of the declared one."""
    usual_label, declared = declaration(shape, field)
    if "options" in given or "options" in declared:  # a menu with no blank always has an answer
        declared = {"options": declared.get("options"), "required": declared["required"] and "blank" in given}
    return box(**{"name": field, "label": label or usual_label, **declared, **given})


@lru_cache(maxsize=4096)
def declaration(shape: type[serializers.Serializer], name: str) -> tuple[str, dict[str, Any]]:
    """The label and attributes of an input, or of a part of one, such as `units[3]points` or `item.name`."""
    declared: Any = shape()
    for part in re.findall(r"[a-z_]\w*", name):
        declared = getattr(declared, "child", declared).fields[part]
    label, found = str(declared.label), {"required": declared.required and not declared.allow_null}
    if isinstance(getattr(declared, "child", None), _NUMBER):  # each of the numbers has a box of its own
        declared = declared.child
    if isinstance(declared, _NUMBER):
        places = getattr(declared, "decimal_places", 0)
        found |= {"type": "number", "min": declared.min_value, "max": declared.max_value}
        found |= {"inputmode": "decimal", "step": f"{10**-places:.{places}f}"} if places else {"inputmode": "numeric"}
    elif isinstance(declared, serializers.ChoiceField):
        found["options"] = {value: capfirst(str(words)) for value, words in declared.choices.items()}
    elif isinstance(declared, serializers.CharField):
        if declared.max_length and declared.max_length <= STORY_LENGTH:  # a pasted file is refused, never cut short
            found["maxlength"] = declared.max_length
        if isinstance(declared, Name | Note):
            found["autocomplete"] = "off"
    else:
        found["type"] = next((kind for each, kind in _TYPES.items() if isinstance(declared, each)), None)
    return label, found
