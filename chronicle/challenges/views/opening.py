"""The row that a page is about, and the asker's place in its club."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from chronicle.challenges import progress
from chronicle.challenges.models import Army, Challenge, Entry, Stage
from clubs.access import admin_of, member_of
from clubs.models import Member


def page(request: HttpRequest, name: str, **context: Any) -> HttpResponse:
    return render(request, f"chronicle/challenges/{name}.html", context)


def open_challenge(request: HttpRequest, pk: int, *, admin: bool = False) -> tuple[Challenge, Member]:
    challenge = get_object_or_404(Challenge, pk=pk)
    return challenge, (admin_of if admin else member_of)(request, challenge.club_id)


def open_stage(request: HttpRequest, pk: int, *, admin: bool = False) -> tuple[Stage, Member]:
    stage = get_object_or_404(Stage.objects.select_related("challenge"), pk=pk)
    return stage, (admin_of if admin else member_of)(request, stage.club_id)


def open_army(request: HttpRequest, pk: int) -> tuple[Army, Member]:
    army = get_object_or_404(Army.objects.select_related("challenge", "member"), pk=pk)
    return army, member_of(request, army.club_id)


def open_entry(request: HttpRequest, pk: int) -> tuple[Entry, Member]:
    me = member_of(request, get_object_or_404(Challenge, stages__entries=pk).club_id)
    seen = progress.entries_for(me).select_related("army__member", "stage__challenge", "unit__roster__secret")
    return get_object_or_404(seen, pk=pk), me
