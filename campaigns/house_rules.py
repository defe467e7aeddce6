"""A campaign's own copy of its rules: reading it, checking it, and making the next version."""

from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import Any

from django.db.models import Max
from pydantic import ValidationError

from campaigns import packs, systems
from campaigns.models import Campaign, RulePack
from clubs.errors import Invalid
from ledger.recorder import Act


@dataclass(frozen=True)
class Rules:
    version: int
    pack: Any


def rules_of(campaign: Campaign, pack_id: int | None = None) -> Rules:
    """The current rules, or the version that something in progress began under."""
    return _stored(campaign.system, pack_id or campaign.pack_id, campaign.created_at)


@lru_cache(maxsize=256)
def _stored(system: str, pack_id: int, created_at: datetime) -> Rules:
    """A version never changes. `created_at` tells apart equal ids in a restored database."""
    row = RulePack.everything.get(pk=pack_id)
    return Rules(row.version, systems.SYSTEMS[system].pack_type.model_validate(row.data))


def checked(system: systems.System, data: Any) -> packs.RulePack:
    try:
        return system.pack_type.model_validate(data)
    except ValidationError as error:
        problems = {".".join(map(str, each["loc"])): [_explain(system, each)] for each in error.errors()}
        raise Invalid(" ".join(text for (text,) in list(problems.values())[:5]), fields=problems) from None


def _explain(system: systems.System, problem: Any) -> str:
    section, *inner = problem["loc"] or [""]
    field = system.pack_type.model_fields.get(section)
    where = [field.title if field and field.title else section]
    where += [f"row {step + 1}" if isinstance(step, int) else step.replace("_", " ") for step in inner]
    message = problem["msg"].removeprefix("Value error, ").replace("Input should", "it should")
    return f"{', '.join(where)}: {message}.".removeprefix(": ")


def with_values(pack: packs.RulePack, values: dict[str, Any]) -> dict[str, Any]:
    """The pack's data with some values replaced. A path is like `renown.survived` or `injuries.0.high`."""
    data = pack.model_dump(mode="json")
    for path, value in values.items():
        holder: Any = data
        try:
            for step in path.split("."):
                parent, key = holder, int(step) if isinstance(holder, list) else step
                holder = parent[key]
            parent[key] = value
        except (KeyError, IndexError, ValueError, TypeError):
            raise Invalid(
                f"The rules have no value called {path[:80]}.", fields={"values": ["Unknown path."]}
            ) from None
    return data


def adopt(act: Act, campaign: Campaign, pack: packs.RulePack) -> int:
    last = RulePack.everything.filter(campaign=campaign).aggregate(last=Max("version"))["last"] or 0
    row = act.add(RulePack(campaign=campaign, version=last + 1, data=pack.model_dump(mode="json")))
    act.set(campaign, pack_id=row.pk)
    return row.version
