from django.urls import path

from campaigns.systems.warlords.views import pages

urlpatterns = [
    path("wars/<int:pk>/", pages.war_page, name="war"),
    path("wars/<int:pk>/desk/", pages.desk_page, name="war-desk"),
    path("warlords/<int:pk>/", pages.warlord_page, name="warlord"),
    path("clashes/<int:pk>/", pages.clash_page, name="clash"),
    path("war-lists/<int:pk>/", pages.list_page, name="warlords-roster"),
]
