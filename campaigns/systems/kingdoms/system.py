"""Kingdoms, as `campaigns` sees it."""

from collections.abc import Callable

from campaigns.battles.recount import Recount, Showing
from campaigns.battles.table import Table
from campaigns.contract import Played, System
from campaigns.models import Campaign
from campaigns.rulebook import packs
from campaigns.systems.kingdoms import annals, bots
from campaigns.systems.kingdoms.models import Contest, Encounter, Kingdom, Tiding
from campaigns.systems.kingdoms.rules.pack import Pack, shipped
from clubs.models import Member
from clubs.text import figure
from ledger.recorder import Act


class Kingdoms(System):
    key = "kingdoms"
    name = "Kingdoms"
    pack_type = Pack
    news = annals.NEWS
    fallen = staticmethod(annals.fallen)
    fate_of_general = staticmethod(annals.fate_of_general)
    free_battles = False
    own_results = True

    def presets(self) -> dict[str, packs.RulePack]:
        return {"kingdoms": shipped()}

    def open_campaign(self, act: Act, campaign: Campaign) -> None:
        act.add(Contest(campaign=campaign))

    def objection_to_rules(self, campaign: Campaign, pack: Pack) -> str | None:
        stranded = Kingdom.objects.filter(contest__campaign=campaign).exclude(
            race__in=[each.key for each in pack.races]
        )
        return next((f"{each.name} is of the race “{each.race}”, so that must stay." for each in stranded), None)

    def home_of(self, campaign: Campaign) -> str:
        return Contest.objects.get(campaign=campaign).get_absolute_url()

    def page_of(self, table: Table) -> str:
        found = Encounter.objects.filter(battle=table.battle).first()
        return found.get_absolute_url() if found else self.home_of(table.campaign)

    def recount(self, table: Table) -> Recount:
        encounter = Encounter.everything.get(battle=table.battle)
        armies = {
            army.pk: Showing(f"{'Defended' if army.side == 1 else 'Attacked'} with {figure(army.allowance)} points")
            for army in table.armies
        }
        tidings = list(Tiding.objects.filter(encounter=encounter).values_list("text", flat=True))
        return Recount(f"Campaign turn {encounter.turn}", armies=armies, turning_points=tidings)

    def simulate(self, members: list[Member], seed: int, turns: int | None, progress: Callable[[str], None]) -> Played:
        return bots.simulate(members, seed, turns, progress)

    def demonstrate(self, members: list[Member], progress: Callable[[str], None]) -> None:
        bots.demonstrate(members)
