from django.urls import path

from campaigns.profiles import views

urlpatterns = [
    path("clubs/<int:pk>/profiles/", views.profiles, name="profiles"),
    path("clubs/<int:pk>/profiles/<slug:profile>/", views.profile_page, name="profile"),
    path("clubs/<int:pk>/profiles/<slug:profile>/<slug:part>/edit/", views.edit_profile, name="edit-profile"),
    path("clubs/<int:pk>/change-profile/", views.change_profile, name="change_profile"),
]
