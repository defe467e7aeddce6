"""An army's colours: a shield of two tinctures, divided one of a few ways."""

from functools import cache

from django.utils.html import format_html
from django.utils.safestring import SafeString

TINCTURES = {
    "red": "#a3302a",
    "blue": "#2b5593",
    "green": "#35703f",
    "purple": "#673b83",
    "black": "#2b2826",
    "orange": "#c4661f",
    "teal": "#23777a",
    "brown": "#70492a",
    "gold": "#e0b443",
    "white": "#f1ece0",
}
_SHIELD = "M2 2h20v11c0 6-5 10-10 13C7 23 2 19 2 13z"
PATTERNS = {
    "chevron": "M12 7l9.4 9.3c-.5 1.4-1.3 2.7-2.3 3.9L12 13.2l-7.1 7c-1-1.2-1.8-2.5-2.3-3.9z",
    "halves": "M12 2h10v11c0 6-5 10-10 13z",
    "band": "M2 8h20v6H2z",
    "cross": "M10 2h4v7h8v4h-8v11.7L12 26l-2-1.3V13H2V9h8z",
    "quarters": "M12 2h10v11H12zM2 13h10v13C7 23 2 19 2 13z",
    "bend": "M2 2h4l14.6 16.2c-.8 1.3-1.8 2.5-3 3.6L2 5z",
    "roundel": "M12 7a5 5 0 100 10 5 5 0 000-10z",
}


def suggested(number: int) -> dict[str, str]:
    """Arms that differ from those of the rosters made just before."""
    fields, patterns = list(TINCTURES)[:8], list(PATTERNS)
    return {"colour": fields[number % 8], "trim": ("gold", "white")[number // 2 % 2], "pattern": patterns[number % 7]}


@cache
def shield(colour: str, trim: str, pattern: str) -> SafeString:
    return format_html(
        '<svg class="shield" viewBox="0 0 24 28" aria-hidden="true"><path d="{0}" fill="{1}"/>'
        '<path d="{2}" fill="{3}"/><path d="{0}" fill="none" stroke="currentColor" stroke-width="1.2"/></svg>',
        _SHIELD,
        TINCTURES.get(colour, "none"),
        PATTERNS.get(pattern, ""),
        TINCTURES.get(trim, "none"),
    )
