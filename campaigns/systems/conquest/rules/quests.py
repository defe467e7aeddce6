"""Step 4, and rolling for spells."""

from itertools import count

from campaigns.systems.conquest.rules.pack import D6, Pack, Quest, get
from campaigns.systems.conquest.rules.realm import Realm
from clubs.text import counted, listed
from ledger.chance import Dice, Key

LORES = (
    *("Battle Magic", "Daemonology", "Dark Magic", "Elementalism"),
    *("High Magic", "Illusion", "Necromancy", "Waaagh! Magic"),
)


def spells_owned(realm: Realm, lore: str) -> set[int | None]:
    return {item.number for item in realm.owned if item.lore.casefold() == lore.casefold()}


def owns(realm: Realm, name: str) -> bool:
    names = [*(item.name for item in realm.owned), *(name for unit in realm.units for name in unit.listed_magic)]
    return name.casefold() in map(str.casefold, names)


def why_not_take(quest: Quest, realm: Realm, *, item: str, lore: str) -> str | None:
    if not quest.open_to(realm.faction):
        return f"{quest.name} is only for {quest.faction}."
    if quest.reward == "item" and not item:
        return f"{quest.name} needs the item that you seek: its name, kind and points."
    if quest.reward == "item" and owns(realm, item):
        return f"You own {item} already. Seek something else."
    if quest.reward == "spell" and not lore:
        return f"{quest.name} needs the lore that you study."
    if quest.reward == "spell" and spells_owned(realm, lore) >= set(D6):
        return f"You own every spell of {lore}. Choose another lore."
    return None


def question(quest: Quest, *, wizard_fought: bool) -> str | None:
    """How a report asks about this quest: for a "count", with a "tick", or not at all."""
    if quest.progress in ("deed", "slay_general"):
        return "tick"
    return "count" if quest.progress == "count" or (quest.progress == "casting" and wizard_fought) else None


def points_earned(quest: Quest, reported: int, *, victory: str, general_survived: bool) -> int:
    if not quest.progress.startswith("victories"):
        return min(reported, 1) if quest.progress in ("deed", "slay_general") else reported
    if quest.progress == "victories_led" and not general_survived:
        return 0
    return {"minor": quest.minor_points, "major": quest.major_points}.get(victory, 0)


def is_finished(quest: Quest, before: int, now: int, *, scenario: str, victory: str) -> bool:
    """A quest with a last battle needs its points first, and then a major victory in that battle."""
    if quest.finale:
        return before >= quest.goal and scenario == quest.finale and victory == "major"
    return now >= quest.goal


def reward_text(quest: Quest, pack: Pack, coin: str = "gold") -> str:
    rewards = [
        {"item": "the magic item that you name", "spell": "a new spell of the lore that you name"}.get(quest.reward),
        quest.gold and f"{quest.gold} {coin}",
        quest.explorations and f"{counted(quest.explorations, 'exploration roll')} in that aftermath",
        quest.boon and f"a reward for one battle ({get(pack.boons, quest.boon).text.rstrip('.')})",
    ]
    return listed(str(reward) for reward in rewards if reward) or "nothing"


def roll_spell(lore: str, *, avoid: set[int | None], key: Key, purpose: str, dice: Dice) -> int | None:
    """Rolls until the spell is not one to avoid. With one left there is nothing to roll for; with none, no spell."""
    left = [number for number in D6 if number not in avoid]
    if len(left) <= 1:
        return left[0] if left else None
    for attempt in count():
        (number,) = dice.roll(1, key=(*key, attempt), purpose=purpose + (", again" if attempt else ""))
        dice.note(f"{lore} {number}" + ("" if number in left else ", owned already"))
        if number in left:
            return number
    raise AssertionError
