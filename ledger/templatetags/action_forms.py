"""A form that posts to an action, and its fields. Their kinds and limits come from the action's own declaration."""

from functools import cache
from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from rest_framework import serializers

from clubs.templatetags.choices import attributes
from clubs.text import NAME_LENGTH, NOTE_LENGTH, STORY_LENGTH
from ledger.actions import REGISTRY
from ledger.templatetags.action_tags import act

register = template.Library()
_TYPES = {serializers.DateField: "date", serializers.DateTimeField: "datetime-local", serializers.TimeField: "time"}


class Form(template.Node):
    def __init__(self, inside: template.NodeList, name: Any, pk: Any, attributes: dict[str, Any]) -> None:
        self.nodelist, self.name, self.pk, self.attributes = inside, name, pk, attributes

    def render(self, context: template.Context) -> str:
        name = self.name.resolve(context)
        extra = attributes({key: value.resolve(context) for key, value in self.attributes.items()})
        with context.push(form_action=name):
            inside = self.nodelist.render(context)
        return f"<form{extra} {act(name, self.pk.resolve(context))}>{context.get('ticket', '')}{inside}</form>"


@register.tag
def form(parser: template.base.Parser, token: template.base.Token) -> Form:
    """`{% form "build_barracks" army.pk class="card" %}…{% endform %}`"""
    _, name, pk, *more = token.split_contents()
    inside = parser.parse(["endform"])
    parser.delete_first_token()
    return Form(
        inside, parser.compile_filter(name), parser.compile_filter(pk), template.base.token_kwargs(more, parser)
    )


@register.simple_tag(takes_context=True)
def field(context: template.Context, name: str, label: str = "", help: str = "", **given: Any) -> SafeString:
    """One labelled box. Any attribute that is given takes the place of the declared one."""
    usual_label, declared = _declared(context["form_action"], name)
    hint = format_html("<small>{}</small>", help) if help else ""
    box = attributes({"name": name, **declared, **given})
    return format_html('<label class="field">{}{}<input{}></label>', label or usual_label, hint, box)


@cache
def _declared(action: str, name: str) -> tuple[str, dict[str, Any]]:
    declared = (REGISTRY[action].form or REGISTRY[action].shape)().fields[name]
    found = {
        "required": declared.required and not declared.allow_null,
        "maxlength": getattr(declared, "max_length", None),
    }
    found["type"] = next((kind for each, kind in _TYPES.items() if isinstance(declared, each)), None)
    if isinstance(declared, serializers.IntegerField | serializers.DecimalField):
        places = getattr(declared, "decimal_places", 0)
        found |= {"type": "number", "min": declared.min_value, "max": declared.max_value}
        found |= {"inputmode": "decimal", "step": f"{10**-places:.{places}f}"} if places else {"inputmode": "numeric"}
    return str(declared.label), found


@register.simple_tag
def longest(kind: str = "name") -> SafeString:
    """For a box that is laid out by hand."""
    return format_html('maxlength="{}"', {"name": NAME_LENGTH, "note": NOTE_LENGTH, "story": STORY_LENGTH}[kind])
