"""Which starting territories would best fit a set of units."""

from dataclasses import replace

from campaigns.systems.conquest.rules import limits, territories
from campaigns.systems.conquest.rules.pack import Pack, Territory, get
from campaigns.systems.conquest.rules.realm import Realm


def excess(realm: Realm, pack: Pack) -> int:
    """How many slots over the limits that territories can raise."""
    raisable = {limit.key for limit in pack.limits}
    return sum(
        int(each.used) - each.allowed for each in limits.usage(realm, pack) if each.broken and each.key in raisable
    )


def best_territories(realm: Realm, pack: Pack) -> list[Territory] | None:
    """None unless other territories would do better. Those already chosen stay wherever they do as well."""
    kinds = [kind for kind in pack.territories if kind.starting and kind.open_to(realm.faction)]
    spare, chosen, trial = [land.kind for land in realm.lands], [], replace(realm, lands=())
    for _ in range(get(pack.sizes, realm.size).territories):
        tried = [(kind, territories.with_land(trial, kind, None)) for kind in kinds]
        allowed = [(kind, after) for kind, after in tried if not territories.why_not_hold(kind, after, pack)]
        if not allowed:
            return None
        kind, trial = min(allowed, key=lambda pair: (excess(pair[1], pack), pair[0].key not in spare))
        chosen.append(kind)
        if kind.key in spare:
            spare.remove(kind.key)
    return chosen if excess(trial, pack) < excess(realm, pack) else None
