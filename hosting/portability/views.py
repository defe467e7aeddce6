"""The pages for downloading data, for leaving a club, and for anonymising or merging other members."""

from functools import partial
from typing import Any

from django import forms
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods

from clubs.access import admin_of, signed_in_user
from clubs.errors import Refusal
from clubs.forms import Form, MemberField, with_account
from clubs.models import Club, Member, User
from clubs.pages import done, member_page
from hosting.portability import archive, departures, merges
from hosting.portability.club_export import write_club_export
from hosting.portability.own_export import write_own_export


class Confirmation(Form):
    nicknames = forms.CharField(
        label="Nicknames and other spellings", required=False, max_length=1000, help_text="With commas between them."
    )
    confirm = forms.BooleanField(label="I understand that this cannot be undone")


class MergeForm(Form):
    into = MemberField(label="The member to keep")
    confirm = forms.BooleanField(label="They are the same person. This cannot be undone")

    def __init__(self, data: Any, going: Member) -> None:
        super().__init__(data, initial={"into": going.claims_id})
        field: Any = self.fields["into"]
        field.offer((each for each in going.club.active_members if each != going), label=with_account)


def club_file(request: HttpRequest, club: Club) -> StreamingHttpResponse:
    name = f"musterhall-club-{club.pk}-{timezone.localdate()}"
    return archive.reply(request, name, partial(write_club_export, club))


def own_file(request: HttpRequest, user: User) -> StreamingHttpResponse:
    return archive.reply(request, f"musterhall-my-data-{timezone.localdate()}", partial(write_own_export, user))


@member_page
def club_data(request: HttpRequest, pk: int) -> HttpResponse:
    admin_of(request, pk)
    return render(request, "hosting/portability/club.html")


@member_page
def club_export(request: HttpRequest, pk: int) -> StreamingHttpResponse:
    return club_file(request, admin_of(request, pk).club)


@member_page
def own_data(request: HttpRequest) -> HttpResponse:
    places = signed_in_user(request).memberships.select_related("club").order_by("pk")
    return render(request, "hosting/portability/own.html", {"places": places})


@member_page
def own_export(request: HttpRequest) -> StreamingHttpResponse:
    return own_file(request, signed_in_user(request))


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def leave(request: HttpRequest, pk: int) -> HttpResponse:
    member = departures.place_of(signed_in_user(request), pk)
    return _confirm(request, member, by=member)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def anonymise(request: HttpRequest, pk: int) -> HttpResponse:
    member = get_object_or_404(Member.objects.select_related("club"), pk=pk)
    return _confirm(request, member, by=admin_of(request, member.club_id))


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def merge(request: HttpRequest, pk: int) -> HttpResponse:
    going = get_object_or_404(Member.objects.select_related("club", "user"), pk=pk)
    me, form = admin_of(request, going.club_id), MergeForm(request.POST or None, going)
    if form.is_valid():
        try:
            kept = merges.merge(going, form.cleaned_data["into"], by=me)
            return done(request, f"They are now one member, {kept}.", "club-members", kept.club_id)
        except Refusal as refusal:
            form.add_error(None, refusal.message)
    return render(request, "hosting/portability/merge.html", {"form": form, "member": going})


def _confirm(request: HttpRequest, member: Member, *, by: Member) -> HttpResponse:
    form = Confirmation(request.POST if request.method == "POST" else None)
    own, loses_account = member.pk == by.pk, departures.loses_account(member)
    if not form.is_valid():
        context = {
            **{"form": form, "member": member, "own": own, "loses_account": loses_account},
            "objection": departures.objection(member, by),
            "closes_club": not departures.other_accounts(member).exists(),
        }
        return render(request, "hosting/portability/leave.html", context)
    former = departures.anonymise(member, by=by, nicknames=form.cleaned_data["nicknames"].split(","))
    if not own:
        return done(request, f"They are now {former}.", "club-members", member.club_id)
    if loses_account:
        logout(request)
        return done(request, f"You have left {member.club.name}, and your account is deleted.", "sign-in")
    return done(request, f"You have left {member.club.name}.", "account")
