"""Changing a campaign's rules."""

from typing import Annotated, Any

from rest_framework import serializers

from campaigns import contract
from campaigns.actions.campaign import Season, on_campaign
from campaigns.inputs import SectionKey
from campaigns.models import Campaign
from campaigns.rulebook import changes, files, house_rules, packs, validation
from campaigns.rulebook.schema import Section, section_named
from campaigns.rulebook.validation import SectionRows
from clubs.errors import refuse_if, require
from ledger.recorder import Act
from ledger.submit import Actor


def _by_sections(season: Season, actor: Actor) -> None:
    require(not contract.of(season.campaign).rules.own_pages, "This campaign's rules are changed in its designer.")


@on_campaign(_by_sections)
def change_rules(
    act: Act,
    season: Season,
    *,
    values: Annotated[
        dict[str, Any],
        serializers.DictField(
            child=serializers.JSONField(allow_null=True), help_text="By a rule's path, such as `renown.survived`."
        ),
    ],
) -> None:
    """Change values in the campaign's rule pack, by path: {"renown.survived": 0}. They apply from now on."""
    campaign = season.campaign
    data = house_rules.with_values(house_rules.rules_of(campaign).pack, values)
    _adopt(act, campaign, validation.checked(contract.of(campaign).rules.pack_type, data), "changed the rules of")


@on_campaign(_by_sections)
def change_section(act: Act, season: Season, *, section: SectionKey, rows: SectionRows) -> None:
    """Replace one section of the rules whole. A group of values is one row. A row without a key is a new one."""
    campaign, part = season.campaign, _section(season.campaign, section)
    old = house_rules.rules_of(campaign).pack
    pack = _with_section(campaign, part, rows)
    if part.banded and part.is_chart and _spans(part, pack) != _spans(part, old):
        # Sorted only after the check, so that a refusal counts rows as they were sent.
        ordered = sorted(part.rows(pack), key=lambda row: (getattr(row, "faction", ""), row.low))
        pack = pack.model_copy(update={part.key: tuple(ordered)})
    _adopt(act, campaign, pack, "changed the rules of")


@on_campaign(_by_sections)
def reset_section(act: Act, season: Season, *, section: SectionKey) -> None:
    """Put one section of the rules back as it was when the campaign started."""
    campaign, part = season.campaign, _section(season.campaign, section)
    rows = part.data(house_rules.first_rules(campaign))
    _adopt(act, campaign, _with_section(campaign, part, rows), "reset part of the rules of")


@on_campaign(_by_sections)
def import_rules(
    act: Act,
    season: Season,
    *,
    text: Annotated[
        str, serializers.CharField(trim_whitespace=False, help_text="An exported pack's JSON, up to 1 MB.")
    ],
) -> None:
    """Replace the campaign's rules with an exported pack, sent as the text of its file."""
    _adopt(act, season.campaign, files.read(text, contract.of(season.campaign)), "imported rules into")


def _section(campaign: Campaign, key: str) -> Section:
    return section_named(contract.of(campaign).rules.pack_type, key)


def _spans(section: Section, pack: packs.RulePack) -> list[str]:
    return [row.span for row in section.rows(pack)]


def _with_section(campaign: Campaign, section: Section, rows: list[dict[str, Any]]) -> packs.RulePack:
    return validation.with_section(
        house_rules.rules_of(campaign).pack, house_rules.first_rules(campaign), section, rows
    )


def _adopt(act: Act, campaign: Campaign, pack: packs.RulePack, deed: str) -> None:
    old = house_rules.rules_of(campaign).pack
    pack = changes.with_true_origins(pack, house_rules.first_rules(campaign))
    if pack == old:
        return
    refuse_if(contract.of(campaign).rules.objection(campaign, pack))
    version = house_rules.adopt(act, campaign, pack)
    told = changes.told(old, pack) or "the pack's name, credit or origins"
    act.say(f"{act.who} {deed} {campaign.name}: {told}. This is version {version}.")
