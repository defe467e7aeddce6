"""Publishing the dashboard, marking rules updates, and correcting an event."""

import secrets

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from clubs import links
from clubs.access import admin_of, helper_of
from clubs.api.fields import checked
from clubs.pages import done, form_post
from stats.board import visible_events
from stats.inputs import EventSerializer, MarkerSerializer, OneMarkerSerializer, PublishSerializer
from stats.models import Event, Marker, Publication
from stats.selection import Selection


def publish(club_id: int, published: bool) -> None:
    """Publishing again after stopping gives a new address."""
    if published:
        Publication.objects.get_or_create(club_id=club_id, defaults={"token": secrets.token_urlsafe(12)})
    else:
        Publication.objects.filter(club=club_id).delete()


def address(request: HttpRequest, club_id: int) -> str | None:
    found = Publication.objects.filter(club=club_id).first()
    return links.absolute(request, reverse("public-stats", args=[found.token])) if found else None


@login_required
def publishing(request: HttpRequest, pk: int) -> HttpResponse:
    admin_of(request, pk)
    if request.method == "POST":
        publish(pk, **checked(PublishSerializer, request.POST))
        return redirect("stats-publishing", pk)
    return render(request, "stats/publishing.html", {"address": address(request, pk)})


@form_post
def mark(request: HttpRequest, pk: int) -> HttpResponse:
    helper_of(request, pk)
    if "marker" in request.POST:
        chosen = checked(OneMarkerSerializer, request.POST)
        (marker := get_object_or_404(Marker, pk=chosen["marker"], club=pk)).delete()
    else:
        marker = Marker.objects.create(club_id=pk, **checked(MarkerSerializer, request.POST))
    return redirect(f"{reverse('stats-trend', args=[pk])}?{Selection.read(request.GET).query(game=marker.game)}")


@login_required
def edit_event(request: HttpRequest, pk: int) -> HttpResponse:
    me = helper_of(request, get_object_or_404(Event, pk=pk).club_id)
    event = get_object_or_404(visible_events(me.club_id), pk=pk)
    back = f"{reverse('stats-events', args=[me.club_id])}?event={pk}"
    if request.method == "POST":
        EventSerializer().update(event, checked(EventSerializer, request.POST))
        return done(request, "The event was changed.", back)
    return render(request, "stats/edit_event.html", {"event": event, "back": back, "form": EventSerializer()})
