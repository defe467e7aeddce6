"""An organiser's changes to the numbers. A battle that has begun its steps keeps its own."""

from typing import Annotated, Any

from rest_framework import serializers

from campaigns.inputs import SectionKey
from campaigns.rulebook import changes, checking
from campaigns.rulebook.schema import Section, section_named
from campaigns.systems.ninth_age.actions.groups import on_editions
from campaigns.systems.ninth_age.editions import Editions
from campaigns.systems.ninth_age.rules.pack import Pack
from ledger.recorder import Act


def _replace(act: Act, editions: Editions, section: Section, rows: list[dict[str, Any]]) -> None:
    old, first = editions.current, editions.first
    pack = changes.with_true_origins(checking.with_section(old, first, section, rows), first)
    if pack != old:
        version, told = editions.adopt(act, pack), changes.told(old, pack)
        act.say(f"{act.who} changed the dice steps of {editions.campaign.name}: {told}. This is version {version}.")


@on_editions()
def change_step_rules(
    act: Act,
    editions: Editions,
    *,
    section: SectionKey,
    rows: Annotated[
        list[dict[str, Any]],
        serializers.ListField(
            child=serializers.DictField(child=serializers.JSONField(allow_null=True)),
            max_length=200,
            help_text="Every row, shaped as in the exported pack.",
        ),
    ],
) -> None:
    """Replace one section of The 9th Age's dice steps whole. A group of values is one row."""
    _replace(act, editions, section_named(Pack, section), rows)


@on_editions()
def reset_step_rules(
    act: Act,
    editions: Editions,
    *,
    section: SectionKey,
) -> None:
    """Put one section of The 9th Age's dice steps back as it first was."""
    part = section_named(Pack, section)
    _replace(act, editions, part, [row.model_dump(mode="json") for row in part.rows(editions.first)])
