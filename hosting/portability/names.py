"""Finding one person's names in typed text, without mistaking other words, rules or people for them."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

FORMER = re.compile(r"Former member (\d+)")
# First names that the log's own sentences could use as words.
_ORDINARY = {"art", "bill", "chance", "grant", "guy", "king", "lance", "mark", "max", "may", "rob", "victor", "will"}
_KEY = re.compile(r"[a-z0-9_:/-]+")


def strings_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from strings_in(inner)


def clue(name: str) -> str:
    """A part of the name that reads the same in JSON and in any locale, for the database to narrow a search by."""
    return max(re.findall("[A-Za-z0-9]+", name), key=len, default="")


def _any_of(patterns: Iterable[str]) -> str:
    return "|".join(sorted(patterns, key=lambda each: (-len(each), each))) or "(?!)"


def _spellings(name: str, *, loosely: bool) -> str:
    """One word counts only as a name is written, so that Will's leaving does not touch "will"."""
    ordinary = name.casefold() in _ORDINARY
    if " " in name or (loosely and not ordinary):
        return "(?i:{})".format(r"\s+".join(map(re.escape, name.split())))
    return _any_of(map(re.escape, {name.capitalize(), name.upper(), *([] if ordinary else [name])}))


class Renaming:
    """`spared` is text that means something else, such as "Ann Smith" or "Iron Will". A name that is itself spared
    cannot be told from its namesake, and is left alone."""

    def __init__(self, names: Iterable[str], new: str, spared: Iterable[str]) -> None:
        others = set(spared)
        taken = {each.casefold() for each in others}
        self.new = new
        self.names = {name for name in names if sum(map(str.isalpha, name)) > 1 and name.casefold() not in taken}
        loose = _any_of(_spellings(name, loosely=True) for name in self.names)
        longer = _any_of(re.escape(each) for each in others if re.search(rf"(?<!\w)(?:{loose})(?!\w)", each))
        strict = _any_of(_spellings(name, loosely=False) for name in self.names)
        self._strict, self._loose = (self._compile(names, longer) for names in (strict, loose))

    @staticmethod
    def _compile(names: str, longer: str) -> re.Pattern[str]:
        return re.compile(rf"(?<!\w)(?:(?P<spared>{FORMER.pattern}|(?i:{longer}))|{names})(?!\w)")

    def text(self, text: str) -> str:
        return self._strict.sub(lambda found: found["spared"] or self.new, text)

    def value(self, value: Any, *, game_state: bool) -> Any:
        """Inside game state's lists and objects, keys are the code's own words and must stay as they are."""
        if isinstance(value, str):
            return self.text(value)

        def inner(each: Any) -> Any:
            is_key = game_state and isinstance(each, str) and _KEY.fullmatch(each)
            return each if is_key else self.value(each, game_state=game_state)

        if isinstance(value, dict):
            return {key if game_state else self.text(key): inner(each) for key, each in value.items()}
        return [inner(each) for each in value] if isinstance(value, list) else value

    def appears_in(self, value: Any) -> bool:
        """In any case of letters, as in a pasted message."""
        return any(not found["spared"] for text in strings_in(value) for found in self._loose.finditer(text))
