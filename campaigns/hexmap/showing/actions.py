"""Marking who holds what."""

import re
from dataclasses import dataclass, replace
from typing import Annotated

from django.shortcuts import get_object_or_404
from rest_framework import serializers

from campaigns.addresses import CAMPAIGNS
from campaigns.hexmap.atlas import Sheet, sheet_of
from campaigns.hexmap.models import HeldLand
from campaigns.hexmap.rules.maps import MOST_HEXES
from campaigns.hexmap.showing import holdings
from campaigns.models import Campaign
from campaigns.turns.seats import organiser
from clubs.errors import Refusal, require
from clubs.text import counted, listed
from ledger.actions import Actions, Address
from ledger.recorder import Act
from ledger.submit import Actor, Stage
from ledger.values import mention

NOBODY = "nobody"
MOST_NAMED = 8  # hexes in the log's sentence


@dataclass(frozen=True)
class Survey:
    campaign: Campaign
    sheet: Sheet | None

    @property
    def club_id(self) -> int:
        return self.campaign.club_id

    @property
    def stage(self) -> Stage:
        lands = f"lands:{self.campaign.pk}"
        return Stage(lands, (lands,), (self.campaign.tag,))


def load_survey(pk: int) -> Survey:
    return Survey(get_object_or_404(Campaign.objects, pk=pk), sheet_of(pk))


on_lands = Actions(replace(CAMPAIGNS, in_api=Address("maps", Campaign)), load_survey, who=organiser)


def _has_a_map(survey: Survey, actor: Actor) -> None:
    require(survey.sheet, "This campaign has no map yet. Make one first.")


def _chosen(sheet: Sheet, hexes: list[str]) -> list[str]:
    labels, known = list(dict.fromkeys(re.findall(r"[^\s,;]+", " ".join(hexes).upper()))), holdings.by_label(sheet)
    require(labels, "Tap one or more hexes on the map, or type their labels, such as B2.")
    if unknown := [label[:20] for label in labels if label not in known][:MOST_NAMED]:
        last = sheet.map.label(len(known) - 1)
        raise Refusal(f"This map has no hex {listed(unknown, 'or')}. Its hexes run from A1 to {last}.")
    return labels


@on_lands(_has_a_map)
def mark_hexes(
    act: Act,
    survey: Survey,
    *,
    hexes: Annotated[
        list[str],
        serializers.ListField(
            child=serializers.CharField(max_length=8 * MOST_HEXES, allow_blank=True),
            max_length=MOST_HEXES,
            help_text="Labels, such as `C7`.",
        ),
    ],
    holder: Annotated[str, serializers.CharField(max_length=40, help_text="`roster:7`, `member:3` or `nobody`.")],
) -> None:
    """Mark hexes of the map as held by a roster, a member or nobody. Whoever held them loses them."""
    assert survey.sheet
    campaign, labels = survey.campaign, _chosen(survey.sheet, hexes)
    holders = {NOBODY: NOBODY} | {
        f"{kind}:{pk}": name for kind, names in holdings.holders_of(campaign).items() for pk, name in names.items()
    }
    require(holder in holders, "Choose a roster that plays in this campaign, a member of the club, or nobody.")
    kind, _, pk = holder.partition(":")
    rows, taken = {row.holder: row for row in HeldLand.objects.filter(campaign=campaign).order_by("id")}, set(labels)
    for key, row in rows.items():
        if key == holder:
            act.set(row, hexes=list(dict.fromkeys(row.hexes + labels)))
        elif kept := [label for label in row.hexes if label not in taken]:
            act.set(row, hexes=kept)
        else:
            act.remove(row)
    if holder not in (NOBODY, *rows):
        act.add(HeldLand(campaign=campaign, hexes=labels, **{f"{kind}_id": int(pk)}))
    which = listed(labels) if len(labels) <= MOST_NAMED else counted(len(labels), "hex", "hexes")
    act.say(f"{act.who} marked {which} as held by {mention(int(pk)) if kind == 'member' else holders[holder]}.")
