from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_safe

from clubs.access import member_of
from clubs.text import NAME_LENGTH
from rosters import guesses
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
