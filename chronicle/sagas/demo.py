"""A little lore for the demo club."""

from campaigns import contract
from campaigns.models import Campaign, Entrant
from chronicle.sagas import lore, obituaries
from clubs.models import Member
from rosters.models import Roster, Unit

ARMIES = (
    "They marched out in the year of the late thaw, with **forty days' bread** and a map that was wrong.\n\n"
    "The bread is long gone. They have kept the map, and are correcting the country to match.",
    "Nobody sent for them. They came down the old salt road at dusk, paid the toll in coin that no one living had "
    "seen, and asked the way to the war.",
    "Every banner in this host was once somebody else's.\n\n> We do not sew. We collect.",
)
GENERALS = (
    "Third in line to a ruined tower, and determined to come home with a better one.",
    "Has not been seen to sleep since the crossing. The sentries find this *less* comforting than it sounds.",
    "Keeps a list of every slight, and has lately begun a second volume.",
)
OBITUARY = "First over the ford and last to leave the field. The cup stays at the head of the table, and stays full."


def demonstrate(members: list[Member]) -> None:
    playing = Roster.objects.filter(owner__in=members, entrant__state=Entrant.State.PLAYING).select_related("owner")
    for roster, of_army, of_general in zip(playing.order_by("id"), ARMIES, GENERALS, strict=False):
        lore.write(roster.owner, lore.Hero(roster), text=of_army)
        if general := Unit.objects.filter(roster=roster, is_general=True, state=Unit.State.ACTIVE).first():
            lore.write(roster.owner, lore.Hero(roster, general), text=of_general)
    players = {member.pk: member for member in members}
    for campaign in Campaign.objects.filter(club=members[0].club_id).order_by("id"):
        for who in contract.of(campaign).annals.fallen(campaign):
            if who.member in players:
                obituaries.write(players[who.member], campaign, subject=who.subject, text=OBITUARY)
                return
