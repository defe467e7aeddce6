from django.urls import path, reverse

from campaigns.models import Campaign
from campaigns.systems.conquest.travel import inputs, views
from campaigns.systems.conquest.travel.importing import import_roster
from ledger.pages import ActionUrls
from rosters.models import Roster

_importing = ActionUrls("campaigns", Campaign).view(
    import_roster, inputs.CAMPAIGN[import_roster], lambda done: reverse("conquest-roster", args=[done.result])
)

urlpatterns = [
    path("conquest/campaigns/<int:pk>/import/", views.import_page, name="conquest-import"),
    path("conquest/campaigns/<int:pk>/print/", views.blank_page, name="conquest-print-blank"),
    path("conquest/rosters/<int:pk>/export/", views.export, name="conquest-export"),
    path("conquest/rosters/<int:pk>/past/", views.past_page, name="conquest-past"),
    path("conquest/rosters/<int:pk>/print/", views.print_page, name="conquest-print"),
    path("conquest/rosters/<int:pk>/opening/", views.opening_page, name="conquest-opening"),
    path("campaigns/<int:pk>/import-roster/", views.taking_uploads(_importing), name=import_roster.name),
    *ActionUrls("rosters", Roster)(inputs.ROSTER),
]
