"""Names in results, and which of them are club members. A match is only ever suggested."""

from collections.abc import Collection, Iterable
from typing import Any

from django.db import connection
from django.db.models import Exists, OuterRef, Q, QuerySet
from rapidfuzz import fuzz, process, utils

from clubs.errors import Invalid
from clubs.models import Member
from clubs.text import NAME_LENGTH
from stats.models import Game, Player, Total, counting

OWN_GAMES = "member:"
ALIKE = 88
MOST_SUGGESTED = 60


def key_of(name: str) -> str:
    key = " ".join(name.casefold().split())
    return (f"named {key}" if key.startswith(OWN_GAMES) else key)[:NAME_LENGTH]


def ids_for(club_id: int, names: Collection[str]) -> dict[str, int]:
    """Adds those that are new, in one order, so that two imports cannot deadlock."""
    keys = {name: key_of(name) for name in names}
    spelt = dict(sorted((key, name) for name, key in keys.items()))
    with connection.cursor() as cursor:
        cursor.execute(
            "insert into stats_player (club_id, key, name) select %s, * from unnest(%s::text[], %s::text[])"
            " on conflict do nothing",
            [club_id, list(spelt), list(spelt.values())],
        )
        # One look-up by index for each, whatever the planner believes about a table that is growing fast.
        cursor.execute(
            "select k, (select id from stats_player where club_id = %s and key = k) from unnest(%s::text[]) k",
            [club_id, list(spelt)],
        )
        ids = dict(cursor.fetchall())
    return {name: ids[key] for name, key in keys.items()}


def suggestions(members: Iterable[Member], names: Collection[str]) -> dict[str, Member]:
    """The member whom each name is most like, for those that are much like one."""
    names = sorted(names)
    plain = [utils.default_process(name) for name in names]
    found = [
        (score, names[place], member)
        for member in members
        for _, score, place in process.extract(
            utils.default_process(member.name), plain, scorer=fuzz.token_set_ratio, score_cutoff=ALIKE, limit=3
        )
    ]
    found.sort(key=lambda each: (each[0], fuzz.ratio(each[1].casefold(), each[2].name.casefold())))
    return {name: member for _, name, member in found[-MOST_SUGGESTED:]}


def members_of(club_id: int) -> QuerySet[Member]:
    """Past ones too, whose records stay. Games that were matched to someone merged away would be on nobody's."""
    return Member.objects.filter(club=club_id, merged_into=None, anonymous=False).order_by("name")


def to_ask(club_id: int, names: Collection[str], chosen: dict[str, int | None]) -> list[dict[str, Any]]:
    matched = set(Player.objects.filter(club=club_id).exclude(member=None).values_list("key", flat=True))
    return [
        {"name": name, "suggestion": member.pk, "suggested_name": member.name, "member": chosen.get(name)}
        for name, member in sorted(suggestions(members_of(club_id), names).items())
        if key_of(name) not in matched
    ]


def check_members(club_id: int, chosen: Collection[int | None]) -> None:
    wanted = set(filter(None, chosen))
    if wanted and members_of(club_id).filter(pk__in=wanted).count() < len(wanted):
        raise Invalid("Choose a member of this club.")


def match_names(club_id: int, chosen: dict[str, int | None]) -> None:
    for name, member in chosen.items():
        if member:
            Player.objects.filter(club=club_id, key=key_of(name)).update(member=member)


def outsiders(club_id: int, like: str = "") -> QuerySet[Player]:
    """The names in imports that stand."""
    games = Game.objects.filter(counting(club_id))
    played = (
        Q(Exists(games.filter(first_player=OuterRef("pk"))))
        | Q(Exists(games.filter(second_player=OuterRef("pk"))))
        | Q(pk__in=Total.objects.filter(counting(club_id)).values("player"))
    )
    named = Player.objects.filter(played, club=club_id, key__contains=key_of(like.replace("\0", "")))
    return named.exclude(key__startswith=OWN_GAMES)


def match(club_id: int, *, player: int, member: int | None = None) -> Player:
    check_members(club_id, [member])
    row = outsiders(club_id).filter(pk=player).first()
    if row is None:
        raise Invalid("Choose a player from this club's imported results.")
    row.member_id = member
    row.save(update_fields=["member"])
    return row
