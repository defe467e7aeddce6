"""A report for a blog. Both copies hold what the public page would, and its photos once it is published."""

import re
from collections.abc import Callable, Iterator

from django.template.loader import render_to_string

from chronicle import prose
from chronicle.prose import literal
from chronicle.reports.drafting import Force, Report

Absolute = Callable[[str], str]


def _photo_urls(report: Report, absolute: Absolute) -> dict[int, str]:
    return {photo.pk: absolute(report.photo_path(photo)) for photo in report.photos} if report.publication else {}


def _force(force: Force) -> Iterator[str]:
    yield f"### {literal(force.army.title)}"
    yield literal(force.about)
    yield "\n".join(
        f"- **{literal(unit.name)}** ({unit.before}) {literal(unit.after)}".rstrip() for unit in force.showing.units
    )
    yield literal(force.showing.after)


def _blocks(report: Report, urls: dict[int, str]) -> Iterator[str]:
    recount = report.recount
    yield from (f"# {literal(report.table.title)}", literal(report.dateline), f"**{literal(report.result)}**")
    yield literal(recount.briefing)
    yield "## The armies"
    for force in report.forces:
        yield from _force(force)
    for chapter in report.chapters:
        yield f"## {chapter.heading}"
        for telling in chapter.tellings:
            yield f"*Told by {literal(telling.author.name)}*"
            yield prose.portable(telling.post.text)
            for photo in telling.post.photos.all() if urls else ():
                yield f"![{literal(photo.caption)}]({urls[photo.pk]})"
                yield photo.caption and f"*{literal(photo.caption)}*"
    if recount.rounds:
        yield "## The score by round"
        yield "\n".join(f"{number}. {literal(score)}" for number, score in enumerate(recount.rounds, 1))
    if recount.turning_points:
        yield "## Turning points"
        yield "\n".join(f"- {literal(point)}" for point in recount.turning_points)


def markdown(report: Report, absolute: Absolute) -> str:
    """`report` is the public's."""
    return "\n\n".join(filter(None, _blocks(report, _photo_urls(report, absolute)))) + "\n"


def html(report: Report, absolute: Absolute) -> str:
    """`report` is the public's."""
    context = {"report": report, "urls": _photo_urls(report, absolute)}
    return re.sub(r"\n\n+(?=<)", "\n", render_to_string("chronicle/reports/blog.html", context)).lstrip()
