from django.urls import path

from campaigns.hexmap.showing import files, views

urlpatterns = [
    path("campaigns/<int:pk>/map/", views.map_page, name="campaign-map"),
    path("campaigns/<int:pk>/map/list/", views.list_page, name="map-list"),
    path("campaigns/<int:pk>/map/print/", views.print_page, name="map-print"),
    path("campaigns/<int:pk>/map.svg", files.as_svg, name="map-svg"),
    path("campaigns/<int:pk>/map/layers/<str:layer>", files.layer, name="map-layer"),
    path("campaigns/<int:pk>/map/underlay.webp", files.picture, name="map-underlay"),
]
