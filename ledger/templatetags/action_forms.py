"""A form that posts to an action, and its fields. Their kinds and limits come from the action's own declaration."""

from typing import Any

from django import template
from django.template.base import FilterExpression, Parser, Token, token_kwargs
from django.utils.safestring import SafeString
from rest_framework import serializers

from clubs.templatetags import look as house
from clubs.templatetags.boxes import attributes, escaped, small, stepper
from clubs.templatetags.fields import declaration, declared_box
from ledger.actions import REGISTRY
from ledger.templatetags.action_tags import act

register = template.Library()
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
    """A `{% box %}` for one of the form's inputs."""
    return declared_box(_shape(context), name, label, help=help, **given)


@register.simple_tag(takes_context=True)
def count(
    context: template.Context, name: str, label: str, value: int, help: str = "", look: str = "field", **given: Any
) -> SafeString:
    """A stepper for one of the form's inputs: under its label, beside it if `look` is `row`, or else `bare`.

    `min` and `max` are for limits that the game narrows, and `spoken` is what a screen reader calls it.
    """
    limits = declaration(_shape(context), name)[1] | given
    spoken = given.get("spoken") or (label if look == "bare" else label[:1].lower() + label[1:])
    drawn = stepper(name, value, spoken, limits["min"], limits["max"], leaps=given.get("leaps", False))
    if look == "bare":
        return drawn
    if look == "field":
        return SafeString(f'<div class="field">{escaped(label)}{small(help) or "<br>"}{drawn}</div>')
    tag = "span" if help else "b"
    return SafeString(f'<div class="row"><{tag} class="grow">{escaped(label)}{small(help)}</{tag}>{drawn}</div>')


def _shape(context: template.Context) -> type[serializers.Serializer]:
    action = REGISTRY[context["form_action"]]
    return action.form or action.shape
