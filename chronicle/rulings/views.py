from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import Truncator

from chronicle.rulings import faq
from chronicle.rulings.models import QUESTION_LENGTH, Ruling
from chronicle.rulings.serializers import AdoptRuling, AskRuling, CiteRuling, RulingWording
from chronicle.serializers import Writing, posted
from clubs.access import admin_of, member_of, open_row
from clubs.models import Member
from clubs.pages import done, form_post, member_page
from clubs.text import one_line
from ledger import reading
from ledger.models import Entry
from ledger.pages import newest, query_id

PAGE = 50


def _dispute(request: HttpRequest, me: Member) -> Entry | None:
    """The one being cited for: by its entry, or the latest about a subject such as roll:7."""
    found = faq.disputes(me.club_id).select_related("aside").order_by("seq")
    if about := one_line(request.GET.get("about", "")):
        return found.filter(subjects__tag=about).last()
    return found.filter(pk=pk).first() if (pk := query_id(request, "dispute")) else None


@login_required
def rulings(request: HttpRequest, pk: int) -> HttpResponse:
    me = member_of(request, pk)
    if request.method == "POST":
        return redirect(faq.ask(me, **posted(AskRuling, request)))
    words, state = request.GET.get("q", ""), request.GET.get("state", "")
    found = faq.matching(Ruling.objects.filter(club=pk), words)
    found = found.filter(state=state) if state in Ruling.State.values else found
    shown, older = newest(request, found, PAGE)
    context: dict[str, object] = {"rulings": shown, "older": older, "form": RulingWording()}
    context |= {"words": words, "state": state, "states": Ruling.State.choices}
    if dispute := _dispute(request, me):
        objection = reading.details(dispute)["inputs"]["reason"] or ""  # None, once erased
        context |= {"dispute": reading.line(dispute.pk, me), "objection": objection[:QUESTION_LENGTH]}
        context["cited"] = Ruling.objects.filter(citations__entry=dispute)
    return render(request, "chronicle/rulings/rulings.html", context)


@member_page
def ruling_page(request: HttpRequest, pk: int) -> HttpResponse:
    ruling, me = open_row(request, Ruling.objects.select_related("asked_by", "adopted_by", "superseded_by"), pk)
    cited = Entry.objects.filter(pk__in=ruling.citations.values("entry")).order_by("seq")
    can_edit = faq.is_editor(me, ruling) and ruling.state == Ruling.State.PROPOSED
    context = {"ruling": ruling, "comments": faq.comments(me, ruling), "disputes": reading.lines(cited, [me])}
    context |= {"can_edit": can_edit, "form": RulingWording(), "adoption": AdoptRuling()}
    if can_edit and me.is_admin and ruling.answer:
        adopted = Ruling.objects.filter(club=me.club_id, state=Ruling.State.ADOPTED).order_by("-id")
        context["adopted"] = {each.pk: Truncator(each.question).chars(80) for each in adopted}
    return render(request, "chronicle/rulings/ruling.html", context)


@form_post
def edit(request: HttpRequest, pk: int) -> HttpResponse:
    ruling, me = open_row(request, Ruling, pk)
    faq.may_edit(me, ruling)
    faq.edit(me, ruling, **posted(RulingWording, request))
    return redirect(ruling)


@form_post
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    ruling, me = open_row(request, Ruling, pk)
    faq.delete(me, ruling)
    return done(request, "Deleted.", "club-rulings", me.club_id)


@form_post
def adopt(request: HttpRequest, pk: int) -> HttpResponse:
    ruling, me = open_row(request, Ruling, pk, admin_of)
    faq.adopt(me, ruling, **posted(AdoptRuling, request))
    return redirect(ruling)


@form_post
def reopen(request: HttpRequest, pk: int) -> HttpResponse:
    ruling, _ = open_row(request, Ruling, pk, admin_of)
    faq.reopen(ruling)
    return redirect(ruling)


@form_post
def comment(request: HttpRequest, pk: int) -> HttpResponse:
    ruling, me = open_row(request, Ruling, pk)
    faq.comment(me, ruling, **posted(Writing, request))
    return redirect(ruling)


@form_post
def cite(request: HttpRequest, pk: int) -> HttpResponse:
    ruling, me = open_row(request, Ruling, pk)
    removing = "remove" in request.POST
    (faq.uncite if removing else faq.cite)(me, ruling, **posted(CiteRuling, request))
    return done(request, "It is no longer cited there." if removing else "It now shows beside the dispute.", ruling)
