"""Publishing the dashboard, marking rules updates, and correcting an event."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from rest_framework import serializers

from clubs import links
from clubs.access import admin_of, helper_of
from clubs.errors import Invalid
from clubs.pages import form_post
from stats import keeping
from stats.board import visible_events
from stats.models import Event, Marker, Publication
from stats.selection import Selection


def _valid(form: serializers.BaseSerializer[Any]) -> serializers.BaseSerializer[Any]:
    if not form.is_valid():
        raise Invalid.from_errors(form.errors)
    return form


def address(request: HttpRequest, club_id: int) -> str | None:
    found = Publication.objects.filter(club=club_id).first()
    return links.absolute(request, reverse("public-stats", args=[found.token])) if found else None


@login_required
def publishing(request: HttpRequest, pk: int) -> HttpResponse:
    admin_of(request, pk)
    if request.method == "POST":
        keeping.publish(pk, **_valid(keeping.PublishSerializer(data=request.POST)).validated_data)
        return redirect("stats-publishing", pk)
    return render(request, "stats/publishing.html", {"address": address(request, pk)})


@form_post
def mark(request: HttpRequest, pk: int) -> HttpResponse:
    helper_of(request, pk)
    if "marker" in request.POST:
        chosen = _valid(keeping.OneMarkerSerializer(data=request.POST)).validated_data
        (marker := get_object_or_404(Marker, pk=chosen["marker"], club=pk)).delete()
    else:
        marker = _valid(keeping.MarkerSerializer(data=request.POST)).save(club_id=pk)
    return redirect(f"{reverse('stats-trend', args=[pk])}?{Selection.read(request.GET).query(game=marker.game)}")


@login_required
def edit_event(request: HttpRequest, pk: int) -> HttpResponse:
    me = helper_of(request, get_object_or_404(Event, pk=pk).club_id)
    event = get_object_or_404(visible_events(me.club_id), pk=pk)
    back = f"{reverse('stats-events', args=[me.club_id])}?event={pk}"
    if request.method == "POST":
        _valid(keeping.EventSerializer(event, data=request.POST)).save()
        messages.success(request, "The event was changed.")
        return redirect(back)
    return render(request, "stats/edit_event.html", {"event": event, "back": back})
