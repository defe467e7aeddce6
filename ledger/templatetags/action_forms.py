"""A form that posts to an action, and its fields. Their kinds and limits come from the action's own declaration."""

import re
from functools import lru_cache
from typing import Any

from django import template
from django.template.base import FilterExpression, Parser, Token, token_kwargs
from django.utils.safestring import SafeString
from django.utils.text import capfirst
from rest_framework import serializers

from clubs.api.fields import Name, Note
from clubs.templatetags import look as house
from clubs.templatetags.boxes import attributes, box, escaped, small, stepper
from clubs.text import STORY_LENGTH
from ledger.actions import REGISTRY
from ledger.templatetags.action_tags import act

register = template.Library()
_TYPES = {serializers.DateField: "date", serializers.DateTimeField: "datetime-local", serializers.TimeField: "time"}
_NUMBER = serializers.IntegerField | serializers.DecimalField
_WITH_FILES = {"enctype": "multipart/form-data", "hx_encoding": "multipart/form-data"}


class Form(template.Node):
    """`{% form "build_barracks" army.pk class="card" %}…{% endform %}`. With `files=True` it can upload."""

    positional = 2

    def __init__(self, parser: Parser, token: Token) -> None:
        tag, *bits = token.split_contents()
        self.arguments: list[FilterExpression] = [parser.compile_filter(bit) for bit in bits[: self.positional]]
        keywords = bits[self.positional :]
        self.keywords = token_kwargs(keywords, parser)
        if keywords or len(self.arguments) < self.positional:
            raise template.TemplateSyntaxError(f"{tag} takes {self.positional} arguments, and then only keywords")
        self.nodelist = parser.parse([f"end{tag}"])
        parser.delete_first_token()

    def render(self, context: template.Context) -> str:
        name, *arguments = (each.resolve(context) for each in self.arguments)
        given = {key: value.resolve(context) for key, value in self.keywords.items()}
        with context.push(form_action=name):
            return self.draw(context, self.nodelist.render(context), name, *arguments, **given)

    def draw(self, context: template.Context, inside: str, /, *arguments: Any, **given: Any) -> str:
        return _form(context, inside, *arguments, **given)


class Folded(Form):
    """A form that opens under its heading: `{% folded "abdicate" kingdom.pk "Leave" class="card" %}…{% endfolded %}`.

    With `until=result` it is open, and marked as the next step, for as long as there is no result.
    """

    positional = 3

    def draw(self, context: template.Context, inside: str, /, *arguments: Any, **given: Any) -> str:
        action, pk, heading = arguments
        fold = {key: given.pop(key, "") for key in ("class", "id", "name", "open")}
        if not given.pop("until", True):
            fold |= {"class": f"{fold['class']} lead", "open": True}
        form = _form(context, inside, action, pk, **given)
        return f"<details{attributes(fold)}><summary>{escaped(heading)}</summary>{form}</details>"


register.tag("form", Form)
register.tag("folded", Folded)


def _form(context: template.Context, inside: str, action: str, pk: int, /, files: bool = False, **given: Any) -> str:
    extra = attributes(given | _WITH_FILES if files else given)
    return f"<form{extra} {act(action, pk)}>{context.get('ticket', '')}{inside}</form>"


def in_the_form(context: template.Context) -> dict[str, Any]:
    """For an inclusion tag that draws fields, since its template sees nothing of the page."""
    return {"form_action": context["form_action"]}


@register.simple_tag(takes_context=True)
def button(context: template.Context, action: str, pk: int, words: str, icon: str = "", **given: Any) -> SafeString:
    """A form that is only a button: `{% button "explore" army.pk "Explore" icon="dice" class="main wide" %}`"""
    question = given.pop("hx_confirm", "")
    drawn = f"<button{attributes(given)}>{house.icon(icon) if icon else ''}{escaped(words)}</button>"
    return SafeString(_form(context, drawn, action, pk, hx_confirm=question))


@register.simple_tag(takes_context=True)
def field(context: template.Context, name: str, label: str = "", help: str = "", **given: Any) -> SafeString:
    """A `{% box %}` for one of the form's inputs. Any attribute that is given takes the place of the declared one."""
    usual_label, declared = _declared(context["form_action"], name)
    if "options" in given or "options" in declared:  # a menu with no blank always has an answer
        declared = {"options": declared.get("options"), "required": declared["required"] and "blank" in given}
    return box(name, label or usual_label, help, **declared | given)


@register.simple_tag(takes_context=True)
def count(
    context: template.Context, name: str, label: str, value: int, help: str = "", look: str = "field", **given: Any
) -> SafeString:
    """A stepper for one of the form's inputs: under its label, beside it if `look` is `row`, or else `bare`.

    `min` and `max` are for limits that the game narrows, and `spoken` is what a screen reader calls it.
    """
    limits = _declared(context["form_action"], name)[1] | given
    spoken = given.get("spoken") or (label if look == "bare" else label[:1].lower() + label[1:])
    drawn = stepper(name, value, spoken, limits["min"], limits["max"], leaps=given.get("leaps", False))
    if look == "bare":
        return drawn
    if look == "field":
        return SafeString(f'<div class="field">{escaped(label)}{small(help) or "<br>"}{drawn}</div>')
    tag = "span" if help else "b"
    return SafeString(f'<div class="row"><{tag} class="grow">{escaped(label)}{small(help)}</{tag}>{drawn}</div>')


@lru_cache(maxsize=4096)
def _declared(action: str, name: str) -> tuple[str, dict[str, Any]]:
    """The label and attributes of an input, or of a part of one, such as `units[3]points` or `item.name`."""
    declared: Any = (REGISTRY[action].form or REGISTRY[action].shape)()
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
