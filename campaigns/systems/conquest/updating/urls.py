from django.urls import URLPattern, path

from campaigns.systems.conquest.updating import views

urlpatterns: list[URLPattern] = [
    path("conquest/rosters/<int:pk>/update/", views.update_page, name="conquest-update"),
]
