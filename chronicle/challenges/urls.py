from django.urls import path

from chronicle.challenges.views import challenges, entries, months

urlpatterns = [
    path("clubs/<int:pk>/challenges/", challenges.index, name="club-challenges"),
    path("challenges/<int:pk>/", challenges.overview, name="challenge-overview"),
    path("challenges/<int:pk>/plan/", challenges.plan, name="challenge-plan"),
    path("challenges/<int:pk>/delete/", challenges.delete, name="challenge-delete"),
    path("challenges/<int:pk>/add-month/", challenges.add_stage, name="challenge-stage-add"),
    path("challenges/<int:pk>/enter/", entries.enter, name="challenge-enter"),
    path("challenges/<int:pk>/post/", entries.new, name="challenge-entry-new"),
    path("challenge-stages/<int:pk>/", months.round_up, name="challenge-stage"),
    path("challenge-stages/<int:pk>/change/", challenges.change_stage, name="challenge-stage-change"),
    path("challenge-stages/<int:pk>/delete/", challenges.delete_stage, name="challenge-stage-delete"),
    path("challenge-stages/<int:pk>/publish/", months.publish, name="round-up-publish"),
    path("challenge-stages/<int:pk>/withdraw/", months.withdraw, name="round-up-withdraw"),
    path("round-ups/<str:token>/", months.published, name="published-round-up"),
    path("challenge-armies/<int:pk>/", entries.growth, name="challenge-army"),
    path("challenge-armies/<int:pk>/change/", entries.describe, name="challenge-army-change"),
    path("challenge-armies/<int:pk>/withdraw/", entries.withdraw, name="challenge-army-withdraw"),
    path("challenge-entries/<int:pk>/", entries.show, name="challenge-entry"),
    path("challenge-entries/<int:pk>/edit/", entries.edit, name="challenge-entry-edit"),
    path("challenge-entries/<int:pk>/accept/", entries.accept, name="challenge-entry-accept"),
]
