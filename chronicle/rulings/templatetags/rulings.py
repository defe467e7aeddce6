from typing import Any

from django import template

from chronicle.rulings.models import Ruling

register = template.Library()


@register.inclusion_tag("chronicle/rulings/cited.html", takes_context=True)
def rulings_on(context: template.Context, kind: str, pk: int, *, listed: bool = False) -> dict[str, Any]:
    """Beside a dispute, for members: the way to its rulings and, if `listed`, those cited, for one query."""
    me, actor = context.get("me"), context.get("actor")
    if me is None or (actor and actor.member is None):
        return {}
    cited = Ruling.objects.filter(club=me.club_id, citations__entry__subjects__tag=f"{kind}:{pk}")
    return {"me": me, "about": f"{kind}:{pk}", "rulings": cited.distinct() if listed else []}
