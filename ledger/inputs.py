"""What an action is sent. Its keyword parameters declare that, once, for its form, its endpoint and the schema.

A parameter is `Annotated` with its field, and perhaps a sentence of help. It is optional if it has a default.
"""

import inspect
from collections.abc import Callable, Sequence
from copy import deepcopy
from decimal import Decimal
from typing import Annotated, Any, get_args

from rest_framework import serializers

from clubs.api.fields import Count, Flag, Id, Name, Note, Points, Ticks
from clubs.errors import Invalid
from ledger.chance import MOST_DICE
from ledger.submit import Actor, Submit, TableRoll

Ref = Annotated[int, Id()]  # a row's id
Refs = Annotated[Sequence[int], Ticks(Id())]
Title = Annotated[str, Name()]
Words = Annotated[str, Name(optional=True)]  # like a Title, but it may be blank
Reason = Annotated[str, Note()]
Slug = Annotated[str, serializers.SlugField()]
Amount = Annotated[int, Count(1, 99_999)]
OneOfTwo = Annotated[int, Count(1, 2)]  # a side
Cost = Annotated[Decimal, Points()]


class Input(serializers.Serializer):
    seen = Count(high=2**31 - 1, required=False, help_text="Refuse as stale if this changed after that entry's `seq`.")


class TableRollInput(serializers.Serializer):
    faces = serializers.ListField(child=Count(1, 100), max_length=MOST_DICE, required=False)
    hits = Count(high=MOST_DICE, required=False, help_text="For a handful: only how many succeeded.")


class Rolling(Input):
    dice = serializers.ChoiceField(["app", "table"], required=False, help_text="App dice, unless `rolls` are sent.")
    rolls = serializers.ListField(
        child=TableRollInput(), max_length=50, required=False, help_text="Table dice, in the order asked for."
    )


class Reasoned(Input):
    reason = Note()


def shape_of(run: Callable[..., Any], takes: type[serializers.Serializer] | None, rolls: bool) -> type[Input]:
    """`takes` has what parameters cannot say: fields that several actions share, or that are read into another."""
    parameters = inspect.signature(run).parameters.values()
    fields = {each.name: field for each in parameters if (field := _field(each)) is not None}
    base = Rolling if rolls else Input
    if not fields and not takes:
        return base
    bases = (base,) if not takes else (takes,) if issubclass(takes, base) else (takes, base)
    return type(run.__name__.title().replace("_", ""), bases, {"__doc__": "", **fields})


def _field(parameter: inspect.Parameter) -> "serializers.Field[Any, Any, Any, Any] | None":
    kinds, required = (parameter.annotation, *get_args(parameter.annotation)), parameter.default is parameter.empty
    notes = next((kind.__metadata__ for kind in kinds if hasattr(kind, "__metadata__")), ())
    declared: Any = next((note for note in notes if isinstance(note, serializers.Field)), None)
    if declared is None and bool in (getattr(kind, "__origin__", kind) for kind in kinds):
        declared = serializers.BooleanField() if required else Flag()
    if declared is None or parameter.kind != parameter.KEYWORD_ONLY:
        return None
    options: dict[str, Any] = {"help_text": notes[-1]} if notes and isinstance(notes[-1], str) else {}
    if declared.required != required and "default" not in declared._kwargs:
        options["required"] = required
    return type(declared)(*deepcopy(declared._args), **deepcopy(declared._kwargs) | options)


def table_roll(given: dict[str, Any]) -> TableRoll:
    return TableRoll(tuple(given.get("faces") or ()), given.get("hits"))


def split(given: dict[str, Any], actor: Actor, key: str) -> tuple[Submit, dict[str, Any]]:
    """Take what concerns the ledger out of validated input, leaving the action's own arguments."""
    inputs = dict(given)
    seen, dice = inputs.pop("seen", None), inputs.pop("dice", None)
    rolls = tuple(map(table_roll, inputs.pop("rolls", ())))
    if rolls and dice == "app":
        raise Invalid("App dice are rolled by the app. Leave out `rolls`, or ask for table dice.")
    return Submit(actor, key, seen, rolls if rolls or dice == "table" else None), inputs
