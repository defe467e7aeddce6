"""A club's composition profiles: their list, each one's reference, and the editor."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from campaigns.profiles import actions
from campaigns.profiles.shelf import Held, Shelf
from campaigns.rulebook import editor, reference
from campaigns.rulebook.packs import Rulebook
from campaigns.rulebook.schema import section_or_404, sections
from clubs.access import helper_of, member_of
from clubs.pages import form_post, live_page, member_page
from ledger.pages import render_live
from ledger.submit import Actor
from rosters.composition import Profile
from rosters.roles import helps


@member_page
def profiles(request: HttpRequest, pk: int) -> HttpResponse:
    me, shelf = member_of(request, pk), Shelf(pk)
    context = {"profiles": shelf.held.values(), "edits": helps(shelf, me)}
    return render_live(request, "campaigns/profiles/index.html", context, me.club, [shelf.topic])


@live_page
def profile_page(request: HttpRequest, pk: int, profile: str) -> HttpResponse:
    me, shelf = member_of(request, pk), Shelf(pk)
    held = _held(shelf, profile)
    offers = actions.on_shelf.open_to(shelf, Actor.of(me))
    context = {
        "held": held,
        "profile": held.profile,
        "parts": [reference.shown(section, held.profile, held.shipped) for section in sections(Profile).values()],
        "origins": [reference.ORIGINS[key] for key in Rulebook.origins],
        "can": {name for name, offer in offers.items() if profile in offer.choices},
        "in_use": actions.IN_USE,
    }
    return render_live(request, "campaigns/profiles/profile.html", context, me.club, [shelf.topic])


@member_page
def edit_profile(request: HttpRequest, pk: int, profile: str, part: str) -> HttpResponse:
    me = helper_of(request, pk)
    held = _held(Shelf(pk), profile)
    context = {"profile": held.profile, **editor.form(section_or_404(Profile, part), held.profile, held.shipped)}
    return render_live(request, "campaigns/profiles/edit.html", context, me.club)


@form_post
def change_profile(request: HttpRequest, pk: int) -> HttpResponse:
    submit = editor.submit_of(request.POST, helper_of(request, pk))
    key, sent = request.POST.get("profile", ""), editor.posted_section(Profile, request.POST)
    actions.change_profile(submit, pk, profile=key, **sent)
    return redirect(f"{reverse('profile', args=[pk, key])}#{sent['section']}")


def _held(shelf: Shelf, key: str) -> Held:
    if key not in shelf.held:
        raise Http404
    return shelf.held[key]
