"""Taking a member's names out of their club's tables, and out of the text beside its ledger."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from django.apps import apps
from django.db import models
from django.db.models import Q, QuerySet
from django.db.models.functions import Cast

from campaigns.models import Army
from chronicle.rulings.models import Ruling
from clubs.models import Member
from clubs.text import one_line
from hosting.portability.names import Renaming, clue, strings_in
from hosting.portability.tables import path_to_club, rows_of
from ledger import values
from ledger.models import Aside, Recorded, Sealed
from stats.importing.models import Content, Upload
from stats.importing.players import OWN_GAMES, key_of
from stats.models import Player

# Typed text is rewritten unless it is listed here, so a new field is safe by default. Each is a table, one table's
# field, or a field of any table. RULES are the game's own words, which are also spared wherever they are quoted.
RULES = {
    *("campaigns.RulePack", "rosters.ClubProfile", "rosters.ClubGame", "hexmap.MapVersion", "places.PlanVersion"),
    *("catalogue.ArmyData", "catalogue.DataFile", "catalogue.UnitEntry", "stats.Faction"),
    *(f"{model._meta.label}.{name}" for model in values.recorded_models().values() for name in model.game_words),
    *("faction", "game", "entry", "options", "traits", "lore", "quest_lore", "spell", "spells"),
}
OTHERS_WRITING = {"chronicle.Post.text", "chronicle.Photo.caption", "rulings.Ruling", "challenges.Stage"}
NOT_PROSE = {
    *("path", "key", "token", "clubs.Image", "campaigns.Standing", "notices.Webhook", "importing.Remembered"),
    *("ledger.Chain", "ledger.Entry", "notices.Channel", "campaigns.Campaign.settings"),
}
DONE_APART = {"clubs.Member", "stats.Player", "ledger.Aside", "ledger.Sealed"}
UNTOUCHED = {*RULES, *OTHERS_WRITING, *NOT_PROSE, *DONE_APART}

Column = tuple[type[models.Model], "models.Field[Any, Any]"]


def _among(labels: Iterable[str], model: type[models.Model], name: str) -> bool:
    return not {model._meta.label, f"{model._meta.label}.{name}", name}.isdisjoint(labels)


def _typed_columns() -> Iterator[Column]:
    for model in filter(path_to_club, apps.get_models()):
        yield from ((model, field) for field in model._meta.concrete_fields if values.holds_typed_text(field))


def _holding(rows: QuerySet[Any], names: Iterable[str], *columns: str) -> QuerySet[Any]:
    """The rows that may hold one of the names."""
    texts = {f"{column}_as_text": Cast(column, models.TextField()) for column in columns}
    tests = [(f"{text}__icontains", clue(name)) for text in texts for name in names]
    return rows.alias(**texts).filter(Q(Q(pk=None), *tests, _connector=Q.OR))


def scrub(member: Member, new: str, nicknames: Iterable[str] = ()) -> None:
    """Call this under the club's lock, while the member still has their name and account."""
    account = [member.user.username, member.user.email] if member.user else []
    names = {member.name, *member.former_names, *account} - {""}
    others = list(Member.objects.filter(club=member.club_id).exclude(pk=member.pk).values_list("name", flat=True))
    first, *rest = member.name.split()
    shared = first.casefold() in {word.casefold() for name in others for word in name.split()}
    names |= {*filter(None, map(one_line, nicknames)), *([first] if rest and not shared else [])}
    keys = {key_of(name) for name in names} - {key_of(name) for name in others}
    players = Player.objects.filter(Q(member=member) | Q(member=None, key__in=keys), club=member.club_id)
    imported = list(players.exclude(key__startswith=OWN_GAMES))
    names |= {player.name for player in imported}
    for player in imported:
        player.name, player.key = new, key_of(f"{new} {player.pk}")
        player.save()
    spared = [*others, *_other_meanings(member.club_id, names)]
    renaming = Renaming(names, new, spared)
    in_full = Renaming([name for name in names if " " in name], new, spared)
    _drop_uploads(member.club_id, renaming)
    for model, field in _typed_columns():
        if not _among(UNTOUCHED, model, field.name):
            _rewrite_column(model, field, member.club_id, renaming)
        elif model is Ruling:  # the club's own writing, where one word is no proof: "Will a unit flee?"
            _rewrite_column(model, field, member.club_id, in_full)
    for kind in (Aside, Sealed):
        for row in _holding(rows_of(kind, member.club_id), renaming.names, "said", "parts").iterator():
            _erase(row, renaming)


def _other_meanings(club_id: int, names: set[str]) -> Iterator[str]:
    for model, field in _typed_columns():
        if _among(RULES, model, field.name):
            rows = _holding(rows_of(model, club_id), names, field.name).order_by()
            found = strings_in(list(rows.values_list(field.name, flat=True).distinct()))
            yield from (text for text in found if not text.islower())  # a key, such as "olive", names nothing
    # Someone outside the club under just the same name is taken to be this member.
    own = {name.casefold() for name in names}
    for people, column in ((Player, "name"), (Army, "guest_name")):
        outsiders = _holding(rows_of(people, club_id), names, column).values_list(column, flat=True)
        yield from (name for name in outsiders if name.casefold() not in own)


def _drop_uploads(club_id: int, renaming: Renaming) -> None:
    """A results file that was never published cannot be edited, only sent again."""
    waiting = Upload.objects.filter(club=club_id, batch=None, published=None).exclude(state__in=Upload.BUSY)
    for upload in waiting:
        if renaming.appears_in([upload.preview, Content.of(upload).decode(errors="replace")]):
            upload.delete()


def _rewrite_column(model: type[models.Model], field: "models.Field[Any, Any]", club_id: int, to: Renaming) -> None:
    rows = rows_of(model, club_id)
    for pk, old in _holding(rows, to.names, field.name).values_list("pk", field.name):
        if (new := to.value(old, game_state=issubclass(model, Recorded))) != old:
            rows.filter(pk=pk).update(**{field.name: new[: field.max_length] if isinstance(new, str) else new})


def _erase(row: Aside | Sealed, renaming: Renaming) -> None:
    """A value is erased by the same test that rewrites it in its table, so verification skips just those values."""
    body = json.loads(row.body if isinstance(row, Sealed) else row.entry.body)
    asides = values.Asides(row.parts)
    named = [each for each in body["inputs"].values() if renaming.appears_in(asides.get(each))]
    for change in body["changes"]:
        model = values.recorded_models()[change["row"].partition(":")[0]]
        for name, each in [*(change["before"] or {}).items(), *change["after"].items()]:
            value = asides.get(each)
            if not _among(UNTOUCHED, model, name) and renaming.value(value, game_state=True) != value:
                named.append(each)
    gone = {each["digest"] for each in named if isinstance(each, dict)}
    said = renaming.text(row.said)
    if gone or said != row.said:
        row.parts = {digest: part for digest, part in row.parts.items() if digest not in gone}
        row.said, row.said_salt = said, row.said_salt if said == row.said else ""
        row.save(update_fields=["parts", "said", "said_salt"])
