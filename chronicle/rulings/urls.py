from django.urls import path

from chronicle.rulings import views

urlpatterns = [
    path("clubs/<int:pk>/rulings/", views.rulings, name="club-rulings"),
    path("rulings/<int:pk>/", views.ruling_page, name="ruling"),
    path("rulings/<int:pk>/edit/", views.edit, name="ruling-edit"),
    path("rulings/<int:pk>/delete/", views.delete, name="ruling-delete"),
    path("rulings/<int:pk>/adopt/", views.adopt, name="ruling-adopt"),
    path("rulings/<int:pk>/reopen/", views.reopen, name="ruling-reopen"),
    path("rulings/<int:pk>/comment/", views.comment, name="ruling-comment"),
    path("rulings/<int:pk>/cite/", views.cite, name="ruling-cite"),
]
