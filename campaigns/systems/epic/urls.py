from django.urls import path, reverse

from campaigns.systems.epic import inputs, views
from campaigns.systems.epic.actions.mustering import take_command
from campaigns.systems.epic.models import Epic, General
from ledger.pages import ActionUrls

urlpatterns = [
    path("epics/<int:pk>/", views.epic_page, name="epic"),
    path("epics/<int:pk>/hall/", views.hall_page, name="epic-hall"),
    path("epics/<int:pk>/desk/", views.desk_page, name="epic-desk"),
    path("epics/<int:pk>/account/", views.account_page, name="epic-account"),
    path("generals/<int:pk>/", views.general_page, name="general"),
    *ActionUrls("epics", Epic)(inputs.EPIC, {take_command: lambda done: reverse("general", args=[done.result])}),
    *ActionUrls("generals", General)(inputs.GENERAL),
]
