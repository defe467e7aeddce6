"""Warlords, as `campaigns` sees it."""

from collections.abc import Callable

from campaigns.battles.recount import Recount, Showing
from campaigns.battles.table import Table
from campaigns.contract import Played, System
from campaigns.models import Campaign
from campaigns.rulebook import house_rules, packs
from campaigns.systems.warlords import annals, bots
from campaigns.systems.warlords.models import Clash, War
from campaigns.systems.warlords.rules.pack import Pack, shipped
from clubs.models import Member
from clubs.text import listed
from ledger.recorder import Act
from rosters import factions, profiles


class Warlords(System):
    key = "warlords"
    name = "Warlords"
    pack_type = Pack
    news = annals.NEWS
    fallen = staticmethod(annals.fallen)
    fate_of_general = staticmethod(annals.fate_of_general)
    free_battles = False
    own_results = True

    def presets(self) -> dict[str, packs.RulePack]:
        return {"warlords": shipped()}

    def open_campaign(self, act: Act, campaign: Campaign) -> None:
        act.add(War(campaign=campaign))

    def at_a_table(self, act: Act) -> bool:
        return act.name == "steal_initiative"

    def objection_to_rules(self, campaign: Campaign, pack: Pack) -> str | None:
        known = profiles.of_club(campaign.club_id)
        return None if pack.start.profile in ("", *known) else f"The composition profiles are {listed(known)}."

    def game_of(self, table: Table) -> str:
        profile = house_rules.rules_of(table.campaign).pack.start.profile
        return profile if profile in factions.GAMES else super().game_of(table)

    def home_of(self, campaign: Campaign) -> str:
        return War.objects.get(campaign=campaign).get_absolute_url()

    def page_of(self, table: Table) -> str:
        return next(
            (each.get_absolute_url() for each in Clash.objects.filter(battle=table.battle)),
            self.home_of(table.campaign),
        )

    def recount(self, table: Table) -> Recount:
        """The lists and their points are secret. The percentages are not."""
        clash = Clash.everything.get(battle=table.battle)
        scores = {side: f"Inflicted {score}% of what was possible." for side, score in enumerate(clash.scores, 1)}
        armies = {
            army.pk: Showing("Defender" if army.side == 1 else "Attacker", after=scores.get(army.side, ""))
            for army in table.armies
        }
        return Recount("The final battle" if clash.final else f"Campaign turn {clash.turn}", armies=armies)

    def simulate(self, members: list[Member], seed: int, turns: int | None, progress: Callable[[str], None]) -> Played:
        return bots.simulate(members, seed, turns, progress)

    def demonstrate(self, members: list[Member], progress: Callable[[str], None]) -> None:
        bots.demonstrate(members)
