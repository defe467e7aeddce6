"""The shape of what an action is sent. Pages and the API check it with the same serializer."""

from typing import Any

from rest_framework import serializers

from clubs.api.fields import Count, Note
from clubs.errors import Invalid
from ledger.chance import MOST_DICE
from ledger.submit import Actor, Submit, TableRoll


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


class Reason(Input):
    reason = Note()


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
