from django.urls import path

from campaigns.systems.kingdoms import views

urlpatterns = [
    path("contests/<int:pk>/", views.contest_page, name="contest"),
    path("contests/<int:pk>/desk/", views.desk_page, name="contest-desk"),
    path("kingdoms/<int:pk>/", views.kingdom_page, name="kingdom"),
    path("kingdoms/<int:pk>/deals/", views.deals_page, name="kingdom-deals"),
    path("encounters/<int:pk>/", views.encounter_page, name="encounter"),
]
