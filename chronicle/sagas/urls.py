from django.urls import path

from chronicle.sagas import lore, views

ARMY, UNIT = {"open_hero": lore.open_army}, {"open_hero": lore.open_unit}

urlpatterns = [
    path("clubs/<int:pk>/sagas/", views.index, name="club-sagas"),
    path("sagas/<int:pk>/", views.from_the_feed, name="saga"),
    path("rosters/<int:pk>/saga/", views.saga, ARMY, name="roster-saga"),
    path("rosters/<int:pk>/write-lore/", views.write_lore, ARMY, name="roster-lore"),
    path("units/<int:pk>/saga/", views.saga, UNIT, name="unit-saga"),
    path("units/<int:pk>/write-lore/", views.write_lore, UNIT, name="unit-lore"),
    path("campaigns/<int:pk>/news/", views.front_page, name="campaign-news"),
    path("campaigns/<int:pk>/fallen/", views.fallen, name="campaign-fallen"),
    path("campaigns/<int:pk>/write-obituary/", views.write_obituary, name="obituary-write"),
    path("campaigns/<int:pk>/dismiss-obituary/", views.dismiss_obituary, name="obituary-dismiss"),
]
