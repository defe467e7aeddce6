"""Old World Builder's regular text export."""

import re
import unicodedata
from decimal import Decimal

from clubs.text import NAME_LENGTH, figure, one_line
from rosters import factions, terms
from rosters.lists.parsed import LARGEST_LIST, ListError, ParsedList, ParsedUnit

_COST = re.compile(r"\[ ?(\d{1,2}[, ]\d{3}|\d{1,5})(?:[.,](\d{1,2}))? ?(?:pts|points)\.? ?\]$", re.I)
_COUNT = re.compile(r"(\d{1,9})x? (.+)")
_BULLET = re.compile(r"[-*•–—] ?(.*)")
_EXTRAS = re.compile(r"special rules\b|your notes:|\[.*\] M\(|M\(", re.I)
_FOOTER = re.compile(r"[-—–]{1,3}$|=+$|created with|\[?https?://", re.I)
_QUOTES = str.maketrans({"‘": "'", "’": "'", "“": '"', "”": '"', "\ufeff": None, "\u200b": None})


def parse(text: str) -> ParsedList:
    if len(text.encode(errors="replace")) > LARGEST_LIST:
        raise ListError("A list may be 5 MB at most.")
    found = ParsedList()
    category, in_notes = "", False
    unit: ParsedUnit | None = None
    for number, raw in enumerate(text.splitlines(), 1):
        line = one_line(unicodedata.normalize("NFC", raw.translate(_QUOTES))).lstrip("> ")
        name, points = _split_cost(line)
        if not line:
            in_notes = False
        elif in_notes or _FOOTER.match(line):
            continue
        elif line.startswith("++"):
            category, unit = _category(number, line), None
        elif not category:
            _read_heading(found, number, name, points)
        elif _EXTRAS.match(line):
            in_notes = line.lower().startswith("your notes")  # a note runs on, and may look like a unit
        elif unit and (bullet := _BULLET.match(line)):
            _add_option(unit, bullet[1])
        elif points is not None and name:
            found.units.append(unit := _unit(number, name, points, category))
            if len(found.units) > terms.MOST_UNITS:
                raise ListError(f"A list may have {terms.MOST_UNITS} units at most.")
        else:
            _not_used(found, number, line)
    if not found.units:
        raise ListError(
            "No units were found. In Old World Builder choose Export, then the regular list as text with its points, "
            "and paste all of it, with headings such as “++ Core Units ++”."
        )
    if found.stated_points not in (None, found.points):
        stated = figure(found.stated_points or 0)
        found.warnings.append(f"The list says {stated} points, but its units add up to {figure(found.points)}.")
    return found


def _split_cost(line: str) -> tuple[str, Decimal | None]:
    if not (cost := _COST.search(line)):
        return line, None
    return line[: cost.start()].strip(), Decimal(f"{re.sub('[, ]', '', cost[1])}.{cost[2] or 0}")


def _category(number: int, line: str) -> str:
    heading = _split_cost(line.strip("+ "))[0]
    if (word := heading.lower().removesuffix(" units")) in terms.CATEGORIES:
        return word
    raise ListError(f"Line {number}: “{heading[:60]}” is not a section that we know. Export the list in English.")


def _read_heading(found: ParsedList, number: int, text: str, points: Decimal | None) -> None:
    if points is not None and found.stated_points is None:
        found.name, found.stated_points = text[:NAME_LENGTH], points
    elif faction := next(filter(None, map(factions.known, text[:500].split(","))), None):
        found.faction = faction
    else:
        _not_used(found, number, text)


def _unit(number: int, text: str, points: Decimal, category: str) -> ParsedUnit:
    count = _COUNT.fullmatch(text)
    name, models = (count[2], int(count[1])) if count else (text, 1)
    if len(name) > NAME_LENGTH:
        raise ListError(f"Line {number}: a name may have {NAME_LENGTH} characters at most.")
    if not 1 <= models <= terms.MOST_MODELS:
        raise ListError(f"Line {number}: a unit has 1 to {terms.MOST_MODELS} models, and this has {models}.")
    return ParsedUnit(name, models, points, category)


def _add_option(unit: ParsedUnit, text: str) -> None:
    """The export starts a new bullet at every comma, even inside brackets, so an open bracket takes the next."""
    last = unit.options[-1] if unit.options else ""
    if last.count("[") + last.count("(") > last.count("]") + last.count(")") and len(last) < NAME_LENGTH:
        unit.options[-1] = f"{last}, {text}"
    elif text:
        unit.options.append(text)


def _not_used(found: ParsedList, number: int, line: str) -> None:
    if len(found.warnings) < 20:
        found.warnings.append(f"Line {number} was not used: “{line[:80]}”.")
    elif len(found.warnings) == 20:
        found.warnings.append("More lines were not used.")
