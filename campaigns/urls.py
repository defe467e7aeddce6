from django.urls import path, reverse

from campaigns import contract, inputs
from campaigns.actions.campaign import start_campaign
from campaigns.actions.starting import start_battle
from campaigns.battles import guests
from campaigns.models import Army, Battle, Campaign, TakeBack
from campaigns.views import battle, campaign, diagrams, home, log, tray
from clubs.models import Club
from ledger.models import Entry, Roll
from ledger.pages import ActionUrls


def _home_of(started: Campaign) -> str:
    return contract.of(started).home_of(started) or started.get_absolute_url()


urlpatterns = [
    path("", home.home, name="home"),
    path("clubs/<int:pk>/", home.club, name="club"),
    path("clubs/<int:pk>/log/", log.log, name="log"),
    path("clubs/<int:pk>/log/filter/", log.log_filters, name="log-filters"),
    path("clubs/<int:pk>/log/download/", log.log_download, name="log-download"),
    path("entries/<int:pk>/", log.entry_page, name="entry"),
    path("campaigns/<int:pk>/", campaign.campaign_page, name="campaign"),
    path("campaigns/<int:pk>/settings/", campaign.campaign_settings, name="campaign-settings"),
    path("campaigns/<int:pk>/desk/", campaign.desk_page, name="campaign-desk"),
    path("campaigns/<int:pk>/diagrams/", diagrams.diagrams, name="campaign-diagrams"),
    path("campaigns/<int:pk>/upload-diagram/", diagrams.upload, name="diagram-upload"),
    path("campaigns/<int:pk>/diagrams/<slug:scenario>/", diagrams.campaign_diagram, name="campaign-diagram"),
    path("battles/<int:pk>/diagram/", diagrams.battle_diagram, name="battle-diagram"),
    path("battles/<int:pk>/void/", battle.take_back_battle, name="battle-void"),
    path("campaigns/<int:pk>/battles/", campaign.battles, name="campaign-battles"),
    path("campaigns/<int:pk>/battles/new/", campaign.new_battle, name="battle-new"),
    path("battles/<int:pk>/", battle.battle_page, name="battle"),
    path("battles/<int:pk>/dice/", tray.tray_page, name="battle-dice"),
    path("battles/<int:pk>/guests/<int:army_id>/", battle.guest_pass, name="guest-pass"),
    path("rolls/<int:pk>/", battle.roll_page, name="roll"),
    path("guest/<str:token>/", battle.guest, name="guest"),
    *ActionUrls("clubs", Club)(
        inputs.CLUB | {start_campaign: inputs.StartCampaignForm},
        onward={start_campaign: lambda done: _home_of(Campaign.objects.get(pk=done.result or 0))},
    ),
    *ActionUrls("campaigns", Campaign)(
        inputs.CAMPAIGN | {start_battle: inputs.StartBattleForm},
        onward={start_battle: lambda done: reverse("battle", args=[done.result])},
    ),
    *ActionUrls("battles", Battle, guests.member_or_guest)(inputs.BATTLE),
    *ActionUrls("armies", Army)(inputs.ARMY),
    *ActionUrls("rolls", Roll, guests.member_or_guest)(inputs.ROLL),
    *ActionUrls("entries", Entry)(inputs.ENTRY),
    *ActionUrls("requests", TakeBack)(inputs.REQUEST),
]
