"""A report's pages for the club's members."""

from collections import defaultdict

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from campaigns.battles.table import load_table
from chronicle import posts
from chronicle.models import seen_by
from chronicle.reports import copies, drafts, tellings
from chronicle.reports.drafts import Report
from chronicle.reports.models import LAST_TURN, Telling
from chronicle.reports.serializers import TellingInput
from chronicle.serializers import posted
from clubs import links
from clubs.access import member_of, opened
from clubs.errors import require
from clubs.models import Member
from clubs.pages import done, form_post, member_page
from ledger.pages import newest

PAGE = 20


def open_report(request: HttpRequest, pk: int) -> tuple[Report, Member]:
    table, me = opened(request, load_table, pk)
    return Report(table, me), me


@member_page
def reports(request: HttpRequest, pk: int) -> HttpResponse:
    me = member_of(request, pk)
    found, readable, only = drafts.finished().filter(club=pk), seen_by(me, "post__"), request.GET.get("only")
    if only == "told":
        found = drafts.told(found, readable)
    elif only == "mine":
        found = found.filter(armies__member=me)
    else:
        only = ""
    battles, older = newest(request, found.only("id"), PAGE)
    ids = [battle.pk for battle in battles]
    tellers, told = defaultdict(list), Telling.objects.filter(readable, battle__in=ids)
    for battle, name in told.values_list("battle", "author__name").order_by("author__name").distinct():
        tellers[battle].append(name)
    context = {
        "rows": [(each, tellers[each.battle.pk]) for each in drafts.listing(ids)],
        "older": older,
        "only": only,
        "views": {"": "All", "told": "With a story", "mine": "My battles"},
    }
    return render(request, "chronicle/reports/list.html", context)


@member_page
def report(request: HttpRequest, pk: int) -> HttpResponse:
    report, me = open_report(request, pk)
    context = {
        "report": report,
        "may_tell": report.stands and tellings.fought(me, report),
        "has_told": any(each.author_id == me.pk for each in report.tellings),
        "may_publish": tellings.may_publish(me, report),
        "url": report.publication and links.absolute(request, report.public_path),
    }
    return render(request, "chronicle/reports/report.html", context)


def _form(request: HttpRequest, report: Report, me: Member, telling: Telling | None = None) -> HttpResponse:
    own = [each for each in report.tellings if each.author_id == me.pk]
    taken = {each.turn for each in own if each != telling}
    context = {
        "report": report,
        "telling": telling,
        "form": TellingInput(),
        "turns": {n: f"Turn {n}" if n else "The whole battle" for n in range(LAST_TURN + 1) if n not in taken},
        "turn": telling.turn if telling else max(taken, default=-1) + 1,
        "shared": any(not each.stays_in_club for each in own)
        or (not own and report.publication and report.publication.published_by_id == me.pk),
    }
    return render(request, "chronicle/reports/tell.html", context)


@login_required
def tell(request: HttpRequest, pk: int) -> HttpResponse:
    report, me = open_report(request, pk)
    tellings.check_teller(me, report)
    if request.method != "POST":
        return _form(request, report, me)
    tellings.tell(me, report, **posted(TellingInput, request))
    return done(request, "Your telling is in the report.", report.path)


@login_required
def edit(request: HttpRequest, pk: int) -> HttpResponse:
    telling = get_object_or_404(posts.with_post(Telling.objects.all()), pk=pk)
    report, me = open_report(request, telling.battle_id)
    posts.may_change(me, telling.post)
    if request.method != "POST":
        return _form(request, report, me, telling)
    tellings.change(telling, **posted(TellingInput, request))
    return done(request, "Saved.", report.path)


@form_post
def publish(request: HttpRequest, pk: int) -> HttpResponse:
    report, me = open_report(request, pk)
    tellings.publish(me, report)
    return done(request, "Published. Anyone with the link can read it.", report.path)


@form_post
def withdraw(request: HttpRequest, pk: int) -> HttpResponse:
    report, me = open_report(request, pk)
    tellings.withdraw(me, report)
    return done(request, "Withdrawn. The link no longer works.", report.path)


@member_page
def copy(request: HttpRequest, pk: int) -> HttpResponse:
    report = open_report(request, pk)[0].for_the_public()
    require(report.stands, tellings.NO_RESULT)
    return render(request, "chronicle/reports/copy.html", {"report": report, **copies.of(request, report)})
