from django.urls import path

from chronicle import views

urlpatterns = [
    path("clubs/<int:pk>/chronicle/", views.chronicle, name="chronicle"),
    path("clubs/<int:pk>/gallery/", views.gallery, name="gallery"),
    path("clubs/<int:pk>/storage/", views.storage, name="club-storage"),
    path("clubs/<int:pk>/photos/", views.upload, name="photo-upload"),
    path("photos/<int:pk>/", views.photo, name="photo"),
    path("published-photos/<str:token>/", views.published_photo, name="published-photo"),
    path("posts/<int:pk>/hide/", views.hide_post, name="post-hide"),
    path("posts/<int:pk>/delete/", views.delete_post, name="post-delete"),
]
