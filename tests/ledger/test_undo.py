import json
import random

import pytest
from django.db import connection

from campaigns import bots
from campaigns.actions.take_backs import take_back
from campaigns.systems.conquest.bots.season import Season
from clubs.errors import Forbidden, Refusal
from ledger import chain, values, verify
from ledger.models import Entry
from ledger.submit import Actor, Submit
from tests.factories import MemberFactory
from tests.play import unit


def test_a_purchase_is_undone_and_refunded(club, aftermath, goblins):
    aftermath.skip_to(7)
    bought = aftermath.do("recruit_unit", **unit("Warriors")).entry.pk
    with pytest.raises(Forbidden):
        goblins.do("undo", on=bought)

    aftermath.do("undo", on=bought)

    assert (aftermath.gold, aftermath.realm.points) == (10, 497)
    assert "took back" in club.said
    with pytest.raises(Refusal, match="taken back already"):
        aftermath.do("undo", on=bought)
    club.verify()


def test_undo_takes_later_choices_with_it(aftermath):
    aftermath.skip_to(7)
    bought = aftermath.do("recruit_unit", **unit("Warriors")).entry.pk
    aftermath.do("upgrade_unit", unit="Warriors", points=10)
    aftermath.do("finish_aftermath")
    aftermath.club.verify()

    aftermath.do("undo", on=bought)

    assert (aftermath.gold, aftermath.step, aftermath.waiting) == (
        10,
        7,
        ["Finish the aftermath: step 7, order of battle"],
    )


def test_a_player_cannot_undo_an_adjustment_or_reach_past_one(aftermath):
    collected = Entry.objects.get(action="collect_gold").pk
    fine = aftermath.adjust(gold=0).entry.pk
    for entry, why in ((fine, "only your own"), (collected, "organiser")):
        with pytest.raises(Refusal, match=why):
            aftermath.do("undo", on=entry)


def test_a_result_that_the_opponent_has_used_is_not_ones_own_to_undo(dwarfs, goblins):
    dwarfs.start(goblins)
    goblins.pick()
    stated = dwarfs.do("state_result", winner=1, margin="major").entry.pk
    goblins.report()
    with pytest.raises(Refusal, match="Someone else has acted"):
        dwarfs.do("undo", on=stated)


def test_mustering_cannot_be_undone_under_a_battle(dwarfs, goblins):
    goblins.start(dwarfs)
    with pytest.raises(Refusal, match="in a battle since"):
        dwarfs.do("undo", on=Entry.objects.filter(action="muster").earliest("id").pk)


def test_a_death_entered_by_mistake_is_not_permanent(club, aftermath):
    killed = aftermath.do("roll_injury", unit="Thane", dice=[1, 1]).entry.pk
    aftermath.do("hire_general", **unit("Usurper", "characters"))
    club.organiser.do("take_back", on=killed, reason="He never fell")
    assert (aftermath.realm.general.name, aftermath.gold) == ("Thane", 10)


def game_state():
    models = [model for name, model in values.recorded_models().items() if name not in ("roll", "takeback")]
    tables = [model._meta.db_table for model in models]
    with connection.cursor() as cursor:
        cursor.execute(
            " union all ".join(f"select '{name}', t::text from {name} t where not removed" for name in tables)
        )
        return set(cursor.fetchall())


def test_every_action_of_a_season_can_be_taken_back_to_exactly_where_it_was(db, request):
    seeds = random.Random(3)
    token = chain.seed_source.set(lambda: seeds.randbytes(32).hex())
    request.addfinalizer(lambda: chain.seed_source.reset(token))
    members = bots.make_club("Undoers", 3)
    season = Season(members, seed=3)
    states = {}
    do = season.hands.do

    def remember_then_do(*args, **inputs):
        before = game_state()
        done = do(*args, **inputs)
        if done.entry:
            states[done.entry.pk] = before
            if undone := json.loads(done.entry.body)["undoes"]:
                # What stands between a step and its taking back was remembered with that step still in it.
                between = Entry.objects.filter(club=done.entry.club_id, seq__gt=min(undone)).values_list("pk")
                states.update({pk: None for (pk,) in between})
        return done

    season.hands.do = remember_then_do
    for _ in range(3):
        season.play()

    referee = MemberFactory(club=members[0].club, user=None, name="Referee", role="admin")
    for entry in Entry.objects.filter(pk__in=states, kind="move", reversal=None).order_by("-seq"):
        take_back(Submit(Actor.of(referee)), entry.pk, reason="Rewinding")
        assert states[entry.pk] in (None, game_state()), entry.action
    assert len([each for each in states.values() if each]) > 60
    verify.verify_club(members[0].club_id)
