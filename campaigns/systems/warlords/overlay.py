"""What Warlords puts on the map."""

from campaigns.hexmap.hooks import MapUser
from campaigns.hexmap.rules.maps import Map
from campaigns.hexmap.rules.overlays import Arms, Fight, Flag, Overlay
from campaigns.models import Campaign
from campaigns.systems.warlords.models import Snapshot, War, Warlord
from campaigns.systems.warlords.state import Theatre, theatre_of


def _flag(warlord: Warlord, pk: int, number: int, at: int, trail: list[int]) -> Flag:
    return Flag(pk, at, number, warlord.name, Arms(warlord.colour, warlord.trim, warlord.pattern), tuple(trail))


def overlay_of(theatre: Theatre) -> Overlay:
    flags = [
        _flag(each.warlord, each.pk, each.number, each.hex, each.trail)
        for each in theatre.forces
        if each.hex is not None
    ]
    fights = [
        Fight(each.hex, " v ".join(force.title for force in theatre.engaged_in(each)), each.get_absolute_url())
        for each in theatre.waiting_clashes
    ]
    return Overlay(flags, fights, f"Turn {theatre.war.turn}" if theatre.war.turn else "")


class WarMap(MapUser):
    def now(self, campaign: Campaign) -> tuple[Overlay, int]:
        theatre = theatre_of(campaign)
        return overlay_of(theatre), theatre.war.past_turns

    def past_turns(self, campaign: Campaign) -> int:
        return War.objects.get(campaign=campaign).past_turns

    def after_turn(self, campaign: Campaign, turn: int) -> Overlay:
        if not (then := Snapshot.objects.filter(war__campaign=campaign, turn=turn).first()):
            return Overlay()
        warlords = Warlord.objects.filter(war=then.war_id).select_related("member").in_bulk()
        flags = [_flag(warlords[owner], pk, number, at, trail) for pk, owner, number, at, trail in then.flags]
        return Overlay(flags, [Fight(at, "A battle was fought here") for at in then.fights], f"After turn {turn}")

    def objection_to(self, campaign: Campaign, map: Map) -> str | None:
        theatre = theatre_of(campaign)
        if theatre.war.phase == War.Phase.SETUP or theatre.sheet is None:
            return None
        if (map.columns, map.rows) != (theatre.map.columns, theatre.map.rows):
            return "Armies stand on this map, so its size cannot change."
        drowned = next((each for each in theatre.forces if not map.is_land(each.hex or 0)), None)
        return f"{drowned.title} stands on {map.label(drowned.hex or 0)}, so that cannot be water." if drowned else None
