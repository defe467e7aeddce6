"""The rolls that follow a battle: each character's fate, their items', and a ruin's treasure."""

from campaigns.rulebook.packs import Part, look_up
from campaigns.systems.kingdoms import board, outcomes
from campaigns.systems.kingdoms.models import Character, Kingdom, Relic
from campaigns.systems.kingdoms.rules import spoils
from campaigns.systems.kingdoms.state import Fight
from clubs.text import figure
from ledger.chance import Of
from ledger.recorder import Act


def charted(row: Part, name: str) -> str:
    return f"{name} (a house chart)" if row.has_house else name


def _enemy_of(fight: Fight, kingdom_id: int) -> Kingdom | None:
    return next((each for each in fight.kingdoms(3 - fight.side_for(kingdom_id)) if not each.out), None)


def roll_character(act: Act, fight: Fight, character: Character) -> None:
    world, encounter = fight.world, fight.encounter
    kingdom, enemy = world.kingdom(character.kingdom_id), _enemy_of(fight, character.kingdom_id)
    result = {None: "drew", fight.side_for(kingdom.pk): "won"}.get(encounter.winner, "lost")
    routed = character.host_id is not None and world.host(character.host_id) is None
    (face,) = act.dice.roll(1, key=("fate", Of("character", character.pk)), purpose=f"The fate of {character.name}")
    row, fate = spoils.fate_of(face, "destroyed" if routed else result, world.race(kingdom), world.pack)
    besieged = {each.hex for each in world.hosts if each.kingdom.side != kingdom.side}
    refuge = next((at for at in kingdom.seats if at not in besieged), None)
    if routed and character.monarch and refuge is None and fate != "dead":
        fate = "captured"
    fate = "dead" if fate == "captured" and not enemy else fate
    told = {
        "dead": "is dead",
        "captured": f"is captured by {enemy and enemy.name}",
        "wounded": "is wounded, and misses the next battle",
        "recovers": "escapes" if routed else "recovers",
    }[fate]
    act.dice.note(charted(row, told[0].upper() + told[1:]))
    outcomes.say(act, fight, f"{character.name} {told}.")
    board.strike_off(act, encounter, character.pk, "fates")
    if fate in ("dead", "captured"):
        return _lose(act, fight, character, enemy, captured=fate == "captured")
    act.set(character, wounded=character.wounded or fate == "wounded", host_id=None if routed else character.host_id)
    if routed and character.monarch:
        board.escort(act, world, character, near=refuge)
        board.touch(act, world)
    return None


def _lose(act: Act, fight: Fight, character: Character, enemy: Kingdom | None, *, captured: bool) -> None:
    world, encounter, kingdom = fight.world, fight.encounter, fight.world.kingdom(character.kingdom_id)
    for relic in [each for each in world.relics if each.bearer_id == character.pk]:
        act.set(character, points=character.points - relic.points)
        act.set(relic, bearer_id=None)
        act.set(encounter, dropped=[*encounter.dropped, relic.pk])
    if character.monarch:
        act.set(kingdom, needs_heir=True)
        if enemy:
            board.hand_over_gems(act, world, kingdom, enemy, kingdom.staked)
    if captured and enemy:
        act.set(character, host_id=None, captor_id=enemy.pk, monarch=False, wounded=False)
    else:
        board.bury(act, world, character)


def roll_item(act: Act, fight: Fight, relic: Relic) -> None:
    world, encounter, enemy = fight.world, fight.encounter, _enemy_of(fight, relic.kingdom_id)
    (face,) = act.dice.roll(1, key=("item", Of("relic", relic.pk)), purpose=f"The fate of {relic.name}")
    row = look_up(world.pack.items, face)
    act.dice.note(charted(row, row.name))
    board.strike_off(act, encounter, relic.pk, "dropped")
    if row.fate == "saved":
        outcomes.say(act, fight, f"{relic.name} is saved by its owners.")
    elif row.fate == "taken" and enemy:
        act.set(relic, kingdom_id=enemy.pk, points=0)
        outcomes.say(act, fight, f"{relic.name} is taken by {enemy.name}.")
    else:
        act.remove(relic)
        world.relics.remove(relic)
        outcomes.say(act, fight, f"{relic.name} is lost for ever.")


def roll_treasure(act: Act, fight: Fight) -> None:
    world, kingdom = fight.world, fight.kingdoms(2)[0]
    (face,) = act.dice.roll(1, key=("treasure",), purpose="Treasure")
    row = look_up(world.pack.treasures, face)
    act.dice.note(charted(row, row.name))
    act.set(fight.encounter, treasure=False)
    board.pay(act, world, kingdom, row.gold, f"Treasure from {fight.place}")
    if row.item:
        world.relics.append(act.add(Relic(kingdom=kingdom, name=row.item, kind="common", made_by=kingdom.race)))
    item = f" {row.item} is there too." if row.item else ""
    outcomes.say(act, fight, f"{row.name}: {kingdom.name} finds {figure(row.gold)} gp.{item}")
