"""Keeps the "waiting for you" rows. Each action rewrites those of the games, battles and rosters that it touched."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from django.db.models import Q

from campaigns import contract
from campaigns.battles import waits as battle_waits
from campaigns.battles.hooks import RosterSummary
from campaigns.battles.table import campaign_at, load_table
from campaigns.models import Campaign, Waiting
from campaigns.notices import announcements
from campaigns.notices.diary import Appointment
from campaigns.notices.push.outbox import Note
from campaigns.seasons import standings
from campaigns.turns import deadlines
from campaigns.turns.seats import Ruler
from campaigns.turns.waiting import Otherwise, Person, Turns, Wait, by, signs_in, tell
from clubs.models import Member
from clubs.prepared import prepared
from ledger.hindsight import TOLD
from ledger.models import Entry, Roll, Subject
from ledger.recorder import Act

OWED_BY_PLAYERS = ("turn", "game", "challenge", "list")  # if one of these goes or moves, its player is told why
AT_THE_TABLE = ("play", "rolls", "roster")  # these change with every tap, so no letter goes out
PUSHED_AS = {"game": "pairings", "challenge": "pairings", "bye": "pairings", "result": "results", "entries": "results"}
SHOWN_IN_WAITS = ("archived", "organiser_ids", "name", "ends_on")  # a campaign's fields that its waits go by
REDRAWN = "inbox sources"
_from_sources = prepared(lambda sources: Waiting.objects.filter(source__in=sources))


def every_systems_turns() -> list[Turns]:
    return [system.turns for system in contract.SYSTEMS.values() if system.turns]


def rewrite(act: Act, **_: Any) -> None:
    for campaign in _campaigns_changed(act, *SHOWN_IN_WAITS):
        _redraw_campaign(act, campaign)
    for change in act.changes:  # a stand-in is asked what their player is asked at the table
        if isinstance(change.row, Ruler) and change.before and "stand_in_id" in change.after:
            redraw(act, battle_waits.unsettled(change.row.club_id, Q(member=change.row.member_id)))
    sources, wanted = [], []
    with_grace = bool(act.undoes or _campaigns_changed(act, "archived"))
    for turns in every_systems_turns():
        for pk in _ids(act, turns.root.ledger_name):
            sources.append(tag := f"{turns.root.ledger_name}:{pk}")
            game = act.loaded.get(tag) or (turns.root.objects.filter(pk=pk).exists() and turns.load(pk))
            owed = list(turns.owed(game)) if game and not game.campaign.archived else []
            deadlines.keep(act, tag, [each for each in owed if isinstance(each, Otherwise)], with_grace=with_grace)
            if game:
                turn = f", turn {game.root.turn}" if getattr(game.root, "turn", 0) else ""
                waits = (each for each in owed if isinstance(each, Wait))
                wanted += _rows(tag, game.campaign, game.campaign.name + turn, waits)
    for battle_id in _ids(act, "battle"):
        sources.append(tag := f"battle:{battle_id}")
        table = act.loaded.get(tag) or load_table(battle_id)
        act.topics |= {f"member:{army.member_id}" for army in table.armies if army.member_id}  # no bystanders
        wanted += _rows(tag, table.campaign, table.title, battle_waits.at_the_table(table))
    for roster_id in _ids(act, "roster", Subject.Role.CHANGED):
        sources.append(tag := f"roster:{roster_id}")
        if roster := standings.summary(act, roster_id):
            wanted += _rows(tag, roster.campaign, roster.name, _roster_waits(act, roster_id, roster))
    for roll in _rolls_in_dispute(act):
        sources.append(roll.tag)
        campaign = campaign_at(roll.place)
        wanted += _rows(roll.tag, campaign, f"{campaign.name} · {roll.purpose}", battle_waits.away_from_a_battle(roll))
    keep(act, sources, wanted)


def redraw(act: Act, tags: Iterable[str]) -> None:
    """Have `rewrite` draw these sources too, without putting the entry in their logs."""
    act.loaded.setdefault(REDRAWN, set()).update(tags)


def _named(act: Act, kind: str) -> set[int]:
    return {int(tag.partition(":")[2]) for tag in act.loaded.get(REDRAWN, ()) if tag.startswith(f"{kind}:")}


def _ids(act: Act, kind: str, role: int = Subject.Role.ABOUT) -> set[int]:
    return {*act.ids(kind, role), *_named(act, kind)}


def _campaigns_changed(act: Act, *fields: str) -> set[Campaign]:
    changed = (change.row for change in act.changes if change.before and change.after.keys() & fields)
    return {row for row in changed if isinstance(row, Campaign)}


def _redraw_campaign(act: Act, campaign: Campaign) -> None:
    if turns := contract.of(campaign).turns:
        redraw(act, (row.tag for row in turns.root.objects.filter(campaign=campaign)))
    rosters = [f"roster:{pk}" for pk in campaign.entrants.values_list("roster", flat=True)]
    rolls = Roll.objects.filter(place__in=[campaign.tag, *rosters], in_play=True, state=Roll.State.DISPUTED)
    battles = battle_waits.unsettled(campaign.club_id, Q(battle__campaign=campaign))
    redraw(act, [*rosters, *battles, *(roll.tag for roll in rolls)])


def _roster_waits(act: Act, roster_id: int, roster: RosterSummary) -> Iterator[Wait[Any]]:
    if roster.approvers:
        yield Wait(None, "Approve a roster", None, roster.path, "approval")
    if roster.task:
        yield Wait(Person(standings.roster_of(act, roster_id).owner), roster.task, None, roster.path, "roster")


def _rolls_in_dispute(act: Act) -> list[Roll]:
    """Those away from any battle that are, or were until now."""
    ids = _named(act, "roll") | {
        row.pk
        for change in act.changes
        if isinstance(row := change.row, Roll)
        and Roll.State.DISPUTED in (row.state, (change.before or {}).get("state"))
        and not row.place.startswith("battle:")
    }
    return list(Roll.objects.filter(pk__in=ids)) if ids else []


def keep(act: Act, sources: list[str], wanted: list[Waiting]) -> None:
    """Make these the only rows from `sources`, and tell those whom it concerns."""
    _notify(act, *(store(act, sources, wanted) if sources else ([], [])))


def _rows(source: str, campaign: Campaign, where: str, waits: Iterable[Wait[Any]]) -> list[Waiting]:
    """What waits for a player who has no account, or has left, waits for the organisers, who act for them."""
    rows: dict[tuple[int, str], Waiting] = {}
    for wait in () if campaign.archived else waits:
        player, kind, title = wait.player, wait.kind, wait.what
        members = player.commanders if player else campaign.referee_ids
        if player and not (signs_in(player.member) or player.member.visitor or members[1:]):
            members, kind, title = campaign.referee_ids, f"{kind}-for-{members[0]}", f"For {player.member}: {title}"
        detail = where + (f" · {wait.detail}" if wait.detail else by(wait.until, " · "))
        shared = {"source": source, "kind": kind, "title": title, "detail": detail, "path": wait.path}
        rows = {(pk, kind): Waiting(member_id=pk, until=wait.until, **shared) for pk in members} | rows
    return list(rows.values())


def _notify(act: Act, gone: list[Waiting], fresh: list[Waiting]) -> None:
    """Whatever changes what someone owes reaches them: the new task if there is one, or else this entry."""
    before = {(row.source, row.member_id, row.kind): row for row in gone}
    new = [
        row
        for row in fresh
        if (old := before.get((row.source, row.member_id, row.kind))) is None or old.title != row.title
    ]
    untouched = {(row.source, row.member_id, row.kind, row.until) for row in fresh}
    lost = [row for key, row in before.items() if row.kind in OWED_BY_PLAYERS and (*key, row.until) not in untouched]
    tell(act, {row.member_id for row in lost} - {row.member_id for row in new})
    if act.kind == Entry.Kind.RULING:
        tell(act, act.ids("member"))
    said = " ".join(act.sentences)
    letters = {pk: (pk, said[:150], said, "/") for pk in act.ids(TOLD) if said}
    notes = {pk: Note(pk, "reminders", "", said, "/") for pk in letters}
    for row in (each for each in new if not each.kind.startswith(AT_THE_TABLE)):
        letters[row.member_id] = row.member_id, f"{row.title}: {row.detail}", f"{row.title}. {row.detail}.", row.path
        # Others can read a locked phone, and a task that comes of a sealed action might give that away.
        title = "Something waits for you" if act.secret or act.whispers else row.title
        notes[row.member_id] = Note(row.member_id, PUSHED_AS.get(row.kind, "turns"), title, row.detail, row.path)
    rolls = [  # only a battle's first, so that all of them make one notification
        Note(row.member_id, row.kind, "Rolls to confirm", row.detail, row.path, row.source)
        for row in new
        if row.kind == "rolls"
        and row.member_id != act.actor.member_id
        and (row.source, row.member_id, row.kind) not in before
    ]
    with act.sealing(None):
        unwritten = sorted(letters.keys() - announcements.written_to(act) - {act.actor.member_id})
        announcements.written_to(act).update(unwritten)
        announcements.by_mail(act, "reminders", [letters[pk] for pk in unwritten])
        announcements.by_push(act, [*(notes[pk] for pk in unwritten), *rolls])


def appointments(members: Sequence[Member]) -> Iterator[Appointment]:
    """For their calendar: each of their waits that has a deadline, and not only the first of a kind."""
    ids = {each.pk for each in members}
    by_root = {turns.root.ledger_name: turns for turns in every_systems_turns()}
    for source in set(
        Waiting.objects.filter(member__in=ids, kind__in=["turn", "step"]).values_list("source", flat=True)
    ):
        kind, _, pk = source.partition(":")
        game = by_root[kind].load(int(pk))
        for wait in by_root[kind].owed(game):
            if isinstance(wait, Wait) and wait.until and wait.player and ids & set(wait.player.commanders):
                key = f"{source}:{getattr(game.root, 'turn', 0)}:{wait.what}"
                title = f"{game.campaign.name}: {wait.what}"
                yield Appointment(game.campaign.club_id, key, title, wait.until, "", wait.path)


def store(act: Act, sources: list[str], wanted: list[Waiting]) -> tuple[list[Waiting], list[Waiting]]:
    """Make these the only rows from `sources`. Gives those that went or changed, and those that came."""

    def content(row: Waiting) -> tuple[Any, ...]:
        return (row.source, row.member_id, row.kind, row.title, row.detail, row.path)

    old = {content(row): row for row in _from_sources(sources)}
    new = {content(row): row for row in wanted}
    still_wanted = {key[:3] for key in new}
    if gone := [row.pk for key, row in old.items() if key[:3] not in still_wanted]:
        Waiting.objects.filter(pk__in=gone).delete()
    if fresh := [row for key, row in new.items() if key not in old]:
        for row in fresh:
            row.club_id = act.actor.club_id
        Waiting.objects.bulk_create(
            fresh,
            update_conflicts=True,
            unique_fields=["source", "member", "kind"],
            update_fields=["title", "detail", "path", "until"],
        )
    act.topics |= {f"inbox:{key[1]}" for key in old.keys() ^ new.keys()}
    return [row for key, row in old.items() if key not in new], fresh
