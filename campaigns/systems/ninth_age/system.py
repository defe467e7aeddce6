"""The 9th Age's dice steps are no campaign. They join any battle that is played under that game."""

from campaigns.battles.dice_steps import BY_GAME, DiceSteps
from campaigns.systems.ninth_age.actions.groups import offers
from campaigns.systems.ninth_age.bots import demonstrate
from rosters.factions import NINTH_AGE

BY_GAME[NINTH_AGE] = DiceSteps(
    route="steps-opening",
    rules_route="step-rules",
    tabs="campaigns/systems/ninth_age/parts/tabs.html",
    offers=offers,
    demo_name="The Ninth Age Duel",
    demonstrate=demonstrate,
)
