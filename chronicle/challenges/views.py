"""The pages of a challenge, of its armies and their entries, and of each month's round-up."""

import secrets
from typing import Any

from django.contrib.auth.decorators import login_required
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_safe

from chronicle import posts, publications
from chronicle.challenges import entries, plans, progress, round_ups, serializers
from chronicle.challenges.models import Army, Challenge, Entry, Stage
from chronicle.serializers import posted
from clubs.access import admin_of, member_of, open_row
from clubs.api.fields import checked
from clubs.models import Member
from clubs.pages import done, form_post, member_page
from ledger.pages import query_id

_FORMS = {
    "challenge": serializers.ChallengeInput(),
    "stage": serializers.ChallengeStageInput(),
    "army": serializers.ChallengeArmyInput(),
    "entry": serializers.ChallengeEntryInput(),
}


def page(request: HttpRequest, name: str, **context: Any) -> HttpResponse:
    return render(request, f"chronicle/challenges/{name}.html", {"forms": _FORMS, **context})


def open_entry(request: HttpRequest, pk: int) -> tuple[Entry, Member]:
    me = member_of(request, get_object_or_404(Challenge, stages__entries=pk).club_id)
    seen = progress.entries_for(me).select_related("army__member", "stage__challenge", "unit__roster__secret")
    return get_object_or_404(seen, pk=pk), me


@login_required
def index(request: HttpRequest, pk: int) -> HttpResponse:
    if request.method == "POST":
        admin_of(request, pk)
        given = checked(serializers.NewChallengeInput, {**request.POST.dict(), "club": pk})
        return redirect(plans.start(given.pop("club"), **given))
    found = Challenge.objects.filter(club=member_of(request, pk).club_id).order_by("-starts_on", "-id")
    counted = found.annotate(months=Count("stages", distinct=True), entered=Count("armies", distinct=True))
    return page(request, "index", challenges=counted, today=timezone.localdate())


@member_page
def overview(request: HttpRequest, pk: int) -> HttpResponse:
    challenge, me = open_row(request, Challenge, pk)
    stages = list(challenge.stages.all())
    rows = progress.grid(challenge, stages, me)
    entered = any(row.army.member_id == me.pk for row in rows)
    now = progress.current(stages)
    return page(request, "challenge", challenge=challenge, stages=stages, stage=now, rows=rows, entered=entered)


@login_required
def plan(request: HttpRequest, pk: int) -> HttpResponse:
    challenge, _ = open_row(request, Challenge, pk, admin_of)
    if request.method == "POST":
        plans.change(challenge, **checked(serializers.ChallengeInput, request.POST, partial=True))
        return done(request, "Saved.", "challenge-plan", pk)
    return page(request, "plan", challenge=challenge, stages=list(challenge.stages.all()))


@form_post
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    challenge, me = open_row(request, Challenge, pk, admin_of)
    plans.delete(challenge)
    return redirect("club-challenges", me.club_id)


@form_post
def add_stage(request: HttpRequest, pk: int) -> HttpResponse:
    challenge, _ = open_row(request, Challenge, pk, admin_of)
    stage = plans.add_stage(challenge, **posted(serializers.ChallengeStageInput, request))
    return done(request, f"{stage.month:%B} is added.", "challenge-plan", pk)


@form_post
def change_stage(request: HttpRequest, pk: int) -> HttpResponse:
    stage, _ = open_row(request, Stage, pk, admin_of)
    plans.change_stage(stage, **posted(serializers.ChallengeStageInput, request))
    return done(request, f"{stage.month:%B} is saved.", "challenge-plan", stage.challenge_id)


@form_post
def delete_stage(request: HttpRequest, pk: int) -> HttpResponse:
    stage, _ = open_row(request, Stage, pk, admin_of)
    plans.delete_stage(stage)
    return redirect("challenge-plan", stage.challenge_id)


