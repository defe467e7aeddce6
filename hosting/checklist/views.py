from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from clubs.access import admin_of
from clubs.pages import member_page
from hosting.checklist import items


@member_page
def checklist(request: HttpRequest, pk: int) -> HttpResponse:
    return render(request, "hosting/checklist.html", {"checklist": items.of(admin_of(request, pk).club)})
