"""A campaign's places as they now stand."""

from dataclasses import dataclass
from weakref import WeakValueDictionary

from django.db.models import Model

from campaigns import contract
from campaigns.hexmap.models import Version
from campaigns.hexmap.rules.checks import some_of
from campaigns.hexmap.versions import Versions
from campaigns.models import Campaign
from campaigns.places.models import PlanVersion
from campaigns.places.rules.places import Plan
from clubs.errors import refuse_if
from ledger.recorder import Act
from ledger.undo import objects_to_undo

MOST_NAMED = 5


@dataclass(frozen=True, eq=False)
class Edition:
    plan: Plan
    campaign_id: int | None = None  # None for a plan that is not stored
    picture_id: int | None = None


_by_plan: WeakValueDictionary[int, Edition] = WeakValueDictionary()


def _read(row: Version) -> Edition:
    edition = Edition(Plan.model_validate(row.data), row.campaign_id, row.picture_id)
    _by_plan[id(edition.plan)] = edition
    return edition


EDITIONS = Versions(PlanVersion, _read)
latest, with_plan = EDITIONS.latest, EDITIONS.with_latest


def edition_of(plan: Plan) -> Edition:
    """By identity, since hashing a plan costs as much as drawing on it. An edition keeps its plan's id in use."""
    return _by_plan.setdefault(id(plan), Edition(plan))


def plan_with(row: Model) -> Plan | None:
    return edition.plan if (edition := EDITIONS.latest_with(row)) else None


def adopt(act: Act, campaign: Campaign, plan: Plan, picture_id: int | None = None) -> Plan:
    """Use the plan that this returns: a place that has the number of a removed one is given a new number."""
    if old := latest(campaign.pk):
        standing, used = old.plan.spots, old.plan.highest
        plan = plan.renumbered({number for number in plan.spots if number in standing or number > used}, used)
        refuse_if(_objection(campaign, old.plan, plan))
    row = act.add(PlanVersion(campaign=campaign, data=plan.as_data(), picture_id=picture_id, made_at=act.now))
    return EDITIONS.stored(row.pk, row.made_at).plan


def _objection(campaign: Campaign, old: Plan, new: Plan | None) -> str | None:
    gone = old.spots.keys() - (new.spots if new else ())
    if not gone or not (needed := sorted(gone & set(contract.of(campaign).map.places_in_use(campaign)))):
        return None
    names = some_of([old.spots[number].name for number in needed], MOST_NAMED)
    return f"The campaign is using {names}, which must stay on the map."


@objects_to_undo(PlanVersion)
def _in_use(version: PlanVersion) -> str | None:
    campaign, restored = Campaign.everything.get(pk=version.campaign_id), latest(version.campaign_id)
    return _objection(campaign, EDITIONS.stored(version.pk, version.made_at).plan, restored.plan if restored else None)
