"""A sample army's way through one sequence, for the designer to show beside it."""

from campaigns.systems.own.rules import playtest, steps, turns
from campaigns.systems.own.rules.design import Design, Sequence
from campaigns.systems.own.rules.prompts import Prompt
from campaigns.systems.own.rules.steps import Play
from campaigns.systems.own.rules.world import Run, World

MOST_SCREENS = 6


def walk(design: Design, sequence: Sequence | None) -> tuple[list[Prompt], World]:
    """The screens that its player meets, and the campaign afterwards. The army has won a battle."""
    luck = playtest.Luck("preview")
    world, screens = playtest.new_world(design, 2, luck), list[Prompt]()
    for number in (1, 2):
        army = playtest.sample_army(design, number)
        del army.all_units[3:]
        turns.join(world, army)
    turns.open_turn(world)
    army, world.notes = world.armies[1], []
    if sequence is None:
        return [], world
    won = {"won": 1, "attacker": 1, "first_meeting": 1, "opponent": 2}
    run = Run(army, "preview", steps.agenda([sequence]), won if sequence.occasion in ("before", "after") else {})
    play = steps.menu(world, army) if sequence.occasion == "menu" else Play(world, run)
    while (prompt := play.advance(luck)) and len(screens) < MOST_SCREENS:
        screens.append(prompt)
        if prompt.kind == "ask":  # the first unit's answers are the plainest, and the last one's the most eventful
            last = prompt.questions[-1].subject
            play.answer({each.key: max(len(each.options) - 1, 1) for each in prompt.questions if each.subject == last})
        elif prompt.kind == "roll":
            play.advance(luck, 1)
        elif prompt.open and not (prompt.may_pass and any(each.title == prompt.title for each in screens[:-1])):
            play.choose(prompt.open[0].key, luck)
        elif prompt.may_pass:
            play.pass_on()
        else:
            break
    return screens, world
