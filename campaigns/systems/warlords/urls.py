from django.urls import path, reverse

from campaigns.systems.warlords import inputs
from campaigns.systems.warlords.actions.setting_up import join_war
from campaigns.systems.warlords.models import Clash, War, Warlord
from campaigns.systems.warlords.views import pages
from ledger.pages import ActionUrls

urlpatterns = [
    path("wars/<int:pk>/", pages.war_page, name="war"),
    path("wars/<int:pk>/desk/", pages.desk_page, name="war-desk"),
    path("warlords/<int:pk>/", pages.warlord_page, name="warlord"),
    path("clashes/<int:pk>/", pages.clash_page, name="clash"),
    path("war-lists/<int:pk>/", pages.list_page, name="warlords-roster"),
    *ActionUrls("wars", War)(inputs.WAR, {join_war: lambda done: reverse("warlord", args=[done.result])}),
    *ActionUrls("warlords", Warlord)(inputs.WARLORD),
    *ActionUrls("clashes", Clash)(inputs.CLASH),
]
