from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from clubs.access import member_of
from clubs.errors import Invalid
from clubs.text import NAME_LENGTH
from ledger.pages import posted_with_files
from rosters import checking, composition, guesses
from rosters.inputs import ListToCheck
from rosters.models import Roster


@login_required
@require_safe
def roster(request: HttpRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(Roster.objects, pk=pk)
    member_of(request, found.club_id)
    return redirect(found)


@login_required
@require_safe
def guess(request: HttpRequest) -> HttpResponse:
    """Fills in the unit form while a player types."""
    guessed = guesses.guess_unit(request.GET.get("entry", "")[:NAME_LENGTH], request.GET.get("category", ""))
    return JsonResponse({"traits": guessed.traits, "wounds": guessed.wounds})


@login_required
def check_list(request: HttpRequest) -> HttpResponse:
    context: dict[str, Any] = {"profiles": composition.profiles(), "sent": request.POST}
    if request.method == "POST":
        form = ListToCheck(data=posted_with_files(request))
        try:
            if not form.is_valid():
                raise Invalid.from_errors(form.errors)
            context["found"] = checking.summary(**form.validated_data)
        except Invalid as problem:
            context["problem"] = problem.message
    return render(request, "rosters/check.html", context)
