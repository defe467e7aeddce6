from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from clubs.access import admin_of, member_of
from clubs.pages import form_post, member_page
from clubs.text import NAME_LENGTH, counted, listed, one_line
from rosters import factions
from rosters.catalogue import data_files, download, lookup, storage

MOST_MATCHES = 100


@member_page
def catalogue(request: HttpRequest, pk: int) -> HttpResponse:
    member_of(request, pk)
    typed, faction = (one_line(request.GET.get(name, ""))[:NAME_LENGTH] for name in ("q", "faction"))
    shelves = lookup.shelves(pk)
    shelf = next((each for each in shelves if each.faction in (faction, factions.known(faction))), None)
    most = lookup.MOST_FOUND if shelf else MOST_MATCHES
    found = lookup.search(pk, typed, faction=shelf.faction if shelf else "", most=most + 1) if typed or shelf else []
    context = {"shelves": shelves, "shelf": shelf, "q": typed, "found": found[:most], "more": len(found) > most}
    context["fetch"] = None if typed or shelf else download.progress(pk)
    return render(request, "rosters/catalogue/page.html", context | {"factions": factions.NAMES[factions.OLD_WORLD]})


def _back(pk: int, faction: str = "") -> HttpResponse:
    return redirect(reverse("catalogue", args=[pk]) + (f"?{urlencode({'faction': faction})}" if faction else ""))


@form_post
def upload(request: HttpRequest, pk: int) -> HttpResponse:
    admin_of(request, pk)
    files = [(file.name or "", file.read(data_files.LARGEST_ZIP + 1)) for file in request.FILES.getlist("files")]
    stored = storage.upload(pk, files, request.POST.get("faction", ""))
    told = [f"{counted(len(entries), 'unit')} for {faction}" for faction, (_, entries) in stored.armies.items()]
    if told[3:]:
        told = [f"{counted(len(stored.entries), 'unit')} for {len(told)} armies"]
    shared = {"magic items": stored.items, "stat lines": stored.stat_lines, "the list of armies": stored.item_lists}
    messages.success(request, f"Stored {listed([*told, *(name for name, sent in shared.items() if sent)])}.")
    return _back(pk, next(iter(stored.armies)) if len(stored.armies) == 1 else "")


@form_post
def fetch(request: HttpRequest, pk: int) -> HttpResponse:
    download.ask(admin_of(request, pk).club_id)
    return _back(pk)


@form_post
def remove(request: HttpRequest, pk: int) -> HttpResponse:
    admin_of(request, pk)
    storage.remove(pk, request.POST.get("faction", ""))
    messages.success(request, "The file is removed. No roster has changed.")
    return _back(pk)


@form_post
def forget(request: HttpRequest, pk: int) -> HttpResponse:
    admin_of(request, pk)
    faction, entry = request.POST.get("faction", ""), request.POST.get("entry", "")
    storage.forget(pk, faction, entry)
    messages.success(request, f"The club has forgotten what players said of {one_line(entry)[:NAME_LENGTH]}.")
    return _back(pk, faction)
