"""Changing a campaign's rules."""

from typing import Any

from django.utils.text import slugify

from campaigns import house_rules, packs, systems
from campaigns.actions.campaign import Season, on_campaign
from campaigns.models import Campaign
from campaigns.rulebook import changes, files
from campaigns.rulebook.schema import Section, sections
from clubs.errors import Invalid, refuse_if
from clubs.text import counted, listed
from ledger.recorder import Act

MOST_TOLD = 5


@on_campaign()
def change_rules(act: Act, season: Season, *, values: dict[str, Any]) -> None:
    """Change values in the campaign's rule pack, by path: {"renown.survived": 0}. They apply from now on."""
    campaign = season.campaign
    data = house_rules.with_values(house_rules.rules_of(campaign).pack, values)
    _adopt(act, campaign, house_rules.checked(systems.of(campaign), data), "changed the rules of")


@on_campaign()
def change_section(act: Act, season: Season, *, section: str, rows: list[dict[str, Any]]) -> None:
    """Replace one section of the rules whole. A group of values is one row. A row without a key is a new one."""
    campaign, part = season.campaign, section_of(season.campaign, section)
    if not part.is_chart and len(rows) != 1:
        raise Invalid(f"{part.title} is one group of values, so send one row.", fields={"rows": ["Send one."]})
    old = house_rules.rules_of(campaign).pack
    if part.keyed:
        rows = _with_keys(rows, [*part.rows(old), *part.rows(house_rules.first_rules(campaign))], part)
    pack = _with_section(campaign, part, rows)
    if part.banded and part.is_chart and _spans(part, pack) != _spans(part, old):
        # Sorted only after the check, so that a refusal counts rows as they were sent.
        ordered = sorted(part.rows(pack), key=lambda row: (getattr(row, "faction", ""), row.low))
        pack = pack.model_copy(update={part.key: tuple(ordered)})
    _adopt(act, campaign, pack, "changed the rules of")


@on_campaign()
def reset_section(act: Act, season: Season, *, section: str) -> None:
    """Put one section of the rules back as it was when the campaign started."""
    campaign, part = season.campaign, section_of(season.campaign, section)
    rows = [row.model_dump(mode="json") for row in part.rows(house_rules.first_rules(campaign))]
    _adopt(act, campaign, _with_section(campaign, part, rows), "reset part of the rules of")


@on_campaign()
def import_rules(act: Act, season: Season, *, text: str) -> None:
    """Replace the campaign's rules with an exported pack, sent as the text of its file."""
    _adopt(act, season.campaign, files.read(text, systems.of(season.campaign)), "imported rules into")


def section_of(campaign: Campaign, key: str) -> Section:
    known = sections(systems.of(campaign).pack_type)
    if key not in known:
        raise Invalid(f"The sections of the rules are {listed(known)}.", fields={"section": ["Unknown."]})
    return known[key]


def _spans(section: Section, pack: packs.RulePack) -> list[str]:
    return [row.span for row in section.rows(pack)]


def _with_section(campaign: Campaign, section: Section, rows: list[dict[str, Any]]) -> packs.RulePack:
    data = house_rules.rules_of(campaign).pack.model_dump(mode="json")
    return house_rules.checked(systems.of(campaign), data | {section.key: rows if section.is_chart else rows[0]})


def _with_keys(rows: list[dict[str, Any]], known: list[Any], section: Section) -> list[dict[str, Any]]:
    """A made key starts with its section's, which keeps it clear of other sections' and of reserved words."""
    taken = {row.key for row in known} | {str(row.get("key")) for row in rows}
    keyed = []
    for row in rows:
        if not (key := row.get("key")):
            stem = f"{section.key[:14]}-{slugify(str(row.get('name', '')))[:20]}"
            key = next(each for each in (stem, *(f"{stem}-{n}" for n in range(2, len(taken) + 3))) if each not in taken)
            taken.add(key)
        keyed.append(row | {"key": key})
    return keyed


def _adopt(act: Act, campaign: Campaign, pack: packs.RulePack, deed: str) -> None:
    old = house_rules.rules_of(campaign).pack
    pack = changes.with_true_origins(pack, house_rules.first_rules(campaign))
    if pack == old:
        return
    refuse_if(systems.of(campaign).objection_to_rules(campaign, pack))
    version = house_rules.adopt(act, campaign, pack)
    act.say(f"{act.who} {deed} {campaign.name}: {_told(old, pack)}. This is version {version}.")


def _told(old: packs.RulePack, new: packs.RulePack) -> str:
    told, room = [], MOST_TOLD
    for section, lines in changes.in_pack(old, new):
        shown = lines[:room]
        room -= len(shown)
        if left := len(lines) - len(shown):
            shown.append(counted(left, "more change" if shown else "change"))
        told.append(f"{section.title} ({'; '.join(shown)})")
    return listed(told) or "the pack's name, credit or origins"
