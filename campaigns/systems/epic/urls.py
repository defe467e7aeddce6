from django.urls import path

from campaigns.systems.epic import views

urlpatterns = [
    path("epics/<int:pk>/", views.epic_page, name="epic"),
    path("epics/<int:pk>/hall/", views.hall_page, name="epic-hall"),
    path("epics/<int:pk>/desk/", views.desk_page, name="epic-desk"),
    path("epics/<int:pk>/account/", views.account_page, name="epic-account"),
    path("generals/<int:pk>/", views.general_page, name="general"),
]
