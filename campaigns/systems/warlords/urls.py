from django.urls import path

from campaigns.systems.warlords import views

urlpatterns = [
    path("wars/<int:pk>/", views.war_page, name="war"),
    path("wars/<int:pk>/desk/", views.desk_page, name="war-desk"),
    path("warlords/<int:pk>/", views.warlord_page, name="warlord"),
    path("clashes/<int:pk>/", views.clash_page, name="clash"),
    path("war-lists/<int:pk>/", views.list_page, name="warlords-roster"),
]
