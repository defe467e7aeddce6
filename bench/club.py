"""Builds the club that the benchmark measures.

Playing 500,000 actions would take hours, so bots play a few real battles and SQL copies their rows. The copies
give every table and index its true size and shape, though their hashes do not chain.
"""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from django.db import connection

from bench.hall import League
from campaigns import bots
from campaigns.actions import battle, new_battle
from campaigns.battles.table import load_table
from campaigns.models import Army, Battle
from campaigns.systems.conquest.actions import approval, battles, setup, upkeep
from campaigns.systems.conquest.bots.season import Season
from campaigns.systems.conquest.models import Aftermath, Fielded, Step
from clubs.models import Club, Member, User
from ledger.models import Aside, Chain, Entry, Roll, Subject

PLAYERS, BATTLES, ENTRIES = 60, 2_000, 50_000
IN_CAMPAIGN, IN_LEAGUE, UNITS, REAL_BATTLES = 24, 64, 16, 12


@dataclass(frozen=True)
class Bench:
    season: Season
    player: Member
    opponent: Member
    roster: int
    battle: int
    league: League

    def aftermath(self) -> tuple[int, int, list[int]]:
        """A new battle at step 2, with its id, the player's army, and the units that have casualties to roll."""
        return _routed(self.season, self.player, self.roster)

    def finish(self, army: int) -> None:
        Army.objects.filter(pk=army).update(done=True)


def _routed(season: Season, player: Member, roster: int) -> tuple[int, int, list[int]]:
    do, rival = season.hands.do, season.bots[1]
    armies = [{"side": 1, "roster": roster}, {"side": 2, "roster": rival.roster}]
    pk = season.hands.make(
        player, new_battle.start_battle, season.pk, armies=armies, points_limit=2000, scenario="trap"
    )
    army = load_table(pk).armies[0].pk
    units = [unit.id for unit in setup.on_roster.load(roster).realm.units]
    do(player, battles.pick_units, army, units=units)
    do(player, battle.state_result, pk, winner=2, margin="minor")
    do(player, battles.report_units, army, units=[{"unit": unit, "slain": 4} for unit in units[1:11]])
    do(player, battles.collect_gold, army)
    return pk, army, units[1:11]


def build() -> Bench:
    members = bots.make_club("Benchmark", IN_LEAGUE)
    season = Season(members[: IN_CAMPAIGN - 1], seed=1)
    for _ in range(REAL_BATTLES):
        season.play()

    player, do = members[IN_CAMPAIGN - 1], season.hands.do
    army = {"name": "The Measured Host", "faction": "Empire of Man", "size": "army"}
    roster = season.hands.make(player, setup.create_roster, season.pk, **army)
    do(player, setup.choose_territories, roster, kinds=["mine", "keep", "bazaar"])
    do(player, setup.add_unit, roster, entry="Captain", category="characters", points=Decimal(80))
    for number in range(1, UNITS):
        do(
            player,
            setup.add_unit,
            roster,
            entry=f"Regiment {number}",
            category="core",
            models=100,
            points=Decimal(110),
        )
    do(player, upkeep.choose_quest, roster, quest="defend")
    do(player, approval.muster, roster)

    # The battle page is measured at its fullest: both sides at step 7, with a dozen rolls or more each.
    season.bots.append(bot := type(season.bots[0])(season.hands, player, season.bots[0].host))
    bot.roster = roster
    pk, army_of = season.fight(bots=[bot, season.bots[1]])
    for each, army_id in army_of.items():
        each.work_through(army_id, until=Step.ORDER_OF_BATTLE)
    (league := League(members)).next_round()
    return Bench(season, player, season.bots[1].member, roster, pk, league)


def _copy(model: Any, where: str, copies: range, **changed: str) -> None:
    """`changed` gives a column's SQL, in which `n` is the copy's number."""
    columns = [field.column for field in model._meta.concrete_fields]
    names, values = ", ".join(f'"{c}"' for c in columns), ", ".join(changed.get(c, f'"{c}"') for c in columns)
    table, series = model._meta.db_table, f"generate_series({copies.start}, {copies.stop - 1}) n"
    with connection.cursor() as cursor:
        cursor.execute(f"insert into {table} ({names}) select {values} from {table}, {series} where {where}")


def grow(bench: Bench, scale: int) -> None:
    """Bring the club up to `scale` times the usual size. Copied battles get ids below zero, to be older."""
    club = bench.player.club_id
    for number in range(Member.objects.count(), PLAYERS * scale):
        Member.objects.create(
            club_id=club, name=f"Member {number}", user=User.objects.create(username=f"member {number}")
        )

    def earlier(column: str) -> str:
        return f"{column} - n * 10000"

    done = Battle.objects.filter(pk__lt=0).count() // REAL_BATTLES
    copies, of_real = range(done + 1, BATTLES * scale // REAL_BATTLES + 1), f"between 1 and {REAL_BATTLES}"
    armies = f"army_id in (select id from campaigns_army where battle_id {of_real})"
    _copy(Battle, f"id {of_real}", copies, id=earlier("id"))
    _copy(Army, f"battle_id {of_real}", copies, id=earlier("id"), battle_id=earlier("battle_id"))
    for model in (Aftermath, Fielded):
        _copy(model, armies, copies, id=earlier("id"), army_id=earlier("army_id"))
    places = ", ".join(f"'battle:{pk}'" for pk in range(1, REAL_BATTLES + 1))
    _copy(Roll, f"place in ({places})", copies, id=earlier("id"), key="key || n", place="place || '/' || n")

    # Entries are copied to the end of the log, so that every roster's and player's history grows with it.
    length = Chain.objects.get(pk=club).length
    real = Subject.objects.filter(tag=f"battle:{bench.battle}").order_by("seq")[0].seq - 1
    copies = range(1, (ENTRIES * scale - length) // real + 2)
    seq, pk = f"seq + {length} + (n - 1) * {real}", f"{scale * 1_000_000} + (n - 1) * {real} + "
    _copy(Entry, f"id between 1 and {real}", copies, id=f"{pk}id", seq=seq, key="''")
    _copy(Aside, f"entry_id between 1 and {real}", copies, entry_id=f"{pk}entry_id")
    tag = "case when tag ~ '^(battle|army|verdict|scribe|roll):' then tag || '/' || n else tag end"
    fresh_id = "nextval(pg_get_serial_sequence('ledger_subject', 'id'))"
    _copy(Subject, f"entry_id between 1 and {real}", copies, id=fresh_id, entry_id=f"{pk}entry_id", seq=seq, tag=tag)
    length += len(copies) * real
    Chain.objects.filter(pk=club).update(length=length)
    Club.objects.filter(pk=club).update(revision=length)
    with connection.cursor() as cursor:
        cursor.execute("vacuum analyze")
        cursor.execute("checkpoint")
