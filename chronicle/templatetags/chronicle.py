from typing import Any

from django import template

from chronicle import prose, publications
from chronicle.models import Post, Publication
from chronicle.posts import MOST_PHOTOS
from chronicle.serializers import Writing

register = template.Library()
register.filter("prose", prose.html)
register.filter("excerpt", prose.excerpt)


@register.inclusion_tag("chronicle/parts/photos.html")
def photos_of(post: Post, publication: Publication | None = None) -> dict[str, Any]:
    """With a publication, at addresses that need no account."""
    found = post.photos.all() if post else []
    paths = [publications.photo_path(publication, each) if publication else each.get_absolute_url() for each in found]
    return {"photos": list(zip(found, paths, strict=True)), "post": post}


@register.inclusion_tag("chronicle/parts/writing.html", takes_context=True)
def writing(context: template.Context, post: Post | None, label: str, hint: str = "") -> dict[str, Any]:
    """The fields of `Writing`, for a new post or this one."""
    markdown = f"{hint} Markdown works: **bold**, *italic*, and lists.".lstrip()
    return {"me": context["me"], "post": post, "form": Writing(), "label": label, "help": markdown, "most": MOST_PHOTOS}
