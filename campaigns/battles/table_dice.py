"""Where a campaign lets real dice be typed in. Away from a table nobody sees them, so by default the app rolls."""

from campaigns import contract
from campaigns.models import Campaign, TableDice
from ledger.recorder import Act


def objection(act: Act) -> str | None:
    for campaign in Campaign.everything.filter(pk__in=act.ids("campaign")):
        if campaign.table_dice == TableDice.NEVER:
            return f"{campaign.name} uses app dice only."
        if campaign.table_dice == TableDice.AT_TABLE and not contract.of(campaign).battles.at_a_table(act):
            return f"In {campaign.name} the app rolls when no opponent is watching. An organiser can change that."
    return None
