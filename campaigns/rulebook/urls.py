from campaigns.models import Campaign
from campaigns.rulebook import inputs
from ledger.pages import ActionUrls

urlpatterns = [*ActionUrls("campaigns", Campaign)(inputs.CAMPAIGN)]
