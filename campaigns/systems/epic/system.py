"""Epic battles, as `campaigns` sees them. Each is a campaign of one game."""

from collections.abc import Callable

from django.db.models import Q

from campaigns.contract import Played, System
from campaigns.models import Campaign
from campaigns.rulebook import packs
from campaigns.systems.epic import annals, bots
from campaigns.systems.epic.models import Epic
from campaigns.systems.epic.rules import changing, marches
from campaigns.systems.epic.rules.pack import PRESETS, Pack, shipped
from campaigns.systems.epic.state import find_field
from clubs.models import Member
from ledger.recorder import Act


class EpicBattles(System):
    key = "epic"
    name = "Epic battle"
    pack_type = Pack
    news = annals.NEWS
    fallen = staticmethod(annals.fallen)
    fate_of_general = staticmethod(annals.fate_of_general)
    free_battles = False

    def presets(self) -> dict[str, packs.RulePack]:
        return {key: shipped(key) for key in PRESETS}

    def open_campaign(self, act: Act, campaign: Campaign) -> None:
        act.add(Epic(campaign=campaign))

    def objection_to_rules(self, campaign: Campaign, pack: Pack) -> str | None:
        field = find_field(Q(campaign=campaign))
        field.epic.campaign = campaign
        if campaign.finished:
            return "The battle is over, so its rules stay as they were played."
        for command in field.commands:
            general, seat = command.general, pack.seat(command.general.army)
            if objection := changing.objection_for_army(general.army, field.pack, pack, locked=bool(general.orders_id)):
                return objection
            if seat and general.roster_id and (objection := marches.objection_to_list(command.units, seat, pack)):
                return f"{command.name} has entered a list. {objection}"
        return None if field.epic.step == Epic.Step.SETUP else changing.objection_once_begun(field.pack, pack)

    def opposes(self, campaign: Campaign, member_id: int, owner_id: int | None) -> bool:
        return find_field(Q(campaign=campaign)).opposes(member_id, owner_id)

    def home_of(self, campaign: Campaign) -> str:
        return Epic.objects.get(campaign=campaign).get_absolute_url()

    def simulate(self, members: list[Member], seed: int, turns: int | None, progress: Callable[[str], None]) -> Played:
        return bots.simulate(members, seed, turns, progress)

    def demonstrate(self, members: list[Member], progress: Callable[[str], None]) -> None:
        bots.demonstrate(members)
