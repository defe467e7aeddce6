"""What one side knows of the map. Pages and the API draw only from this."""

from dataclasses import dataclass, field

from campaigns.systems.own.rules import quantities
from campaigns.systems.own.rules.design import Chart, Counter, Design, Tag, told_to
from campaigns.systems.own.rules.world import Army, Holder, Place, World


@dataclass(frozen=True)
class Viewer:
    army: Army | None = None
    sees_all: bool = False


@dataclass
class Seen:
    place: Place
    owner: Army | None = None
    forces: list[tuple[Army, int]] = field(default_factory=list)
    values: dict[str, int] = field(default_factory=dict)
    turn: int | None = None  # when it was last seen, if it is out of sight now
    known: bool = True


def may_see(viewer: Viewer, block: Counter | Tag, owner: Army | None, *, near: bool = False) -> bool:
    if viewer.sees_all or block.sight == "everyone":
        return True
    if viewer.army is None or block.sight == "organiser":
        return False
    if block.sight == "owner":
        return viewer.army is owner
    return viewer.army.sides_with(owner) or (near and block.sight == "near")


def may_read(design: Design, viewer: Viewer, counter: Counter, owner: Army) -> bool:
    """Its value, which may be a total of other things."""
    theirs = {"team", "owner"} if viewer.army is owner else {"team"} if owner.sides_with(viewer.army) else set()
    return viewer.sees_all or quantities.sights(design, f"counter:{counter.key}") <= theirs


def _secrets_in(design: Design, chart: Chart) -> set[str]:
    found = set(quantities.sights(design, chart.plus)) if chart.use == "rolled" else set()
    for effect in (effect for band in chart.bands for effect in band.effects):
        found |= {told_to(block) for block in design.changed_by(effect)}
    return found - {"everyone"}


def of_chart(design: Design, chart: Chart) -> str:
    """Who is told which row came up. Anyone can look that up in the rulebook, and so learn what it did."""
    if "charts" not in design.worked_out:
        found = {each.key: _secrets_in(design, each) for each in design.charts}
        effects = [(each.key, effect) for each in design.charts for band in each.bands for effect in band.effects]
        calls = [(key, effect.chart) for key, effect in effects if effect.do == "chart"]
        while spreading := [(one, other) for one, other in calls if found[one] - found[other]]:
            for one, other in spreading:
                found[other] |= found[one]
        design.worked_out["charts"] = {
            key: "owner" if sights - {"team"} else "team" if sights else "everyone" for key, sights in found.items()
        }
    return design.worked_out["charts"][chart.key]


def shown(world: World, viewer: Viewer, holder: Holder, owner: Army | None, *, near: bool = False) -> dict[str, int]:
    """Its counters and tags, as far as the viewer may see them."""
    blocks = (world.design.named.get(key) for key in holder.values)
    held = (block for block in blocks if isinstance(block, Counter | Tag))
    return {block.key: holder.values[block.key] for block in held if may_see(viewer, block, owner, near=near)}


def survey(world: World, viewer: Viewer) -> list[Seen]:
    near = world.near(viewer.army) if viewer.army else {}
    everywhere = viewer.sees_all or not world.design.sight
    memory = world.team_of(viewer.army).values if viewer.army else {}
    found = {}
    for at, place in world.places.items():
        if everywhere or at in near:
            owner = world.owner(place)
            found[at] = Seen(place, owner, [], shown(world, viewer, place, owner, near=at in near))
        else:
            turn = memory.get(f"~seen:{at}")
            found[at] = Seen(place, world.armies.get(memory.get(f"~was:{at}", 0)), turn=turn, known=turn is not None)
    for army, force, at in world.forces():
        if at in found and (everywhere or at in near):
            found[at].forces.append((army, force))
    return list(found.values())


def remember(world: World) -> None:
    """Each side notes who holds what it can see, for when it no longer can."""
    sides = {world.team_of(army): army for army in world.armies.values()} if world.design.sight else {}
    for side, army in sides.items():
        for at in world.near(army):
            side.put(f"~seen:{at}", max(world.turn, 1))
            side.put(f"~was:{at}", world.places[at].values.get("~owner", 0))


def audience(world: World, holder: Holder, key: str) -> str | None:
    """Under whose secret a value is stored: everyone, team, owner or organiser. None if the design has dropped it."""
    design, parts = world.design, key.split(":")
    named = parts[1] if parts[0] in ("~passed", "~out") else key
    if (block := design.named.get(named)) is None and named[0] != "~":
        return None
    if isinstance(block, Chart):
        return "everyone" if of_chart(design, block) == "everyone" else "organiser"
    sight = getattr(block, "sight", "everyone")
    if isinstance(holder, Place):
        return "organiser" if design.sight or sight != "everyone" else sight
    if parts[0] in ("~force", "~from", "~engaged", "~seen", "~was"):
        return world.on_the_map
    if parts[0] == "~order":
        return "team" if design.sealed else world.on_the_map
    if parts[0] in ("~used", "~uses") and design.has_secrets:
        return "owner"
    return "team" if sight == "near" or (sight == "owner" and holder.id.startswith("team:")) else sight
