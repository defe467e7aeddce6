"""What one viewer knows of the places, drawn over the terrain, with its key and in words."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache

from campaigns.hexmap.drawing import pieces, symbols
from campaigns.hexmap.drawing.symbols import INK, STONE
from campaigns.hexmap.drawing.terrain import text
from campaigns.hexmap.rules import overlays
from campaigns.places.drawing.ground import LOOKS, Outlines
from campaigns.places.marks import Arms, Flag, Mark
from clubs.text import counted, listed

MOST_FLAGS = 6  # drawn on one place. The words have them all.
UNKNOWN_ARMS = ("black", "white", "band")
_SQUARE = "M-20-20h40v40h-40z"
_CLOCK = f'<circle r="7" fill="{STONE}" stroke="{INK}"/><path d="M0-4v4l3 2" fill="none" stroke="{INK}"/>'
_WEATHER = (
    '<pattern id="places-cloud" width="64" height="44" patternUnits="userSpaceOnUse" patternTransform="scale({0})">'
    '<path d="M0 0h64v44H0z" fill="#cfd0d2" fill-opacity=".86"/><path fill="#f4f4f2" stroke="#9a9da3" '
    'd="M6 18a5 5 0 012-9 7 7 0 0113-1 5 5 0 013 10zM38 40a5 5 0 012-9 7 7 0 0113-1 5 5 0 013 10z"/></pattern>'
    f'<g id="places-clock">{_CLOCK}</g>'
)
_HAZE = 'fill="#e4e2dc" fill-opacity=".55"'


def words(mark: Mark) -> str:
    if mark.seen == "never":
        return "Not seen yet."
    said = [f"Last seen: {mark.when or 'earlier'}"] if mark.seen == "old" else []
    if mark.owner:
        said.append(f"Held by {mark.owner}")
    if mark.flags:
        named = listed(f"{flag.label} of {flag.army}" for flag in mark.flags)
        said.append(f"{counted(len(mark.flags), 'force')}: {named}")
    return "".join(f"{each.rstrip('.')}. " for each in said + mark.notes).rstrip()


@lru_cache(maxsize=1024)
def _flag(label: str, arms: Arms) -> str:
    return pieces.banner(overlays.Arms(*arms), label)


@lru_cache(maxsize=1024)
def _badge(first: str, notes: int) -> str:
    label = (first if len(first) <= 9 else f"{first[:8]}…") + (f" +{notes - 1}" if notes > 1 else "")
    half = 3 * len(label) + 4
    return (
        f'<rect x="{-half}" y="2" width="{2 * half}" height="13" rx="6" fill="{INK}" stroke="{STONE}"/>'
        f'<text y="12" font-size="10" text-anchor="middle" fill="{STONE}">{text(label)}</text>'
    )


def _standing(mark: Mark) -> str:
    flags, drawn = mark.flags[:MOST_FLAGS], []
    shrink = {1: 0.9, 2: 0.75}.get(len(flags), 0.55)
    for place, flag in enumerate(flags):
        rank, file = divmod(place, 3)
        across = (file - (min(len(flags) - 3 * rank, 3) - 1) / 2) * 40 * shrink
        down = 16 * rank - (14 if flags[3:] else 0)
        banner = _flag(flag.label, flag.arms)
        drawn.append(f'<g transform="translate({across:.0f} {down}) scale({shrink})">{banner}</g>')
    if mark.notes:
        drawn.append(_badge(mark.notes[0], len(mark.notes)))
    if mark.seen == "old":
        return (f'<g opacity=".6">{"".join(drawn)}</g>' if drawn else "") + '<use href="#places-clock" x="-26" y="-4"/>'
    return "".join(drawn)


def _swatch(art: str, meaning: str) -> str:
    return f'<li><svg viewBox="-20 -20 40 40" aria-hidden="true">{art}</svg>{text(meaning)}</li>'


def _flag_in_key(flag: Flag) -> str:
    art = f'<g transform="translate(-2 12) scale(.85)">{_flag(flag.letter, flag.arms)}</g>'
    return _swatch(art, f"Flag {flag.letter}: {flag.army}")


@lru_cache(maxsize=256)
def land_in_key(name: str, look: str) -> str:
    look = look if look in LOOKS else "plains"
    art = symbols.FEATURES["city"] if look == "city" else symbols.texture(look)
    return _swatch(f'<path d="{_SQUARE}" fill="{LOOKS[look]}"/><g transform="scale(.7)">{art}</g>', name)


def overlay(outlines: Outlines, marks: Mapping[int, Mark]) -> tuple[str, str, dict[int, str]]:
    """The drawing, the lines of its key, and the words for each marked place."""
    held: dict[tuple[str, Arms], list[str]] = defaultdict(list)
    flying: dict[int, Flag] = {}
    cloud, haze, standing, said, scale = [], [], [], {}, outlines.scale
    for number in sorted(marks.keys() & outlines.edges.keys()):
        mark = marks[number]
        if told := words(mark):
            said[number] = told
        if mark.seen == "never":
            cloud.append(outlines.edges[number])
            continue
        if mark.seen == "old":
            haze.append(outlines.edges[number])
        if mark.owner or mark.arms:
            held[mark.owner, mark.arms or UNKNOWN_ARMS].append(outlines.insides[number])
        flying |= {flag.seat: flag for flag in mark.flags}
        if mark.flags or mark.notes or mark.seen == "old":
            x, y = outlines.middles[number]
            standing.append(f'<g transform="translate({x} {y}) scale({scale})">{_standing(mark)}</g>')
    patterns, drawn, key = [_WEATHER.format(scale)], [], []
    for place, ((owner, arms), shapes) in enumerate(sorted(held.items())):
        name, colours = f"places-held-{place}", overlays.Arms(*arms)
        patterns.append(pieces.hatching(name, colours, scale))
        paint = f'fill="url(#{name})" stroke="{pieces.dark(colours)}"'
        drawn.append(f'<path d="{"".join(shapes)}" {paint} stroke-width="{3 * scale:.1f}"/>')
        swatch = f'<path d="{_SQUARE}" fill="{STONE}"/><path d="{_SQUARE}" {paint} stroke-width="6"/>'
        key.append(_swatch(swatch, owner) if owner else "")
    key += [_flag_in_key(flying[seat]) for seat in sorted(flying)]
    if haze:
        drawn.append(f'<path d="{"".join(haze)}" {_HAZE}/>')
        key.append(_swatch(f'<path d="{_SQUARE}" fill="#e4e2dc"/><g transform="scale(2)">{_CLOCK}</g>', "As last seen"))
    if cloud:
        drawn.append(f'<path d="{"".join(cloud)}" fill="url(#places-cloud)" stroke="#8b8e94" stroke-width=".6"/>')
        key.append(_swatch(f'<path d="{_SQUARE}" fill="url(#places-cloud)"/>', "Not seen yet"))
    return f"<defs>{''.join(patterns)}</defs>{''.join(drawn + standing)}", "".join(key), said
