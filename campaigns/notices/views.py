from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe

from campaigns.notices import address_checks, diary, preferences, webhooks
from campaigns.notices.models import TOPICS, Preference
from clubs import links
from clubs.access import admin_of, signed_in_user
from clubs.errors import Invalid
from clubs.models import Member
from clubs.pages import done, form_post


def _owner(request: HttpRequest, pk: int, of: str) -> webhooks.Owner:
    return admin_of(request, pk).club if of == "club" else webhooks.as_organiser(request, pk)


@sensitive_post_parameters("address")
@login_required
def club_notices(request: HttpRequest, pk: int, of: str = "club") -> HttpResponse:
    owner, problem, ticked = _owner(request, pk, of), "", request.POST.getlist("topics")
    if request.method == "POST":
        try:
            webhooks.save(request, owner, address=request.POST.get("address", ""), topics=ticked)
        except Invalid as invalid:
            problem = invalid.message  # the address is not put back: even a mistyped one may hold a token
        else:
            return done(request, "Saved. Send a test to see that it works.", f"{of}-notices", pk)
    overview = webhooks.overview(owner)
    saved = overview["webhook"]["topics"] if overview["webhook"] else TOPICS
    chosen = ticked if problem else saved
    context = {**overview, "topics": TOPICS, "chosen": chosen, "problem": problem, "owner": owner, "of": of}
    return render(request, "campaigns/notices/club.html", context)


@form_post
def send_test(request: HttpRequest, pk: int, of: str = "club") -> HttpResponse:
    webhooks.send_test(_owner(request, pk, of))
    return done(request, "A test is on its way. Look in your Discord channel in a few seconds.", f"{of}-notices", pk)


@form_post
def remove(request: HttpRequest, pk: int, of: str = "club") -> HttpResponse:
    webhooks.remove(_owner(request, pk, of))
    return done(request, "The webhook is removed. Nothing more will be posted there.", f"{of}-notices", pk)


@login_required
def own_notices(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    if request.method == "POST":
        preferences.set_mail(user, wanted=(wanted := request.POST.get("wanted") == "yes"))
        return done(request, f"E-mail is switched {'on' if wanted else 'off'}.", "account-notices")
    return render(request, "campaigns/notices/own.html", {"user": user, **preferences.overview(request)})


@form_post
def set_calendar(request: HttpRequest) -> HttpResponse:
    preferences.set_calendar(signed_in_user(request), wanted=(wanted := request.POST.get("wanted") == "yes"))
    said = "Your calendar has a new address." if wanted else "That address no longer works."
    return done(request, said, "account-notices")


@csrf_exempt  # the signed link is the proof, and a mail program's own Unsubscribe button posts to it
def stop_mail(request: HttpRequest, token: str) -> HttpResponse:
    user = preferences.stopping(token)
    if request.method == "POST":  # never on GET, since mail filters open every link
        preferences.set_mail(user, wanted=False)
    return render(request, "campaigns/notices/stop.html", {"wants_mail": preferences.of(user).wants_mail})


def confirm_mail(request: HttpRequest, token: str) -> HttpResponse:
    user = address_checks.confirming(token)
    if request.method == "POST":  # never on GET, since mail filters open every link
        user.confirmed_email = user.email
        user.save(update_fields=["confirmed_email"])
        return done(request, "Your address is confirmed.", "home")
    return render(request, "clubs/form.html", {"title": "Get your club's e-mail here?", "button": "Confirm my address"})


@require_safe
def calendar_feed(request: HttpRequest, token: str) -> HttpResponse:
    if not (owner := Preference.objects.filter(calendar_token=token).first()):
        raise Http404
    members = list(Member.objects.filter(user=owner.user_id, active=True).select_related("club").order_by("pk"))
    written = diary.as_icalendar(members, links.absolute(request, "/").rstrip("/"))
    return HttpResponse(written, content_type="text/calendar; charset=utf-8", headers={"X-Robots-Tag": "noindex"})
