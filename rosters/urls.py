from django.urls import path

from rosters import views

urlpatterns = [
    path("rosters/<int:pk>/", views.roster, name="roster"),
    path("lists/check/", views.check_list, name="list-check"),
    path("units/guess/", views.guess, name="unit-guess"),
]
