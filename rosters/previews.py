"""What a list would be if it were kept. Nothing here is stored."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

from rosters import composition, differences, factions, games, merge, profiles
from rosters.army import ArmyList
from rosters.intake import Brought
from rosters.lists.parsed import ParsedList
from rosters.merge import Arrival
from rosters.models import Roster, Unit


def arriving(roster: Roster, brought: Brought, answers: Any, old: Sequence[Unit] = ()) -> list[Arrival]:
    """The catalogue knows units by game and faction, which the file may not name."""
    filed: Brought = {**brought, "game": roster.game, "faction": brought["faction"] or roster.faction}
    return merge.arrivals(roster.club_id, filed, answers, old)


def _game(club_id: int, chosen: str, stated: str, faction: str) -> games.Game:
    """A file that names no game is read as The Old World's, so that alone settles nothing."""
    if chosen:
        return games.choose(games.of_club(club_id), chosen)
    if stated != factions.OLD_WORLD and (game := games.named(games.of_club(club_id), stated)):
        return game
    return games.likeliest(club_id, faction, stated)


def new_army(club_id: int, brought: Brought, answers: Any, given: dict[str, Any]) -> tuple[ArmyList, list[Arrival]]:
    """What the player has `given` comes before what the file says."""
    known = profiles.of_club(club_id)
    faction = given.get("faction") or brought["faction"] or ""
    game = _game(club_id, given.get("game", ""), brought["game"], faction)
    usual = next((key for key in (brought["profile"], game.faction(faction) and game.key) if key and key in known), "")
    roster = Roster(
        club_id=club_id,
        name=given.get("name") or brought["name"] or faction,
        game=game.key,
        faction=faction,
        profile=given.get("profile", usual),
        points_limit=given.get("points_limit") or brought["points_limit"],
    )
    profile = profiles.choose(known, roster.profile) if roster.profile else None
    found = arriving(roster, brought, answers)
    return ArmyList(roster, [each.unit for each in found], profile=profile, known_profiles=known), found


@dataclass(frozen=True)
class Row:
    place: int
    arrival: Arrival
    points: Decimal
    categories: dict[str, str]  # to choose from, if it is asked for


@dataclass(frozen=True)
class Preview:
    found: ParsedList
    army: ArmyList
    arrivals: list[Arrival]
    differences: list[differences.Difference]

    @property
    def rows(self) -> list[Row]:
        usual = profiles.categories(self.army.profile)

        def choices(each: Arrival) -> dict[str, str]:
            unit = each.unit
            unranked = self.found.units[unit.position].category == "characters" and "lords" in usual and not each.old
            asked = "category" in each.guessed or unranked
            return {unit.category: unit.get_category_display(), **usual} if asked else {}

        return [Row(at, each, self.army.cost(each.unit), choices(each)) for at, each in enumerate(self.arrivals, 1)]

    @property
    def warnings(self) -> list[str]:
        profile, known = self.army.roster.profile, self.army.known_profiles
        return self.found.warnings + composition.overruled(self.found, profile, known)

    @property
    def unreconciled(self) -> Decimal | None:
        """How far the units add up past the list's own total, or None if it states none."""
        return None if self.found.stated_points is None else self.army.total - self.found.stated_points


def of_new(club_id: int, found: ParsedList, brought: Brought, answers: Any = (), **given: Any) -> Preview:
    return Preview(found, *new_army(club_id, brought, answers, given), [])


def of_update(army: ArmyList, found: ParsedList, brought: Brought, answers: Any = ()) -> Preview:
    arrivals = arriving(army.roster, brought, answers, army.units)
    changed = differences.describe(merge.pairs(arrivals, army.units), army.cost, army.cost)
    return Preview(found, replace(army, units=[each.unit for each in arrivals]), arrivals, changed)
