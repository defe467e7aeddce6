"""An epic battle, which is a campaign of one game, as the engine sees it."""

from typing import Any

from django.db.models import Q

from campaigns.battles.hooks import Battles
from campaigns.contract import Blurb, System, register
from campaigns.models import Campaign
from campaigns.rulebook.packs import Rulebook
from campaigns.systems.epic import annals, bots, report, waits
from campaigns.systems.epic.models import Epic
from campaigns.systems.epic.rules import amendments, marches
from campaigns.systems.epic.rules.pack import PRESETS, Pack, shipped
from campaigns.systems.epic.state import find_fight, load_fight
from campaigns.turns.waiting import Turns


def _objection(campaign: Campaign, pack: Pack) -> str | None:
    fight = find_fight(Q(campaign=campaign))
    fight.epic.campaign = campaign
    if campaign.finished:
        return "The battle is over, so its rules stay as they were played."
    for command in fight.commands:
        general, seat = command.general, pack.seat(command.general.army)
        if objection := amendments.objection_for_army(general.army, fight.pack, pack, locked=bool(general.orders_id)):
            return objection
        if seat and general.roster_id and (objection := marches.objection_to_list(command.units, seat, pack)):
            return f"{command.name} has entered a list. {objection}"
    return None if fight.epic.step == Epic.Step.SETUP else amendments.objection_once_begun(fight.pack, pack)


class AtOneTable(Battles):
    own_row = Epic
    recount = staticmethod(report.recount)

    def event_facts(self, campaign: Campaign) -> dict[str, Any]:
        return {}

    def opposes(self, campaign: Campaign, member_id: int, owner_id: int | None) -> bool:
        return find_fight(Q(campaign=campaign)).opposes(member_id, owner_id)


BLURB = Blurb(
    summary="One great battle between two sides of several armies, with secret objectives and a running score.",
    players="Two teams, such as 3 against 3",
    length="One long day",
    emblem="M8 21L15 3l6 2-3 2 1 3-6-2M16 21L9 3 3 5l3 2-1 3 6-2",
    as_part="An epic battle",
)
register(
    System(
        "epic",
        "Epic battle",
        bots,
        Rulebook(Pack, lambda: {key: shipped(key) for key in PRESETS}, _objection),
        Turns(Epic, load_fight, waits.owed),
        AtOneTable(),
        annals=annals.ANNALS,
        blurb=BLURB,
    )
)
