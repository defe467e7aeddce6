"""Markdown as members write it. HTML in it stays text, and it cannot load a picture from another site."""

import re
from html import unescape

import nh3
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import Truncator
from markdown_it import MarkdownIt

_MARKDOWN = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable("strikethrough").disable("image")
_TAGS = {"p", "br", "em", "strong", "s", "a", "ul", "ol", "li", "blockquote", "code", "pre", "hr", "h3", "h4"}
_CLEANER = nh3.Cleaner(
    tags=_TAGS,
    attributes={"a": {"href"}, "ol": {"start"}},
    url_schemes={"http", "https", "mailto"},
    link_rel="nofollow noopener noreferrer",
)
_ODD_LINK = re.compile(r"\](?=[(:])(?![(:] *(?:https?://|mailto:))")
_MARKS = re.compile(r"[\\`*_\[\]<>&~|#!]|^[-+=]|(?<=\d)[.)](?=\s)")


def html(text: str) -> SafeString:
    """Its headings start at the third level, beneath the page's own."""
    tokens = _MARKDOWN.parse(text)
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):
            token.tag = "h3" if token.tag in ("h1", "h2") else "h4"
    return mark_safe(_CLEANER.clean(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})))


def excerpt(text: str, length: int = 200) -> str:
    """Its opening, as plain text on one line."""
    drawn = re.sub(r"(?<=\w)</li>\n</[ou]l>", ".", html(text[: length * 10])).replace("</li>\n<li>", "; ")
    return Truncator(" ".join(unescape(nh3.clean(drawn, tags=set())).split())).chars(length)


def literal(text: str) -> str:
    """A name or a caption, so that it stays text inside Markdown."""
    return _MARKS.sub(lambda mark: "&lt;" if mark[0] == "<" else f"\\{mark[0]}", " ".join(text.split()))


def portable(text: str) -> str:
    """A story, for a blog whose Markdown may allow HTML, any kind of link, and outside pictures.

    Older dialects do not take a backslash before "<", and all of them know the entity.
    """
    safe = {"<": "&lt;", "\\<": "&lt;", "!": "\\!"}
    return _ODD_LINK.sub(r"]\\", re.sub(r"\\.|<|!(?=\[)", lambda found: safe.get(found[0], found[0]), text))
