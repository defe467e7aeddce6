"""One player's armies and one battle, as a viewer may see them. Pages and the API both draw from here."""

from dataclasses import dataclass
from decimal import Decimal
from html import escape

from django.utils.safestring import SafeString, mark_safe

from campaigns.systems.warlords import movement_phase
from campaigns.systems.warlords.actions import musters
from campaigns.systems.warlords.actions.groups import in_secret, on_command
from campaigns.systems.warlords.models import Claim, Force, Warlord
from campaigns.systems.warlords.rules import lists, results
from campaigns.systems.warlords.state import Command, Fight, Theatre
from clubs.errors import Forbidden
from clubs.models import Member
from ledger.actions import Offer
from ledger.submit import Actor
from rosters.models import Unit


def offers(command: Command, me: Member) -> dict[str, Offer]:
    return on_command.open_to(command, actor := Actor.of(me)) | in_secret.open_to(command, actor)


@dataclass(frozen=True)
class Destination:
    hex: int
    title: str
    path: tuple[int, ...]
    enemy: str


class ArmySheet:
    def __init__(self, theatre: Theatre, force: Force, queue: dict[int, int], rivals: dict[int | None, str]) -> None:
        warlord = force.warlord
        planned = None if theatre.war.mover == warlord.pk else movement_phase.planned_before(queue, force)
        legal = sorted(theatre.moves(force, planned).items()) if warlord.task == Warlord.Task.MOVE else []
        self.force = force
        self.place = "" if force.hex is None else theatre.map.title(force.hex)
        self.units = theatre.units(force)
        self.points = theatre.size(force)
        self.has_warlord = theatre.has_the_warlord(force)
        self.leader = lists.leader(theatre.troops(force))
        self.savings = force.coffer.at(theatre.war.turn)
        self.must_split = movement_phase.must_split(theatre, force)
        self.moves = [Destination(to, theatre.map.title(to), path, rivals.get(to, "")) for to, path in legal]
        self.queued = queue.get(force.pk)
        self.feature = musters.feature_under(theatre, force)

    def radios(self) -> SafeString:
        """Drawn here, since there can be a hundred, and a template loop costs several times as much."""
        drawn = (
            f'<label class="pick"><input type="radio" name="hex" value="{to.hex:d}" required'
            f' data-path="{" ".join(map(str, to.path))}"{" checked" if to.hex == self.queued else ""}>'
            f"<span>{escape(to.title)}<small>{to.enemy and 'Attacks ' + escape(to.enemy)}</small></span></label>"
            for to in self.moves
        )
        return mark_safe("".join(drawn))


def armies(command: Command, me: Member) -> list[ArmySheet]:
    theatre, warlord = command.theatre, command.warlord
    if not warlord.secret.known_to(me):
        raise Forbidden(f"{warlord.name}'s lists are secret.")
    queue = movement_phase.queue_of(theatre, warlord) if warlord.task == Warlord.Task.MOVE else {}
    rivals = {each.hex: each.title for each in theatre.forces if each.warlord is not warlord}
    return [ArmySheet(theatre, force, queue, rivals) for force in command.forces]


@dataclass(frozen=True)
class LostArmy:
    name: str
    units: list[Unit]

    @property
    def points(self) -> Decimal:
        return sum((unit.listed_points for unit in self.units), Decimal(0))


def lost_armies(warlord: Warlord) -> list[LostArmy]:
    """Each as it was when it left the map, once the lists are open to all."""
    if not warlord.secret.open:
        return []
    lost: dict[int, LostArmy] = {}
    for unit in Unit.unmasked.filter(roster__secret=warlord.secret_id, roster__removed=True).select_related("roster"):
        lost.setdefault(unit.roster_id, LostArmy(unit.roster.name, [])).units.append(unit)
    return [lost[pk] for pk in sorted(lost)]


class Combatant:
    """`sizes` and `told` are by force, and hold only what the viewer may know."""

    def __init__(self, fight: Fight, force: Force, sizes: dict[int, Decimal], told: dict[int, tuple[int, int]]) -> None:
        clash, pack, place = fight.clash, fight.theatre.pack, fight.clash.forces.index(force.pk)
        self.force = force
        self.on_the_map = force in fight.forces
        self.came_from = clash.came_from[place]
        self.steal = clash.steals[place]
        self.goes_first = place == results.first_turn(clash.steals, pack)
        self.score = clash.scores[place] if clash.scores else None
        self.willing = force.pk in clash.willing
        self.points = sizes.get(force.pk)
        enemy = sum(points for pk, points in sizes.items() if pk != force.pk)
        usual = max(int(enemy) + pack.battles.possible_extra, 1) if force.pk in sizes else None
        self.inflicted = told[force.pk][0] if force.pk in told else None
        self.possible = told[force.pk][1] if force.pk in told else usual


def combatants(fight: Fight, me: Member) -> list[Combatant]:
    """In order of deployment."""
    theatre, clash, engaged = fight.theatre, fight.clash, fight.forces
    known = {each.pk: each for each in theatre.forces}
    for gone in Force.everything.filter(pk__in=set(clash.forces) - set(known)):
        gone.warlord = theatre.warlord(gone.warlord_id)
        known[gone.pk] = gone
    fighting = fight.force_of(me.pk) is not None or all(each.warlord.secret.known_to(me) for each in engaged)
    theatre.read_lists(engaged if fighting else [])
    sizes = {each.pk: theatre.size(each) for each in engaged} if fighting else {}
    claim = Claim.objects.filter(clash=clash).select_related("secret").last() if clash.scores else None
    told = {}
    if claim and claim.secret.known_to(me):
        told = dict(zip(claim.forces, zip(claim.inflicted, claim.possible, strict=True), strict=True))
    return [Combatant(fight, known[pk], sizes, told) for pk in clash.forces]
