from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from clubs.access import admin_of
from hosting.checklist import items


@login_required
@require_safe
def checklist(request: HttpRequest, pk: int) -> HttpResponse:
    return render(request, "hosting/checklist.html", {"checklist": items.of(admin_of(request, pk).club)})
