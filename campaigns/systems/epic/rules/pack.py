"""All that an organiser can write or change for an epic battle."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from campaigns.rulebook.packs import Name, Part, Prose, RulePack, Slug, Word, labelled, number, refers

MOST_ARMIES = 20
MOST_MARKERS = 20
PRESETS = ("test-of-heroes", "your-own")


class Game(Part):
    story: Prose = Field("", title="The story")
    turns: int = number("Turns", 2, 30)
    minutes: int = number("Minutes for an army to deploy", 1, 120)
    free_general: bool = Field(title="Each general is free")
    zone_depth: int = number("Depth of a deployment zone, in inches", 1, 99)
    zone_margin: int = number("Inches between a zone and each flank", 0, 99)


class Side(Part):
    key: Slug
    name: Name


class Seat(Part):
    key: Slug
    name: Name
    side: Word = refers("Side", "sides")
    allowance: int = number("Points", 1)
    garrison: bool = Field(False, title="It garrisons the keep")


class Objective(Part):
    key: Slug
    name: Name
    text: Prose = Field(title="What achieves it", min_length=1)
    army: Word = refers("Only on the sheet of", "armies", description="With None, it is on every general's sheet.")


class Card(Part):
    key: Slug
    name: Name
    text: Prose = Field(title="What it does")


class Markers(Part):
    count: int = number("Markers", 1, MOST_MARKERS)
    worth: int = number("A marker is worth", 0, 99)
    objective_worth: int = number("A personal objective is worth", 0, 99)
    from_edge: int = number("Inches from a table edge, at least", 0, 99)
    apart: int = number("Inches from another marker, at least", 0, 99)
    reach: int = number("A unit holds one from within, in inches", 1, 99)
    numbered_by: Literal["app", "table"] = labelled(
        "Their hidden numbers", {"app": "The app keeps them", "table": "Are written under our own markers"}
    )


class Forced(Part):
    share: int = number("Arrives before turn 1, in percent of the army's points", 1, 100)
    within: int = number("It deploys within, in inches", 1, 99)
    reserves_from: int = number("Reserves roll from turn", 2, 30)
    reserves_on: int = number("A reserve arrives on", 1, 6)
    reserves_may: Prose = Field(title="A reserve, on arrival")


class Disciplined(Part):
    turn: int = number("The army arrives in turn", 2, 30)
    within: int = number("It deploys within, in inches", 1, 99)
    may: Prose = Field(title="On arrival")


class Flank(Part):
    turn: int = number("The main force arrives in turn", 2, 30)
    within: int = number("It deploys within, in inches", 1, 99)
    may: Prose = Field(title="The main force, on arrival")
    share: int = number("May flank, in percent of the army's points", 1, 100)
    flankers_from: int = number("Flankers roll from turn", 2, 30)
    flankers_on: int = number("A flanker arrives on", 1, 6)
    flankers_may: Prose = Field(title="A flanker, on arrival")
    cavalry_may: Prose = Field(title="Flanking cavalry, on arrival")


class EachTurn(Part):
    honour: Prose = Field(title="What Honour grants")
    magic_dice: int = number("D6 rolled for magic", 2, 12)
    most_power: int = number("Power dice, at most", 1, 99)
    council: Prose = Field(title="Councils")


def _keyed(rows: tuple[Any, ...]) -> tuple[Any, ...]:
    if len({row.key for row in rows}) < len(rows):
        raise ValueError("each row needs its own key")
    return rows


def _two(rows: tuple[Side, ...]) -> tuple[Side, ...]:
    if len(rows) != 2:
        raise ValueError("there must be two")
    return _keyed(rows)


class Pack(RulePack):
    game: Game = Field(title="Story, turns and clock")
    sides: Annotated[tuple[Side, ...], AfterValidator(_two)] = Field(title="Sides")
    armies: Annotated[tuple[Seat, ...], AfterValidator(_keyed)] = Field(title="Armies", max_length=MOST_ARMIES)
    objectives: Annotated[tuple[Objective, ...], AfterValidator(_keyed)] = Field(title="Personal objectives")
    cards: Annotated[tuple[Card, ...], AfterValidator(_keyed)] = Field(title="Reward cards")
    markers: Markers = Field(title="Markers and score")
    forced: Forced = Field(title="Forced March")
    disciplined: Disciplined = Field(title="Disciplined March")
    flank: Flank = Field(title="Flank March")
    each_turn: EachTurn = Field(title="Honour, magic and councils")

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        for seat in self.armies:
            if seat.side not in {side.key for side in self.sides}:
                raise ValueError(f"{seat.name} needs a side")
            if not self.sheet(seat.key):
                raise ValueError(f"The general of {seat.name} needs a personal objective to choose")
        for side in self.sides:
            if all(seat.side != side.key for seat in self.armies):
                raise ValueError(f"{side.name} need at least one army")
        return self

    def seat(self, key: str) -> Seat | None:
        return next((each for each in self.armies if each.key == key), None)

    def side_of(self, seat: Seat) -> int:
        """Sides are numbered 1 and 2."""
        return 1 if seat.side == self.sides[0].key else 2

    def sheet(self, seat_key: str) -> list[Objective]:
        return [each for each in self.objectives if each.army in ("", seat_key)]


@cache
def shipped(preset: str = PRESETS[0]) -> Pack:
    """Each preset is its own file laid over the rules that they share."""
    shared, own = (
        tomllib.loads(files(__package__).joinpath(f"{name}.toml").read_text("utf-8")) for name in ("shared", preset)
    )
    return Pack.model_validate(shared | own)
