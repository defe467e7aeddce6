"""A month's round-up: in the club, on its way out, and published."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_safe

from chronicle import publishing
from chronicle.challenges import round_ups
from chronicle.challenges.models import Stage
from chronicle.challenges.views.opening import open_stage, page
from clubs import links
from clubs.pages import form_post, member_page


@member_page
def round_up(request: HttpRequest, pk: int) -> HttpResponse:
    stage, _ = open_stage(request, pk)
    return page(request, "month", stage=stage, round_up=round_ups.of(stage, partial(links.absolute, request)))


@form_post
def publish(request: HttpRequest, pk: int) -> HttpResponse:
    stage, me = open_stage(request, pk, admin=True)
    publishing.publish(me, stage.subject)
    messages.success(request, "Published. Anyone with the link can read it.")
    return redirect(stage)


@form_post
def withdraw(request: HttpRequest, pk: int) -> HttpResponse:
    stage, _ = open_stage(request, pk, admin=True)
    publishing.withdraw(stage.subject)
    messages.success(request, "Its link no longer works.")
    return redirect(stage)


@require_safe
def published(request: HttpRequest, token: str) -> HttpResponse:
    publication = publishing.opened(token, "round-up")
    stage = get_object_or_404(Stage.objects.select_related("challenge"), pk=publication.subject_id)
    found = round_ups.of(stage, partial(links.absolute, request))
    response = page(request, "published", stage=stage, round_up=found, publication=publication)
    response["X-Robots-Tag"] = "noindex"
    return response
