from django.urls import path

from chronicle.reports import public, views

urlpatterns = [
    path("clubs/<int:pk>/reports/", views.reports, name="club-reports"),
    path("battles/<int:pk>/report/", views.report, name="battle-report"),
    path("battles/<int:pk>/report/tell/", views.tell, name="report-tell"),
    path("battles/<int:pk>/report/publish/", views.publish, name="report-publish"),
    path("battles/<int:pk>/report/withdraw/", views.withdraw, name="report-withdraw"),
    path("battles/<int:pk>/report/copy/", views.copy, name="report-copy"),
    path("tellings/<int:pk>/", views.edit, name="telling-edit"),
    path("published-reports/<str:token>/", public.page, name="published-report"),
    path("published-reports/<str:token>/card.jpg", public.preview_card, name="published-report-card"),
    path("published-reports/<str:token>/photos/<int:pk>/", public.photo, name="published-report-photo"),
]
