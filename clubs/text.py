"""Limits on what people type, and small pieces of English."""

import re
from collections.abc import Iterable
from contextlib import suppress
from decimal import Decimal

from bs4.dammit import UnicodeDammit

NAME_LENGTH = 200
NOTE_LENGTH = 2000
STORY_LENGTH = 50_000

_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Drop control characters, and the marks that would reverse the text around a name."""
    return _UNPRINTABLE.sub("", text)


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def figure(number: Decimal | int) -> str:
    """2397.00 as "2,397", and 4.50 as "4.5"."""
    return f"{number:,.2f}".rstrip("0").rstrip(".")


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def listed(names: Iterable[str], last: str = "and") -> str:
    *most, final = list(names) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def a(noun: str) -> str:
    if noun.endswith("s") and not noun.endswith(("ss", "us")):
        return noun
    return f"{'an' if noun[:1].lower() in 'aeiou' else 'a'} {noun}"


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def decoded(data: bytes) -> str:
    """As people save text: UTF-16 with its mark, UTF-8, or else Windows' Western code page."""
    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def unmangled(text: str) -> str:
    """Undo a paste of UTF-8 that was read as Windows text, and drop the marks that editors leave at the ends."""
    if any(sign in text for sign in ("Ã", "â€", "ï»¿", "Â")):
        with suppress(UnicodeError):
            text = text.encode("cp1252").decode()
    return text.lstrip("\ufeff").rstrip("\x1a\0")
