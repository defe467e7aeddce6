"""Income, and the price of building."""

from campaigns.systems.kingdoms.rules.pack import Pack, Race
from campaigns.systems.kingdoms.rules.spoils import raised


def income(provinces: int, towns: int, cities: int, race: Race, pack: Pack) -> int:
    """`provinces` counts them all. A town or city pays in place of its province."""
    rates = pack.economy
    plain = (provinces - towns - cities) * rates.province + towns * rates.town + cities * rates.city
    return raised(plain, race.edge("income"))


def building_cost(kind: str, race: Race, pack: Pack) -> int:
    return raised(pack.economy.city_cost if kind == "city" else pack.economy.town_cost, -race.edge("building"))


def converting_cost(kind: str, race: Race, pack: Pack) -> int:
    return building_cost(kind, race, pack) * pack.spoils.convert_percent // 100


def sack_gold(kind: str, pack: Pack) -> int:
    return pack.spoils.sack_city if kind == "city" else pack.spoils.sack_town
