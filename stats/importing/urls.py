from django.urls import path

from stats.importing import views

urlpatterns = [
    path("clubs/<int:pk>/results/import/", views.start, name="results-import"),
    path("clubs/<int:pk>/results/type-in/", views.type_in, name="results-type-in"),
    path("clubs/<int:pk>/results/players/", views.match_players, name="results-players"),
    path("uploads/<int:pk>/", views.upload_page, name="results-upload"),
    path("uploads/<int:pk>/file/", views.sent_file, name="results-file"),
    path("uploads/<int:pk>/correct/", views.answer, name="results-correct"),
    path("uploads/<int:pk>/discard/", views.discard, name="results-discard"),
    # The games are stored first, outside the club's lock, so this action has a view of its own.
    path("uploads/<int:pk>/publish-results/", views.answer, {"publish": True}, name="publish_results"),
]
