"""Kingdoms' deaths and news, for the chronicle."""

from django.db.models import Q

from campaigns.history.annals import Fallen, Fate, standing
from campaigns.models import Campaign
from campaigns.systems.kingdoms.models import Character
from ledger import reading
from ledger.recorder import Change
from rosters import heraldry

_BURIAL = Q(body__contains='"row":"character:') & Q(body__contains='"removed":true')
NEWS = (
    Q(action__in=("begin_contest", "build_settlement", "sack_settlement", "roll_character_fate", "roll_for_treasure"))
    | Q(action__in=("name_heir", "break_alliance", "abdicate"))
    | Q(aside__said__contains=" is out")
    | _BURIAL
)


def _fallen(character: Character, *, monarch: bool) -> Fallen:
    realm = character.kingdom
    shield = heraldry.shield(realm.colour, realm.trim, realm.pattern)
    return Fallen(character.tag, character.name, realm.name, realm.member_id, monarch, shield, "Monarch" * monarch)


def fallen(campaign: Campaign) -> list[Fallen]:
    """From the log, since a dead character's row looks like that of one whose hiring was undone."""
    reigned = {
        int(change["row"].partition(":")[2]): bool(change["before"].get("monarch"))
        for entry in standing(campaign.tag).filter(_BURIAL).only("body")
        for change in reading.body_of(entry)["changes"]
        if change["row"].startswith("character:") and change["after"].get("removed")
    }
    dead = Character.everything.filter(pk__in=reigned, removed=True).select_related("kingdom")
    return [_fallen(each, monarch=reigned[each.pk]) for each in dead]


def fate_of_general(change: Change) -> Fate | None:
    character, after = change.row, change.after
    if isinstance(character, Character) and change.before and "removed" in after and "monarch" in after:
        return Fate(_fallen(character, monarch=True), after["removed"])
    return None
