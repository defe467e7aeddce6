"""Every API resource, under /api/v1/. A resource can be listed twice, when a higher app adds actions to it."""

from typing import Any

from django.urls import include, path
from rest_framework.routers import SimpleRouter

from campaigns.api import battles, campaigns, log
from campaigns.hexmap.editing import api as map_editing
from campaigns.hexmap.showing import api as maps
from campaigns.notices import api as notices
from campaigns.profiles import api as profiles
from campaigns.rulebook import api as rulebook
from campaigns.systems.conquest import api as conquest
from campaigns.systems.conquest.travel import api as travel
from campaigns.systems.conquest.updating import api as updating
from campaigns.systems.epic.api import resources as epic
from campaigns.systems.kingdoms.api import resources as kingdoms
from campaigns.systems.league.api import resources as league
from campaigns.systems.ninth_age import api as ninth_age
from campaigns.systems.warlords.api import resources as warlords
from chronicle import api as chronicle
from chronicle.challenges import api as challenges
from chronicle.reports import api as reports
from chronicle.rulings import api as rulings
from chronicle.sagas import api as sagas
from clubs.api import accounts, clubs
from hosting import views
from hosting.checklist import api as checklist
from hosting.portability import api as portability
from rosters.api import lists, rosters
from rosters.catalogue import api as catalogue
from rosters.exporting import api as exporting
from stats.api import resources as stats
from stats.importing import api as importing

RESOURCES: list[tuple[str, str, Any]] = [
    ("auth", "auth", accounts.AuthViewSet),
    ("tokens", "token", accounts.TokenViewSet),
    ("clubs", "club", clubs.ClubViewSet),
    ("clubs", "club", log.ClubGamesViewSet),
    ("members", "member", clubs.MemberViewSet),
    ("waiting", "waiting", campaigns.WaitingViewSet),
    ("systems", "system", campaigns.SystemViewSet),
    ("campaigns", "campaign", campaigns.CampaignViewSet),
    ("campaigns", "campaign", conquest.CampaignViewSet),
    ("rosters", "roster", rosters.RosterViewSet),
    ("rosters", "roster", conquest.RosterViewSet),
    ("clubs", "club", lists.ClubListsViewSet),
    ("lists", "list", lists.ListViewSet),
    ("units", "unit", rosters.UnitViewSet),
    ("battles", "battle", battles.BattleViewSet),
    ("battles", "battle", conquest.BattleViewSet),
    ("rolls", "roll", battles.RollViewSet),
    ("requests", "request", battles.RequestViewSet),
    *rulebook.RESOURCES,
    *travel.RESOURCES,
    *updating.RESOURCES,
    *maps.RESOURCES,
    *map_editing.RESOURCES,
    *league.RESOURCES,
    *warlords.RESOURCES,
    *kingdoms.RESOURCES,
    *epic.RESOURCES,
    *chronicle.RESOURCES,
    *sagas.RESOURCES,
    *reports.RESOURCES,
    *challenges.RESOURCES,
    *notices.RESOURCES,
    *checklist.RESOURCES,
    *ninth_age.RESOURCES,
    *profiles.RESOURCES,
    *rulings.RESOURCES,
    *catalogue.RESOURCES,
    *exporting.RESOURCES,
    *importing.RESOURCES,
    *stats.RESOURCES,
    *portability.RESOURCES,
    ("entries", "entry", log.EntryViewSet),
]

app_name = "api"
urlpatterns: list[Any] = [
    path("", views.ApiRoot.as_view(), name="root"),
    path("account/", accounts.AccountView.as_view(), name="account"),
    path("account/password/", accounts.PasswordView.as_view(), name="account-password"),
]
for prefix, basename, viewset in RESOURCES:
    router = SimpleRouter()
    router.register("", viewset, basename)
    urlpatterns.append(path(f"{prefix}/", include(router.urls)))
