"""The real site, plus the floor: the empty base template for a signed-in member."""

import sys

from django.http import HttpRequest, HttpResponse


def floor(request: HttpRequest) -> HttpResponse:
    from django.shortcuts import render

    return render(request, "base.html")


if __name__ == "__main__":
    import os

    import django
    from django.core.management import execute_from_command_line

    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    django.setup()

    from django.contrib.auth.decorators import login_required
    from django.urls import path

    from config import urls

    urls.urlpatterns.insert(0, path("floor/", login_required(floor)))
    execute_from_command_line(["musterhall", *sys.argv[1:]])
