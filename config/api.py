"""The API's routes. Each viewset says where it is served, and so does each action."""

from typing import Any

from django.urls import include, path
from rest_framework.routers import SimpleRouter

from clubs.api import accounts
from clubs.api.resources import RESOURCES
from clubs.discovery import modules_named
from hosting import views
from ledger.api import action_urls

modules_named("api")

app_name = "api"
urlpatterns: list[Any] = [
    path("", views.ApiRoot.as_view(), name="root"),
    path("account/", accounts.AccountView.as_view(), name="account"),
    path("account/password/", accounts.PasswordView.as_view(), name="account-password"),
]
for prefix, basename, viewset in RESOURCES:
    router = SimpleRouter()
    router.register("", viewset, basename)
    urlpatterns.append(path(f"{prefix}/", include(router.urls)))
urlpatterns += action_urls()
