from django.urls import path

from campaigns.systems.conquest.views import creating, roster

urlpatterns = [
    path("conquest/campaigns/<int:pk>/join/", creating.new_roster, name="conquest-new-roster"),
    path("conquest/rosters/<int:pk>/", roster.roster_page, name="conquest-roster"),
    path("conquest/rosters/<int:pk>/create/<int:step>/", creating.create_step, name="conquest-create"),
    path("conquest/rosters/<int:pk>/trim/", creating.trim, name="conquest-trim"),
    path("conquest/rosters/<int:pk>/gold/", roster.gold_page, name="conquest-gold"),
    path("conquest/rosters/<int:pk>/details/", roster.details_page, name="conquest-details"),
    path("conquest/rosters/<int:pk>/adjust/", roster.adjust_page, name="conquest-adjust"),
    path("conquest/units/<int:pk>/", roster.unit_page, name="conquest-unit"),
]
