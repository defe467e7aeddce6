"""The draft that the designer edits: one small change at a time, each saved at once."""

import secrets
from dataclasses import dataclass
from pathlib import Path
from typing import Any, get_args

from django.db import transaction
from pydantic import BaseModel

from campaigns import contract
from campaigns.models import Campaign
from campaigns.rulebook import files, house_rules
from campaigns.rulebook import validation as shapes
from campaigns.systems.own.models import Draft, Venture
from campaigns.systems.own.rules import check, pasted
from campaigns.systems.own.rules.design import MOST_BLOCKS, Block, Design
from campaigns.systems.own.rules.examples import presets
from campaigns.systems.own.rules.playtest import Figures
from campaigns.systems.own.rules.sentences import Grammar
from campaigns.systems.own.state import Enterprise
from clubs.errors import Invalid, require
from clubs.text import listed, printable
from ledger.actions import Stale

CHANGES = ("set", "add", "remove", "up", "copy", "paste", "example", "file", "back", "discard")


@dataclass(frozen=True)
class Working:
    design: Design
    revision: int = 0
    can_go_back: bool = False


def read(text: str) -> Design:
    design = files.read(text, contract.SYSTEMS["own"])
    assert isinstance(design, Design)
    return design


def _require_playable(design: Design) -> None:
    if problems := check.problems(design):
        raise Invalid(" ".join(map(str, problems[:5])))


def named(name: str) -> Design:
    """A shipped design, or a file."""
    if name in presets():
        return presets()[name]
    try:
        with Path(name).open("rb") as file:
            design = read(files.FILE.decoded(file.read(files.FILE.most_bytes + 1)))
    except OSError as problem:
        raise Invalid(f"{name} is not one of {listed(presets(), 'or')}, nor a file: {problem.strerror}.") from None
    _require_playable(design)
    return design


def objection(campaign: Campaign, design: Design, venture: Venture | None = None) -> str | None:
    if problems := check.problems(design):
        return " ".join(map(str, problems[:5]))
    venture = venture or Venture.everything.get(campaign=campaign)
    if venture.turn and all(phase.key != venture.phase for phase in design.phases):
        return "Phases: the campaign is in a phase that this design lacks. Put that back."
    if venture.scenario not in ("", "end", *(each.key for each in design.scenarios)):
        return "Battles: the next battle is of a scenario that this design lacks. Put that back."
    return None


def draft_of(campaign: Campaign) -> Working:
    row = Draft.objects.filter(campaign=campaign).first()
    if row is None:
        return Working(house_rules.rules_of(campaign).pack)
    return Working(Design.model_validate(row.data), row.revision, row.before is not None)


def start_again(campaign: Campaign, design: Design) -> None:
    Draft.objects.filter(campaign=campaign).update(data=design.model_dump(mode="json"), before=None)


@transaction.atomic
def change(campaign: Campaign, revision: int | None, do: str, path: str = "", value: str = "") -> Working:
    """`path` is like charts.0.bands. One from before the lines last moved could name another, so is refused."""
    in_play = house_rules.rules_of(campaign).pack.model_dump(mode="json")
    row, _ = Draft.objects.select_for_update().get_or_create(
        campaign=campaign, defaults={"club_id": campaign.club_id, "data": in_play}
    )
    if revision not in (None, row.revision):
        raise Stale("Someone else has changed the design's lines. Here they are as they stand: make your change again.")
    data = Design.model_validate(row.data).model_dump(mode="json")
    if do in ("example", "file", "back", "discard"):
        require(do != "example" or value in presets(), "There is no such example.")
        whole = read(value) if do == "file" else presets()[value] if do == "example" else None
        data = whole.model_dump(mode="json") if whole else (row.before or data) if do == "back" else in_play
    else:
        try:
            edit(data, do, path.split("."), printable(value))
        except (KeyError, IndexError, ValueError, TypeError, AttributeError):
            raise Invalid("The design has no such line.") from None
    design = completed(shapes.checked(Design, data))
    require(len(files.written(design).encode()) <= files.FILE.most_bytes, "A design may be 1 MB at most.")
    if do != "set":
        row.before, row.revision = None if do == "back" else row.data, row.revision + 1
    row.data = design.model_dump(mode="json")
    row.save()
    return Working(design, row.revision, row.before is not None)


