"""The two moments at which an import touches the ledger. Both are quick, whatever its size."""

from django.shortcuts import get_object_or_404

from clubs.errors import require
from clubs.text import figure
from ledger import undo
from ledger.actions import Actions, Address, Stale
from ledger.models import Subject
from ledger.recorder import Act
from ledger.submit import Actor
from rosters.roles import helper
from stats.importing import batches
from stats.importing.models import Upload
from stats.models import Import


class Overtaken(Stale):
    """Another import was published or undone after this one was compared with the club's games."""


def _load(pk: int) -> Upload:
    return get_object_or_404(Upload.objects.select_related("published"), pk=pk)


on_upload = Actions(Address("uploads", Upload, lists_offers=False), _load, who=helper)
in_the_background = Actions(None, _load, who=helper)  # the worker sends these, once it has stored the games


def _stored(upload: Upload, actor: Actor) -> None:
    require(upload.batch_id and not upload.published, "These results are not waiting to be added.")


@in_the_background(_stored, goes_stale=False)
def publish_results(act: Act, upload: Upload, *, games: int, newest: int, among: int, relied_on: list[int]) -> int:
    """Make a stored batch count. `newest` and `among` say which imports stood when it was compared with them."""
    standing = batches.standing(upload.club_id)
    # Ids only grow, and an undone import never returns, so these two figures tell any change.
    if (max(standing.values(), default=0), len(standing)) != (newest, among):
        raise Overtaken("Other results were added or undone meanwhile. Try again.")
    act.about(*(f"import:{standing[batch]}" for batch in relied_on), role=Subject.Role.RELIED_ON)
    assert upload.batch_id is not None
    row = act.add(Import(batch_id=upload.batch_id, name=upload.name, games=games))
    act.say(f"{act.who} imported {figure(games)} {'result' if games == 1 else 'results'} from {upload.name}.")
    return row.pk


def _standing(upload: Upload, actor: Actor) -> None:
    require(upload.entry_id, "Nothing was added from this file, so there is nothing to undo.")
    require(not upload.undone, "That import was undone already.")


@on_upload(_standing, goes_stale=False)
def undo_import(act: Act, upload: Upload) -> None:
    """As an admin or any organiser, take back an import and the later ones that rely on it."""
    assert upload.entry_id is not None
    undo.take_back(act, undo.load_plan(upload.entry_id))
