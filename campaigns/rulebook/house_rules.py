"""A campaign's own copy of its rules: reading it, checking it, and making the next version."""

from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import Any

from django.db.models import Max
from django.http import Http404

from campaigns import contract
from campaigns.models import Campaign, RulePack
from campaigns.rulebook import packs
from clubs.errors import Invalid
from ledger.recorder import Act
from ledger.undo import objects_to_undo


@dataclass(frozen=True)
class Rules:
    version: int
    pack: Any


def rules_of(campaign: Campaign, pack_id: int | None = None) -> Rules:
    """The current rules, or the version that something in progress began under."""
    if campaign.pack_id is None:
        raise Http404
    return _stored(campaign.system, pack_id or campaign.pack_id, campaign.created_at)


@lru_cache(maxsize=256)
def _stored(system: str, pack_id: int, created_at: datetime) -> Rules:
    """A version never changes. `created_at` tells apart equal ids in a restored database."""
    row = RulePack.everything.get(pk=pack_id)
    return Rules(row.version, contract.SYSTEMS[system].rules.pack_type.model_validate(row.data))


def first_rules(campaign: Campaign) -> Any:
    """The pack that the campaign started with, against which the club's changes are shown."""
    return rules_of(campaign, _first_id(campaign.pk, campaign.created_at)).pack


@lru_cache(maxsize=256)
def _first_id(campaign_id: int, created_at: datetime) -> int:
    return RulePack.everything.values_list("pk", flat=True).get(campaign=campaign_id, version=1)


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


@objects_to_undo(RulePack)
def _in_use(version: RulePack) -> str | None:
    campaign = Campaign.everything.get(pk=version.campaign_id)
    if not version.removed or campaign.pack_id is None:
        return None
    restored = rules_of(campaign).pack
    campaign.pack_id = version.pk  # unsaved: the objection takes its names from the version that is going
    return contract.of(campaign).rules.objection(campaign, restored)
