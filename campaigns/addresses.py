"""Where the actions on the engine's own things are posted. Any system may add to them."""

from dataclasses import replace
from typing import Any

from campaigns.battles.guests import member_or_guest
from campaigns.models import Army, Battle, Campaign
from clubs.errors import Forbidden, Invalid
from ledger.actions import Address
from ledger.submit import Actor


def _find_army(actor: Actor, battle_id: int, named: Any) -> int:
    armies = dict(Army.everything.filter(battle=battle_id).values_list("pk", "member"))
    if named is None:
        if own := next((pk for pk, member_id in armies.items() if actor.is_member(member_id)), None):
            return own
        raise Forbidden("You have no army in this battle. An organiser names one with `army`.")
    if found := next((pk for pk in armies if str(pk) == str(named)), None):
        return found
    raise Invalid("That army is not in this battle.", fields={"army": ["Not in this battle."]})


CAMPAIGNS = Address("campaigns", Campaign, lists_offers=False)
BATTLES = Address("battles", Battle, lists_offers=False)
BATTLES_WITH_GUESTS = replace(BATTLES, actor=member_or_guest)
ARMIES = Address("armies", Army, in_api=BATTLES, find=_find_army, lists_offers=False)
