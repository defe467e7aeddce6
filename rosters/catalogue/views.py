from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from clubs.access import admin_of, member_of
from clubs.pages import form_post, member_page
from clubs.text import NAME_LENGTH, counted, listed, one_line
from rosters import factions
from rosters.catalogue import keeping, searching
from rosters.lists.parsed import LARGEST_LIST

MOST_MATCHES = 100


@member_page
def catalogue(request: HttpRequest, pk: int) -> HttpResponse:
    member_of(request, pk)
    typed, faction = (one_line(request.GET.get(name, ""))[:NAME_LENGTH] for name in ("q", "faction"))
    shelves = searching.shelves(pk)
    shelf = next((each for each in shelves if each.faction in (faction, factions.known(faction))), None)
    most = searching.MOST_FOUND if shelf else MOST_MATCHES
    found = searching.search(pk, typed, faction=shelf.faction if shelf else "", most=most + 1) if typed or shelf else []
    context = {"shelves": shelves, "shelf": shelf, "q": typed, "found": found[:most], "more": len(found) > most}
    return render(request, "rosters/catalogue/page.html", context | {"factions": factions.NAMES[factions.OLD_WORLD]})


def _back(pk: int, faction: str = "") -> HttpResponse:
    return redirect(reverse("catalogue", args=[pk]) + (f"?{urlencode({'faction': faction})}" if faction else ""))


@form_post
def upload(request: HttpRequest, pk: int) -> HttpResponse:
    admin_of(request, pk)
    files = [(file.name or "", file.read(LARGEST_LIST + 1)) for file in request.FILES.getlist("files")]
    stored = keeping.upload(pk, files, request.POST.get("faction", ""))
    told = listed(f"{counted(count, 'unit')} for {faction}" for faction, count in stored.items())
    messages.success(request, f"Stored {told}.")
    return _back(pk, next(iter(stored)) if len(stored) == 1 else "")


@form_post
def remove(request: HttpRequest, pk: int) -> HttpResponse:
    admin_of(request, pk)
    keeping.remove(pk, request.POST.get("faction", ""))
    messages.success(request, "The file is removed. No roster has changed.")
    return _back(pk)


@form_post
def forget(request: HttpRequest, pk: int) -> HttpResponse:
    admin_of(request, pk)
    faction, entry = request.POST.get("faction", ""), request.POST.get("entry", "")
    keeping.forget(pk, faction, entry)
    messages.success(request, f"The club has forgotten what players said of {one_line(entry)[:NAME_LENGTH]}.")
    return _back(pk, faction)
