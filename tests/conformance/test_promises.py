"""The conformance suite: bots play every registered system, and at random points its promises are checked."""

import pytest

from campaigns import contract
from tests.conformance import checks, watching
from tests.walks import signed_in_once

TURNS = {"conquest": 4, "warlords": 7}
SEED = 5
# What a system's bots never meet: Kingdoms rolls only in steps that cannot be taken back.
NEVER_MET = {"conquest": {"Secrets"}, "league": {"Dice", "Secrets"}, "kingdoms": {"Dice"}}
NEVER_MET |= {"own": {"Secrets"}, "own island": {"Dice"}}  # the island's dice are rolled as its orders resolve


@pytest.mark.parametrize("name", [*contract.SYSTEMS, "own island"])
@signed_in_once()
def test_a_system_keeps_the_promises_of_dice_undo_and_secrets(db, monkeypatch, name):
    system, _, design = name.partition(" ")
    options = {"design": design} if design else {}
    promises = [checks.Undo(SEED), checks.Secrets(SEED), checks.Caches(SEED), checks.Dice(SEED)]

    def check(members, steps):
        for promise in promises:
            promise(members, steps)

    played = watching.play(system, check, monkeypatch, seed=SEED, turns=TURNS.get(system, 3), **options)

    assert sorted(fault for promise in promises for fault in promise.faults) == []
    assert played.finished
    assert {type(promise).__name__ for promise in promises if not promise.tried} == NEVER_MET.get(name, set())
