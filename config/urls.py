from django.urls import include, path
from drf_spectacular.views import SpectacularSwaggerSplitView

from hosting import views
from hosting.checklist.views import checklist

urlpatterns = [
    path("api/v1/schema/", views.SchemaView.as_view(), name="schema"),
    path("api/v1/docs/", SpectacularSwaggerSplitView.as_view(url_name="schema"), name="api-docs"),
    path("api/v1/", include("config.api")),
    path("", include("campaigns.urls")),
    path("", include("campaigns.systems.conquest.urls")),
    path("", include("campaigns.systems.conquest.travel.urls")),
    path("", include("campaigns.systems.conquest.updating.urls")),
    path("", include("campaigns.hexmap.editing.urls")),
    path("", include("campaigns.hexmap.showing.urls")),
    path("", include("campaigns.systems.league.urls")),
    path("", include("campaigns.systems.warlords.urls")),
    path("", include("campaigns.systems.kingdoms.urls")),
    path("", include("campaigns.systems.epic.urls")),
    path("", include("chronicle.urls")),
    path("", include("chronicle.sagas.urls")),
    path("", include("chronicle.reports.urls")),
    path("", include("chronicle.challenges.urls")),
    path("", include("campaigns.notices.urls")),
    path("", include("campaigns.systems.ninth_age.urls")),
    path("", include("campaigns.profiles.urls")),
    path("", include("campaigns.rulebook.urls")),
    path("", include("chronicle.rulings.urls")),
    path("", include("clubs.urls")),
    path("", include("hosting.portability.urls")),
    path("", include("rosters.urls")),
    path("", include("rosters.catalogue.urls")),
    path("", include("rosters.exporting.urls")),
    path("", include("rosters.offline.urls")),
    path("", include("stats.importing.urls")),
    path("", include("stats.urls")),
    path("clubs/<int:pk>/checklist/", checklist, name="club-checklist"),
    path("healthz", views.healthz, name="healthz"),
]

handler400 = views.bad_request
handler403 = views.forbidden
handler404 = views.not_found
handler500 = views.server_error