def edit(data: dict[str, Any], do: str, path: list[str], value: str) -> None:
    *way, last = path
    holder: Any = data
    model: Any = Design
    for step in way:
        holder = holder[int(step)] if isinstance(holder, list) else holder[step]
        model = model if step.isdigit() else get_args(model.model_fields[step].annotation)[0]
    if do == "set":
        _set(holder, model, last, value)
    elif do == "paste":
        try:
            holder[int(last)] |= pasted.chart(value)
        except ValueError as problem:
            raise Invalid(str(problem)) from None
    elif do == "add":
        require(len(holder[last]) < MOST_BLOCKS, f"A design has {MOST_BLOCKS} of each block at most.")
        holder[last].append(_new(get_args(model.model_fields[last].annotation)[0], last, holder, value))
    elif do == "copy":
        holder.insert(int(last) + 1, _rekeyed(holder[int(last)]))
    else:
        line = holder.pop(int(last))
        if do == "up":
            holder.insert(max(int(last) - 1, 0), line)


def _set(line: dict[str, Any], model: type[BaseModel], name: str, value: str) -> None:
    if name == "claim":
        line["test"], _, line["what"] = value.partition("|")
        return
    field = model.model_fields[name]
    if name in ("key", "origin", "format", "system") or isinstance(line[name], list):
        raise KeyError(name)
    optional = type(None) in get_args(field.annotation)
    line[name] = value if value.strip() or isinstance(field.default, str) else None if optional else field.default
    if name == "name" and model is Design and not value.strip():
        line[name] = "Our rules"
    if name == "answer" and value == "pick" and not line["options"]:
        line["options"] = [{"key": _key()}, {"key": _key()}]
    if "origin" in line:
        line["origin"] = "house"


def _key() -> str:
    """Never one that was used before, whose old values would come back with it."""
    return f"k{secrets.token_hex(4)}"


def _rekeyed(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _key() if name == "key" else _rekeyed(each) for name, each in value.items()}
    return [*map(_rekeyed, value)] if isinstance(value, list) else value


def _new(model: type[BaseModel], name: str, parent: dict[str, Any], preset: str) -> dict[str, Any]:
    line: dict[str, Any] = {"key": _key()} if issubclass(model, Block) else {}
    if name == "steps":
        line |= {"kind": preset or "award", "effects": [{}] if preset in ("", "award", "buy") else []}
    elif name == "bands":
        low = max((band["high"] or band["low"] for band in parent["bands"]), default=0) + 1
        line |= {"low": low, "high": low}
    elif name in ("counters", "tags"):
        line["whose"] = "unit" if parent["units"] else "army"
    elif name in ("tables", "by"):
        line |= {"by": [{"of": "wins"}]} if name == "tables" else {"of": "wins"}
    return line


def completed(design: Design) -> Design:
    """A choice that has not been made yet is the first on offer, which is what its box shows."""
    data = design.model_dump(mode="json")
    slots = (slot for _, line, _ in Grammar(design).lines() for slot in line.slots)
    unmade = [slot for slot in slots if slot.is_lost and not slot.value and slot.options]
    for slot in unmade:
        edit(data, "set", slot.path.split("."), slot.options[0].value)
    return Design.model_validate(data) if unmade else design


def playtest(
    game: Enterprise, design: Design, figures: Figures, runs: int, players: int, battles: int, seed: int = 1
) -> None:
    """More runs, on the campaign's own map if the design in play has the same kinds of land."""
    _require_playable(design)
    places = list(game.world.places.values()) if design.lands == game.pack.lands else []
    for _ in range(runs):
        figures.play(design, (seed, figures.sums["runs"]), players, battles, places)
