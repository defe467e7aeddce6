from django.urls import path

from rosters.views import bringing, history, lists

urlpatterns = [
    path("rosters/<int:pk>/", lists.roster, name="roster"),
    path("rosters/<int:pk>/versions/", history.history, name="roster-versions"),
    path("rosters/<int:pk>/version/", history.version, name="roster-version"),
    path("clubs/<int:pk>/lists/", lists.club_lists, name="club-lists"),
    path("clubs/<int:pk>/lists/new/", bringing.new_list, name="list-new"),
    path("lists/<int:pk>/", lists.list_page, name="list"),
    path("lists/<int:pk>/settings/", lists.settings_page, name="list-settings"),
    path("lists/<int:pk>/sharing/", lists.sharing_page, name="list-sharing"),
    path("lists/<int:pk>/update/", bringing.update, name="list-update"),
    path("list-units/<int:pk>/", lists.unit_page, name="list-unit"),
    path("shared/<str:token>/", lists.shared, name="shared-list"),
    path("units/guess/", lists.guess, name="unit-guess"),
]
