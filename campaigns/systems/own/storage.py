"""Writes the rules' picture back to its rows, each value and each sentence under the secret that it belongs to."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Any

from campaigns.models import Army
from campaigns.systems.own.models import Contender, Holding, Matter, Passage
from campaigns.systems.own.rules import sight
from campaigns.systems.own.rules.design import Counter
from campaigns.systems.own.rules.world import Holder, Run
from campaigns.systems.own.rules.world import Unit as Troop
from campaigns.systems.own.state import AUDIENCES, Enterprise
from ledger import chance
from ledger.models import Event, Sealed, Secret, Subject
from ledger.recorder import Act
from rosters.models import Unit

# A keeper reads an entry's sealed sentences in place of its open one. So that is sealed too, under a secret which is
# open to all. The campaign keeps its id under this key.
HERALD = "~herald"


class Cup:
    """The action's dice. A roll with no purpose is one that nobody may see, as is every roll when `unseen`."""

    def __init__(self, act: Act, game: Enterprise, *, unseen: bool = False) -> None:
        self.act, self.secret, self.unseen, self.seen = act, game.venture.secret_id, unseen, False
        if unseen:
            self._conceal()

    def _conceal(self) -> None:
        with self.act.sealing(self.secret):
            self.act.dice.conceal(final=True)

    def roll(self, count: int, sides: int = 6, *, key: chance.Key, purpose: str) -> tuple[int, ...]:
        self.seen = bool(purpose) and not self.unseen
        if self.seen:
            return self._in_the_open(count, sides, key, purpose)
        self._conceal()
        with self.act.sealing(self.secret):
            return tuple(self.act.dice.roll_unseen(sides, key=(*key, die)) for die in range(count))

    def _in_the_open(self, count: int, sides: int, key: chance.Key, purpose: str) -> tuple[int, ...]:
        """A roll that a deadline makes for an army is the one that its player would have made, not a second try."""
        act, stage = self.act, self.act.stage
        if not stage.target.startswith("roster:"):
            act.stage = replace(stage, target=f"roster:{next(each.id for each in key if isinstance(each, chance.Of))}")
        try:
            return act.dice.roll(count, sides, key=key, purpose=purpose)
        finally:
            act.stage = stage

    def successes(self, count: int, *, on: Collection[int], key: chance.Key, purpose: str) -> int:
        return chance.count_hits(self.roll(count, key=key, purpose=purpose), on)

    def note(self, outcome: str) -> None:
        if self.seen:
            self.act.dice.note(outcome)


def make_secrets(act: Act, game: Enterprise) -> None:
    """Before any army's, since sealed sentences are read in the order of their secrets."""
    if game.venture.secret is None:
        game.world.common.put(HERALD, act.add(Secret(keepers=[], open=True)).pk)
        secret = act.add(Secret(keepers=[]))
        act.set(game.venture, secret_id=secret.pk)
        game.venture.secret = secret


def prepare(act: Act, game: Enterprise) -> None:
    make_secrets(act, game)
    share_secrets(act, game)


def share_secrets(act: Act, game: Enterprise) -> None:
    """An organiser who does not play keeps them all. So does one who has openly chosen to."""
    playing, organisers = set(game.player_ids), set(game.campaign.organiser_ids)
    umpires = (organisers - playing) | (organisers & set(game.venture.umpires))

    def team(key: str) -> set[int]:
        stands = any(each.key == key for each in game.pack.teams)
        return {each.player_id for each in game.contenders if stands and each.team == key}

    wanted = {game.venture.secret_id: umpires} | {each.secret_id: team(each.key) for each in game.alliances}
    for each in game.contenders:
        wanted[each.secret_id] = {each.player_id}
        wanted[each.team_secret_id] = {each.player_id, *team(each.team)}
    for secret in Secret.objects.filter(pk__in=wanted).order_by("pk"):
        act.set(secret, keepers=sorted(wanted[secret.pk] | umpires))


def open_secrets(act: Act, game: Enterprise) -> None:
    """Those of an earlier design too. The teams' boards stay theirs, since those go by who is in the team."""
    secrets = [game.venture.secret_id, *(each.secret_id for each in game.alliances)]
    secrets += [pk for each in game.contenders for pk in (each.secret_id, each.team_secret_id)]
    if game.pack.has_secrets or Sealed.objects.filter(secret__in=secrets, entry__club=game.club_id).exists():
        for secret in Secret.objects.filter(pk__in=secrets).order_by("pk"):
            act.set(secret, open=True)


def _secret_for(game: Enterprise, row: Any, audience: str) -> int | None:
    if audience in ("everyone", "organiser"):
        return game.venture.secret_id if audience == "organiser" else None
    return row.team_secret_id if audience == "team" and isinstance(row, Contender) else row.secret_id


def _stored_for(row: Holding, holder: Holder, key: str) -> str:
    """The design no longer says who may see it, so it stays as secret as it was."""
    having = (each for each in AUDIENCES if key in getattr(row, f"for_{each}", {}).get(holder.id, ()))
    return next(having, "organiser")


def _store(act: Act, game: Enterprise, row: Holding, holders: Iterable[Holder]) -> None:
    split: dict[str, dict[str, dict[str, int]]] = {each: {} for each in AUDIENCES}
    for holder in holders:
        for key, value in holder.values.items():
            audience = sight.audience(game.world, holder, key) or _stored_for(row, holder, key)
            split[audience].setdefault(holder.id, {})[key] = value
    if not hasattr(row, "for_owner"):  # a team is its own owner
        for name, values in split.pop("owner").items():
            split["team"].setdefault(name, {}).update(values)
    for audience in (each for each in split if hasattr(row, f"for_{each}")):
        with act.sealing(_secret_for(game, row, audience)):
            act.set(row, **{f"for_{audience}": split[audience]})  # type: ignore[arg-type]


