"""Changing a campaign's rules."""

from typing import Any

from campaigns import house_rules, packs, systems
from campaigns.actions.campaign import Season, on_campaign
from campaigns.models import Campaign
from clubs.errors import Refusal
from clubs.text import listed
from ledger.recorder import Act


@on_campaign()
def change_rules(act: Act, season: Season, *, values: dict[str, Any]) -> None:
    """Change values in the campaign's rule pack, by path: {"renown.survived": 0}. They apply from now on."""
    campaign = season.campaign
    data = house_rules.with_values(house_rules.rules_of(campaign).pack, values)
    _adopt(act, campaign, house_rules.checked(systems.of(campaign), data))


def _adopt(act: Act, campaign: Campaign, pack: packs.RulePack) -> None:
    old = house_rules.rules_of(campaign).pack
    if pack == old:
        return
    if objection := systems.of(campaign).objection_to_rules(campaign, pack):
        raise Refusal(objection)
    fields = type(pack).model_fields.items()
    changed = [field.title or name for name, field in fields if getattr(pack, name) != getattr(old, name)]
    version = house_rules.adopt(act, campaign, pack)
    act.say(f"{act.who} changed the rules of {campaign.name}: {listed(changed)}. This is version {version}.")
