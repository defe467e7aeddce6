from campaigns.models import Campaign
from campaigns.rulebook import inputs
from clubs.api.resources import ClubResource
from ledger.api import with_actions


@with_actions("campaign", Campaign, inputs.CAMPAIGN)
class RulebookViewSet(ClubResource):
    queryset = Campaign.objects.all()


RESOURCES = [("campaigns", "campaign", RulebookViewSet)]