def _fate(game: Enterprise, unit: Troop) -> str:
    """For the battle's report."""
    shown = [(game.pack.named[key], n) for key, n in sight.shown(game.world, sight.Viewer(), unit, None).items() if n]
    words = [block.name + f" {count}" * (count != 1 or isinstance(block, Counter)) for block, count in shown]
    return "Lost" if unit.retired else ", ".join(words) or "Came through"


def save_run(act: Act, game: Enterprise, run: Run, passage: Passage | None = None, army: Army | None = None) -> Passage:
    contender = game.contender(roster_id=run.army.number)
    if passage is None:
        passage = Passage(contender=contender, army=army, pack_id=game.campaign.pack_id or 0, turn=game.world.turn)
        passage.sequence, passage.rank, passage.sealed = run.sequence, run.rank, game.pack.has_secrets
        game.passages.append(act.add(passage))
    if not run.agenda and "fought" in run.facts:
        fought = (unit for unit in run.army.all_units if unit.id in run.facts["fought"])
        run.facts["after"] = {unit.id: _fate(game, unit) for unit in fought}
    state = {name: getattr(run, name) for name in ("occasion", "agenda", "facts", "answers", "counts")}
    with act.sealing(contender.secret_id if passage.sealed else None):
        act.set(passage, state=state)
    if not run.agenda:
        act.set(passage, done=True)
        game.passages = [each for each in game.passages if each.pk != passage.pk]
        if passage.army:
            act.set(passage.army, done=True)
    return passage


def save(act: Act, game: Enterprise, involved: Collection[Contender] = (), speaker: Contender | None = None) -> None:
    """`involved` are the armies that the action could have changed. `speaker` has its inputs kept secret."""
    world, venture = game.world, game.venture
    act.set(venture, turn=world.turn, phase=world.phase, repeat=world.repeat, scenario=world.scenario)
    _store(act, game, venture, [world.common, *world.places.values()])
    for alliance in (each for each in game.alliances if each.key in world.teams):
        _store(act, game, alliance, [world.teams[alliance.key]])
    for contender in game.contenders:
        army, before = game.army(contender), contender.for_everyone
        if getattr(army, "is_untouched", False) and contender not in ([speaker] if speaker else involved):
            continue
        _store(act, game, contender, [army, *army.all_units])
        if contender.for_everyone is not before or any(unit.retired for unit in army.all_units):
            _note_fates(act, game, contender, before)
    for army, text in world.matters:
        matter = act.add(Matter(contender=(contender := game.contender(roster_id=army.number))))
        with act.sealing(contender.secret_id if game.pack.has_secrets else None):
            act.set(matter, text=text)
        game.__dict__.pop("matters", None)
    world.matters.clear()
    _speak(act, game, speaker)
    if game.pack.has_secrets and act.changes:
        _veil(act, game, involved)
        act.secret = speaker.secret_id if speaker else act.secret
    act.loaded[venture.tag] = game


def _note_fates(act: Act, game: Enterprise, contender: Contender, before: dict[str, dict[str, int]]) -> None:
    rows, tags = {row.tag: row for row in game.units_of(contender.roster_id)}, {tag.key for tag in game.pack.tags}
    for unit in game.army(contender).all_units:
        had, has = before.get(unit.id, {}), contender.for_everyone.get(unit.id, {})
        if unit.retired and unit.id in rows:
            act.set(rows[unit.id], state=Unit.State.LOST, is_general=False)
            act.happened(Event.Kind.DIED, rows[unit.id])
            game.units_of(contender.roster_id).remove(rows[unit.id])
        elif any(count > had.get(key, 0) for key, count in has.items() if key in tags or key.startswith("~passed")):
            act.happened(Event.Kind.ROSE, rows[unit.id])


def _speak(act: Act, game: Enterprise, speaker: Contender | None) -> None:
    notes, game.world.notes = game.world.notes or [], []
    for text, audience, army in notes:
        contender = None if army is None or audience == "everyone" else game.contender(roster_id=army.number)
        with act.sealing(_secret_for(game, contender, audience) if contender else None):
            act.say(text)
    if speaker and game.pack.has_secrets and not act.sentences:
        act.tell_everyone(f"{speaker.name} did something in secret.")
    elif (game.pack.has_secrets or act.whispers) and (herald := game.world.common.values.get(HERALD)):
        act.whispers[herald] = act.sentences  # the same list, so that it has whatever the engine says afterwards


def _veil(act: Act, game: Enterprise, involved: Collection[Contender]) -> None:
    """Touches every secret that it could have, so that the entry's outline says nothing of which it did."""
    alliances = [each for each in game.alliances if each.key in {contender.team for contender in involved}]
    secrets = [game.venture.secret_id, *(each.secret_id for each in alliances)]
    for secret in filter(None, [*secrets, *(pk for each in involved for pk in (each.secret_id, each.team_secret_id))]):
        act.whispers.setdefault(secret, [])
    scopes = [*(each.roster_tag for each in involved), *(each.tag for each in alliances)]
    act.about(*scopes, *([f"land:{game.venture.pk}"] if game.pack.lands else []), role=Subject.Role.CHANGED)
