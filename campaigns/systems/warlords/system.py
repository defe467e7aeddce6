"""Warlords, as the engine sees it."""

from django.db.models import Q

from campaigns.battles.hooks import Battles
from campaigns.battles.recount import Recount, Showing
from campaigns.battles.table import Table
from campaigns.contract import Blurb, System, register
from campaigns.models import Campaign
from campaigns.rulebook.packs import Rulebook
from campaigns.systems.warlords import annals, bots, overlay, waits
from campaigns.systems.warlords.actions.setup import mark_away
from campaigns.systems.warlords.models import Clash, War, Warlord
from campaigns.systems.warlords.rules.pack import Pack, shipped
from campaigns.systems.warlords.state import load_theatre
from campaigns.turns.waiting import Turns
from clubs.models import Member
from clubs.text import listed
from ledger.recorder import Act
from rosters import profiles


def _objection(campaign: Campaign, pack: Pack) -> str | None:
    known = profiles.of_club(campaign.club_id)
    return None if pack.start.profile in ("", *known) else f"The composition profiles are {listed(known)}."


class Clashes(Battles):
    own_row = Clash

    def still_to_fight(self) -> Q:
        return Q(pk__in=Clash.objects.filter(state=Clash.State.WAITING, absent=None).values("battle"))

    def stand_ins(self, table: Table) -> dict[int, Member]:
        warlords = Warlord.objects.filter(war__campaign=table.campaign).select_related("stand_in")
        return {each.member_id: each.stand_in for each in warlords if each.stand_in}

    def at_a_table(self, act: Act) -> bool:
        return act.name == "steal_initiative"

    def recount(self, table: Table) -> Recount:
        """The lists and their points are secret. The percentages are not."""
        clash = Clash.everything.get(battle=table.battle)
        scores = {side: f"Inflicted {score}% of what was possible." for side, score in enumerate(clash.scores, 1)}
        armies = {
            army.pk: Showing("Defender" if army.side == 1 else "Attacker", after=scores.get(army.side, ""))
            for army in table.armies
        }
        return Recount("The final battle" if clash.final else f"Campaign turn {clash.turn}", armies=armies)


BLURB = Blurb(
    summary=(
        "Armies hunt each other across a hex map, and fight at the table when they meet. The last Warlord alive wins."
    ),
    players="2 to 16 players",
    length="About a week a turn, until one is left",
    emblem="M6 20v-8a6 6 0 0112 0v8l-4 1v-6l2-2H8l2 2v6zM7 9C4 8 3 6 3 3M17 9c3-1 4-3 4-6",
)
register(
    System(
        "warlords",
        "Warlords",
        bots,
        Rulebook(Pack, lambda: {"warlords": shipped()}, _objection),
        Turns(War, load_theatre, waits.owed, (Warlord, mark_away)),
        Clashes(),
        annals=annals.ANNALS,
        map=overlay.MAP,
        blurb=BLURB,
    )
)
