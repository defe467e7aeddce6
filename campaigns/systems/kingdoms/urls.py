from django.urls import path

from campaigns.systems.kingdoms.views import pages

urlpatterns = [
    path("contests/<int:pk>/", pages.contest_page, name="contest"),
    path("contests/<int:pk>/desk/", pages.desk_page, name="contest-desk"),
    path("kingdoms/<int:pk>/", pages.kingdom_page, name="kingdom"),
    path("kingdoms/<int:pk>/deals/", pages.deals_page, name="kingdom-deals"),
    path("encounters/<int:pk>/", pages.encounter_page, name="encounter"),
]