@form_post
def enter(request: HttpRequest, pk: int) -> HttpResponse:
    challenge, me = open_row(request, Challenge, pk)
    army = entries.enter(me, challenge, **posted(serializers.ChallengeArmyInput, request))
    return done(request, f"{army.name} is in the challenge.", challenge)


@member_page
def growth(request: HttpRequest, pk: int) -> HttpResponse:
    army, me = open_row(request, Army, pk)
    (row,) = progress.of([army], list(army.challenge.stages.all()), me)
    return page(request, "army", army=army, challenge=army.challenge, row=row)


@form_post
def describe_army(request: HttpRequest, pk: int) -> HttpResponse:
    return redirect(entries.describe(entries.own_army(request, pk), **posted(serializers.ChallengeArmyInput, request)))


@form_post
def withdraw_army(request: HttpRequest, pk: int) -> HttpResponse:
    army = entries.own_army(request, pk)
    entries.withdraw(army)
    return redirect(army.challenge)


def _form(request: HttpRequest, challenge: Challenge, me: Member, entry: Entry | None = None) -> HttpResponse:
    stages = list(challenge.stages.all())
    asked = entry.stage_id if entry else query_id(request, "stage")
    return page(
        request,
        "form",
        challenge=challenge,
        entry=entry,
        post=entry and entry.post,
        stages=stages,
        chosen=next((each for each in stages if each.pk == asked), progress.current(stages)),
        armies=dict(challenge.armies.filter(member=me).order_by("id").values_list("pk", "name")),
        army_id=entry.army_id if entry else query_id(request, "army"),
        units=list(entries.linkable(me)),
        key=secrets.token_urlsafe(16),
    )


@login_required
def new_entry(request: HttpRequest, pk: int) -> HttpResponse:
    challenge, me = open_row(request, Challenge, pk)
    if request.method == "POST":
        given = posted(serializers.ChallengeEntryInput, request) | posted(serializers.Keyed, request)
        return redirect(entries.post(me, challenge, **given))
    return _form(request, challenge, me)


@login_required
def edit_entry(request: HttpRequest, pk: int) -> HttpResponse:
    entry, me = open_entry(request, pk)
    posts.may_change(me, entry.post)
    if request.method == "POST":
        entries.change(entry, **posted(serializers.ChallengeEntryInput, request))
        return redirect(entry)
    return _form(request, entry.stage.challenge, me, entry)


@member_page
def entry_page(request: HttpRequest, pk: int) -> HttpResponse:
    entry, me = open_entry(request, pk)
    month = progress.of([entry.army], [entry.stage], me)[0].during(entry.stage)
    return page(request, "entry", entry=entry, post=entry.post, month=month, unit=entry.unit_seen_by(me))


@form_post
def accept_entry(request: HttpRequest, pk: int) -> HttpResponse:
    entry, me = open_entry(request, pk)
    admin_of(request, me.club_id)
    return redirect(plans.accept(entry, accepted=request.POST.get("accepted") != "false"))


@member_page
def round_up(request: HttpRequest, pk: int) -> HttpResponse:
    stage, _ = open_row(request, Stage, pk)
    return page(request, "month", stage=stage, round_up=round_ups.of(stage, request))


@form_post
def publish_round_up(request: HttpRequest, pk: int) -> HttpResponse:
    stage, me = open_row(request, Stage, pk, admin_of)
    publications.publish(me, stage.subject)
    return done(request, "Published. Anyone with the link can read it.", stage)


@form_post
def withdraw_round_up(request: HttpRequest, pk: int) -> HttpResponse:
    stage, _ = open_row(request, Stage, pk, admin_of)
    publications.withdraw(stage.subject)
    return done(request, "Its link no longer works.", stage)


@require_safe
def published_round_up(request: HttpRequest, token: str) -> HttpResponse:
    publication = publications.opened(token, "round-up")
    stage = get_object_or_404(Stage.objects.select_related("challenge"), pk=publication.subject_id)
    response = page(request, "published", stage=stage, round_up=round_ups.of(stage, request), publication=publication)
    response["X-Robots-Tag"] = "noindex"
    return response
