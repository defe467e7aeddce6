"""Cells as tidy text, and as numbers."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from clubs.cells import unguarded
from clubs.text import NAME_LENGTH, one_line, unmangled

Key = TypeVar("Key")
Value = TypeVar("Value")
Row = tuple[str, ...]
Lines = Iterable[tuple[int, Sequence[str]]]  # rows as the file has them, with their numbers

_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\xad"))
_NOTHING = {"null", "nan", "n/a", "#n/a", "#nv", "#ref!", "#value!", "-", "--", "–", "—"}
_NUMBER = re.compile(r"([-+]?[0-9.,]{1,30}(?:e[-+]?[0-9]{1,2})?)(?:pts?|points?|punkte|pkt|vps?|bps?|tps?|p)?\.?")
_GROUPED = re.compile(r"[-+]?[1-9][0-9]{0,2}([.,])[0-9]{3}(?:\1[0-9]{3})*")
_LARGEST = 1e9


class Memo(dict[Key, Value]):
    """Works out each distinct value once. A file's rows repeat a few values many times."""

    def __init__(self, work: Callable[[Key], Value]) -> None:
        self.work = work

    def __missing__(self, key: Key) -> Value:
        value = self[key] = self.work(key)
        return value


def tidy(cell: str) -> str:
    text = cell[: NAME_LENGTH * 5]
    if not text.isascii():
        text = unicodedata.normalize("NFC", unmangled(text).translate(_INVISIBLE))
    if "'" in text:
        text = unguarded(text)
    if text.startswith('="') and text.endswith('"'):
        text = text[2:-1]
    text = one_line(text)[:NAME_LENGTH].rstrip()
    return "" if text.lower() in _NOTHING and text != "Nan" else text


def plain(text: str) -> str:
    """Without case or accents."""
    if text.isascii():
        return text.lower()
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))


def number(text: str, *, grouped: bool = True) -> float | None:
    """With a decimal point or comma. `grouped` reads 1,234 and 1.234 as thousands."""
    found = _NUMBER.fullmatch(re.sub("[ '’]", "", text.lower()).replace("−", "-").replace("½", ".5"))
    if not found:
        return None
    digits = found[1]
    if grouped and _GROUPED.fullmatch(digits):
        digits = re.sub("[.,]", "", digits)
    elif "," in digits and "." in digits:
        digits = digits.replace(min(",.", key=digits.rfind), "")
    try:
        value = float(digits.replace(",", "."))
    except ValueError:
        return None
    return value + 0.0 if abs(value) < _LARGEST else None


def has_thousands(values: Iterable[str]) -> bool:
    """Whether 1.234 means thousands in a column, going by whether its other values are in the hundreds."""
    others = [found for text in values if not _GROUPED.fullmatch(text) and (found := number(text))]
    return not others or max(others) >= 100


def whole(text: str, most: int) -> int | None:
    value = number(text)
    return int(value) if value is not None and value % 1 == 0 and 0 <= value <= most else None
