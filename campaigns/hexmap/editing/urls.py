from django.urls import path

from campaigns.hexmap.editing import views

urlpatterns = [
    path("campaigns/<int:pk>/map/edit/", views.edit, name="map-edit"),
    path("campaigns/<int:pk>/map/edit/picture/", views.picture, name="map-edit-picture"),
    path("campaigns/<int:pk>/map.json", views.export_map, name="export-map"),
    path("campaigns/<int:pk>/import-map/", views.import_map, name="import_map"),
]
