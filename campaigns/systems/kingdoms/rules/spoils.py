"""What a battle costs and earns, and what becomes of its characters and their items."""

from campaigns.rulebook.packs import look_up
from campaigns.systems.kingdoms.rules.pack import Fate, Pack, Race

ITEM_KINDS = {
    "common": "A common item",
    "arms": "A weapon or armour of an ordinary type",
    "book": "Another item from an army book",
    "own": "One that works only for its own army",
}


def points_lost(size: int, margin: str, won: bool, pack: Pack) -> int:
    """Rounded up, so that every lost or drawn battle costs something."""
    name = "draw" if margin == "draw" else f"{margin}_{'winner' if won else 'loser'}"
    return -(-size * getattr(pack.losses, name) // 100)


def guerrilla_loss(winner: int, loser: int, pack: Pack) -> int:
    return pack.spoils.guerrilla_loss if winner - loser >= pack.spoils.guerrilla_gap else 0


def loot(faced: int, margin: str, pack: Pack) -> int:
    rate = pack.spoils.major_loot if margin == "major" else pack.spoils.minor_loot
    return faced // pack.spoils.loot_step * rate


def shares(total: int, weights: dict[int, int]) -> dict[int, int]:
    """In proportion, with what is left over going to the heaviest."""
    whole = sum(weights.values()) or 1
    parts = {key: total * weight // whole for key, weight in weights.items()}
    parts[max(sorted(weights), key=weights.__getitem__)] += total - sum(parts.values())
    return parts


def raised(amount: int, percent: int) -> int:
    return amount * (100 + percent) // 100


def fate_of(face: int, outcome: str, race: Race, pack: Pack) -> tuple[Fate, str]:
    """The chart's row, and the fate that it comes to. `outcome` is the army's: won, drew, lost or destroyed."""
    total = face + race.edge("recovery") + (pack.spoils.winners_bonus if outcome == "won" else 0)
    row = look_up(pack.routed if outcome == "destroyed" else pack.slain, total)
    return row, "wounded" if row.fate == "captured" and outcome in ("won", "drew") else row.fate


def why_unusable(kind: str, made_by: str, race: str, *, vouched: bool) -> str | None:
    """`vouched`: its player says that it has a twin in their book or, for arms, that the bearer can use the type."""
    if kind == "common" or made_by == race or (vouched and kind != "own"):
        return None
    return {
        "own": "It works only for its own army.",
        "arms": "Say that its bearer can use that type of weapon or armour.",
        "book": "It is usable only if it, or a twin, is in your own army book. Say so if it is.",
    }[kind]


def feats(race: Race, *, wizard: bool) -> dict[str, str]:
    """What one point of experience can do in a battle."""
    found = {"reroll": "Re-roll one of the character's own dice", "ward": "One 5+ ward save"}
    if wizard:
        found["magic"] = "+1 to cast or dispel, which never changes a miscast or makes a cast irresistible"
    return found | ({"race": race.feat} if race.feat else {})
