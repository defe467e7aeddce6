"""An organiser's changes to the numbers. A battle that has begun its steps keeps its own."""

from typing import Any

from campaigns.addresses import CAMPAIGNS
from campaigns.inputs import SectionKey
from campaigns.rulebook import changes, validation
from campaigns.rulebook.schema import Section, section_named
from campaigns.rulebook.validation import SectionRows
from campaigns.systems.ninth_age.editions import Editions, load_editions
from campaigns.systems.ninth_age.rules.pack import Pack
from campaigns.turns.seats import organiser
from ledger.actions import Actions
from ledger.recorder import Act

on_editions = Actions(CAMPAIGNS, load_editions, who=organiser)


def _replace(act: Act, editions: Editions, section: Section, rows: list[dict[str, Any]]) -> None:
    old, first = editions.current, editions.first
    pack = changes.with_true_origins(validation.with_section(old, first, section, rows), first)
    if pack != old:
        version, told = editions.adopt(act, pack), changes.told(old, pack)
        act.say(f"{act.who} changed the dice steps of {editions.campaign.name}: {told}. This is version {version}.")


@on_editions()
def change_step_rules(act: Act, editions: Editions, *, section: SectionKey, rows: SectionRows) -> None:
    """Replace one section of The 9th Age's dice steps whole. A group of values is one row."""
    _replace(act, editions, section_named(Pack, section), rows)


@on_editions()
def reset_step_rules(act: Act, editions: Editions, *, section: SectionKey) -> None:
    """Put one section of The 9th Age's dice steps back as it first was."""
    part = section_named(Pack, section)
    _replace(act, editions, part, part.data(editions.first))
