"""Who may act on a list, and what the rest of the club reads when they do."""

from clubs.errors import Forbidden
from ledger.actions import CLUBS, Actions, Address, Choice
from ledger.recorder import Act
from ledger.submit import Actor, Hall
from rosters import roles, sight
from rosters.army import ArmyList, unmasked_list
from rosters.models import Roster


def sighted_helper(army: ArmyList, actor: Actor) -> None:
    if actor.member and sight.of(army.roster, actor.member) != sight.Sight.WHOLE:
        raise Forbidden("Only an organiser who can see the whole list can do that.")
    roles.helper(army, actor)


def keeper(army: ArmyList, actor: Actor) -> None:
    """Its player or, for a player who has no account, an organiser."""
    if actor.is_member(army.roster.owner_id):
        return
    if army.roster.owner.user_id:
        raise Forbidden("Only this list's player can do that.")
    sighted_helper(army, actor)


def _cover(act: Act, army: ArmyList) -> None:
    if not act.sentences:
        act.tell_everyone(f"{act.who} changed a list.")


on_club = Actions(CLUBS, Hall, who=roles.any_member)
on_list = Actions(Address("lists", Roster, lists_offers=False), unmasked_list, who=keeper, settle=_cover)


def any_unit(army: ArmyList, actor: Actor) -> Choice:
    return Choice("unit", {unit.pk: None for unit in army.units}, "The list has no units.")
