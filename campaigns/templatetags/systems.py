"""What each game system says of itself, for any page."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaigns import contract
from campaigns.battles.dice_steps import BY_GAME, dice_path

register = template.Library()
register.filter("dice_path", dice_path)
register.filter("dice_steps", lambda game: BY_GAME.get(game))
register.filter("blurb", lambda system: contract.SYSTEMS[system].blurb)


@register.simple_tag
def emblem(system: str) -> SafeString:
    drawing = contract.SYSTEMS[system].blurb.emblem
    return format_html('<svg class="icon emblem" viewBox="0 0 24 24" aria-hidden="true"><path d="{}"/></svg>', drawing)
