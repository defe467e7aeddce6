"""Remembers a unit's entry once a player has typed it, corrected it or mustered it."""

from collections import defaultdict
from typing import Any

from django.db.models import Q

from ledger.models import Secret
from ledger.recorder import Act, Change
from rosters import guesses, options, terms
from rosters.catalogue.models import UnitEntry, is_elsewhere, key_of
from rosters.models import Roster, Unit

# The actions that teach it, to which a game system adds its own. Imports only guess, and undo says nothing new.
TYPING = {"add_list_unit", "change_list_unit"}
AT_MINIMUM_SIZE: set[str] = set()  # these type a unit too
MUSTERING: set[str] = set()  # these vouch for a whole roster
_DESCRIBING = {"entry", "category", "traits", "wounds"}


def learn(act: Act, **_: Any) -> None:
    if act.name in MUSTERING:
        public = Q(roster__secret=None) | Q(roster__secret__open=True)
        mustered = Unit.unmasked.filter(public, roster__in=act.ids("roster"), state=Unit.State.ACTIVE)
        _remember([(unit, False) for unit in mustered])
    elif act.name in TYPING or act.name in AT_MINIMUM_SIZE:
        typed = [change for change in act.changes if isinstance(change.row, Unit)]
        typed = [change for change in typed if _DESCRIBING & change.after.keys() or _sets_minimum(change)]
        secrets = {change.secret for change in typed if change.secret}
        readable = {None, *Secret.objects.filter(pk__in=secrets, open=True).values_list("pk", flat=True)}
        recruited = act.name in AT_MINIMUM_SIZE
        _remember([(each.row, recruited or _sets_minimum(each)) for each in typed if each.secret in readable])


def _sets_minimum(change: Change) -> bool:
    """Shrinking a unit drags its minimum down with it, which is not a correction."""
    after = change.after
    return change.before is not None and "min_models" in after and after["min_models"] != after.get("models")


def _remember(confirmed: list[tuple[Any, bool]]) -> None:
    rosters = Roster.unmasked.filter(pk__in={unit.roster_id for unit, _ in confirmed}).only("game", "faction")
    faction_of = {each.pk: each.faction for each in rosters if not is_elsewhere(each.game, each.faction)}
    rows = [_row(unit, faction_of[unit.roster_id], given) for unit, given in confirmed if unit.roster_id in faction_of]
    # What this unit does not tell is left as it was remembered.
    batches: dict[tuple[str, ...], dict[tuple[str, str], UnitEntry]] = defaultdict(dict)
    for row in rows:
        told = tuple(name for name in ("wounds", "min_models") if getattr(row, name) is not None)
        batches[told][row.faction, row.key] = row
    for told, batch in batches.items():
        UnitEntry.objects.bulk_create(
            batch.values(),
            update_conflicts=True,
            unique_fields=["club", "faction", "key", "place"],
            update_fields=["name", "category", "traits", "max_wizard_level", *told],
        )


def _row(unit: Unit, faction: str, minimum_given: bool) -> UnitEntry:
    category = unit.moved_from or unit.category
    given = guesses.traits_given(unit.entry, category, options.names(unit.options))
    # With no minimum given, an import stores 1 and a typed unit stores its size. Neither is worth passing on.
    has_minimum = minimum_given or unit.models == 1 or 1 < unit.min_models < unit.models
    return UnitEntry(
        club_id=unit.club_id,
        faction=faction,
        name=unit.entry,
        key=key_of(unit.entry),
        keys=[key_of(unit.entry)],
        category=category,
        traits=[trait for trait in unit.traits if trait not in given],
        wounds=None if unit.guessed or given & {*terms.MOUNTS} else unit.wounds,
        min_models=unit.min_models if has_minimum else None,
        max_wizard_level=unit.max_wizard_level,
    )
