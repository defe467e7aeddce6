"""The designer, the rulebook that a design reads as, and its playtest."""

from collections import Counter
from typing import Any

from django.core import signing
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.rulebook import files
from campaigns.systems.own import drafts, sheets
from campaigns.systems.own.api import PlaytestTerms, Revision
from campaigns.systems.own.rules import check, playtest, preview
from campaigns.systems.own.rules.design import Design
from campaigns.systems.own.rules.examples import presets
from campaigns.systems.own.rules.lines import Line
from campaigns.systems.own.rules.sentences import SECTIONS, Grammar
from campaigns.systems.own.rules.sight import Viewer
from campaigns.systems.own.state import Enterprise, enterprise_of, organised
from campaigns.views.game import draw
from clubs.access import member_of, opened
from clubs.api.fields import checked
from clubs.errors import Invalid, Refusal
from clubs.pages import form_post, live_page, member_page

RUNS, AT_A_TIME = 100, 10


def _chapters(design: Design) -> dict[str, Any]:
    grammar = Grammar(design)

    def worth_reading(line: Line) -> bool:
        """An empty list is not, nor is a line that only leads up to one."""
        return (
            any(rows.lines for rows in line.rows)
            or line.path in ("units", "goal", "sight", "sealed")
            or (line.path == "stakes" and design.stakes)
        )

    chapters = [(title, [*filter(worth_reading, grammar.section(name))]) for name, (title, _) in SECTIONS.items()]
    legend = any(block.origin != "house" for block in design.blocks())  # a club's own needs no marks
    return {"design": design, "chapters": [each for each in chapters if each[1]], "origins": legend}


@member_page
def rules_page(request: HttpRequest, pk: int) -> HttpResponse:
    game, me = opened(request, enterprise_of, pk)
    return draw(request, "rules", game, me, **_chapters(game.pack))


@member_page
def shipped_page(request: HttpRequest, pk: int, example: str) -> HttpResponse:
    member_of(request, pk)
    if example not in presets():
        raise Http404
    return render(request, "campaigns/systems/own/rules.html", {"frame": "base.html", **_chapters(presets()[example])})


def _editing(game: Enterprise, working: drafts.Working, section: str, focus: str) -> dict[str, Any]:
    design, problems = working.design, check.problems(working.design)
    context = {
        "working": working,
        "section": section,
        "sections": [(name, *SECTIONS[name], sum(each.section == name for each in problems)) for name in SECTIONS],
        "lines": Grammar(design).section(section),
        "problems": problems,
        "faulty": {each.path: each.what for each in reversed(problems)},
        "differs": design != game.pack,
        "examples": presets(),
    }
    if not problems:
        named = (each for at, each in enumerate(design.sequences) if f"{focus}.".startswith(f"sequences.{at}."))
        sequence = next(named, design.sequences[0] if design.sequences else None)
        screens, world = preview.walk(design, sequence)
        context |= {"sequence": sequence, "screens": [*map(sheets.Asking, screens)], "notes": world.notes}
        context["sheet"] = sheets.army_sheet(world, world.armies[1], Viewer(world.armies[1]))
    return context


def _section(given: str | None) -> str:
    return given if given in SECTIONS else "basics"


@live_page
def designer_page(request: HttpRequest, pk: int) -> HttpResponse:
    game, me = organised(request, pk)
    context = _editing(game, drafts.draft_of(game.campaign), _section(request.GET.get("section")), "")
    return draw(request, "designer", game, me, **context)


@form_post
def change_draft(request: HttpRequest, pk: int) -> HttpResponse:
    """Answers with the designer as it now stands, and with the reason if the change was refused."""
    (game, me), sent, refused = organised(request, pk), request.POST, None
    try:
        upload = request.FILES.get("value")
        value = files.FILE.decoded(upload.read(files.FILE.most_bytes + 1)) if upload else sent.get("value", "")
        if (do := sent.get("do", "")) in drafts.CHANGES:
            revision = checked(Revision, sent).get("revision")
            drafts.change(game.campaign, revision, do, sent.get("path", ""), value)
    except Refusal as refusal:
        refused = refusal
    context = _editing(game, drafts.draft_of(game.campaign), _section(sent.get("section")), sent.get("path", ""))
    return draw(request, "designer", game, me, frame="fragment.html", refused=refused, **context)


def _curve(growth: list[float]) -> str:
    low, high = min(0, *growth), max(*growth, 0.01)
    return " ".join(f"{10 + 20 * at},{75 - 65 * (value - low) / (high - low):.1f}" for at, value in enumerate(growth))


@member_page
def playtest_page(request: HttpRequest, pk: int) -> HttpResponse:
    game, me = organised(request, pk)
    problems = check.problems(drafts.draft_of(game.campaign).design)
    return draw(request, "playtest", game, me, terms=checked(PlaytestTerms, {}), problems=problems)


@form_post
def playtest_batch(request: HttpRequest, pk: int) -> HttpResponse:
    """A few runs at a time. The page carries the sums so far, so the server keeps nothing."""
    game, me = organised(request, pk)
    design, sent = drafts.draft_of(game.campaign).design, request.POST
    terms = checked(PlaytestTerms, sent)
    players, games = terms["players"], terms["battles"]
    try:
        figures = playtest.Figures(Counter(signing.loads(sent["sums"], salt="playtest") if sent.get("sums") else {}))
    except signing.BadSignature:
        raise Invalid("Start the playtest again.") from None
    runs = min(max(AT_A_TIME * 80 // max(players * games, 80), 1), RUNS - figures.sums["runs"])
    drafts.playtest(game, design, figures, runs, players, games)
    report = figures.report(design)
    context = {"report": report, "curves": [(each, _curve(each["growth"])) for each in report["counters"]], "of": RUNS}
    sums = signing.dumps(figures.sums, salt="playtest", compress=True) if report["runs"] < RUNS else ""
    return draw(request, "playtest", game, me, frame="fragment.html", terms=terms, sums=sums, **context)
