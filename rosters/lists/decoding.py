"""Bytes to text, whichever program saved them."""

import codecs
from contextlib import suppress

from charset_normalizer import from_bytes

from rosters.lists.parsed import ListError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# A short list gives statistics too little to go on, so the builders' own words are looked for first.
_SIGNS = {
    "gb18030": ("分]", "单位", "角色", "武器"),
    "cp1250": ("pkt.]", "Jednostki", "Postacie"),
    "mac_roman": ("Unités", "Général", "Básicas", "Rüstung"),
    "cp850": ("Unités", "Général", "Básicas", "Rüstung"),
}


def decode(data: bytes) -> str:
    encoding = _encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeError:
        raise ListError(f"The file's text is damaged: it is not valid {encoding}. Save it again as UTF-8.") from None


def _encoding(data: bytes) -> str:
    if marked := next((name for mark, name in _MARKS if data.startswith(mark)), None):
        return marked
    start = data[:2000]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if abs(even - odd) > len(start) / 8:
        return "utf-16-be" if even > odd else "utf-16-le"
    if start.rstrip(b"\0").count(0) > 3 or data.startswith(b"%PDF"):
        raise ListError("This is not a list that can be read. Give text, JSON, .ros, .rosz, .csv or .xlsx.")
    with suppress(UnicodeError):
        data.decode()
        return "utf-8"
    for name, signs in _SIGNS.items():
        if any(sign.encode(name) in data for sign in signs):
            return name
    # Western text has a few accents among plain letters, and other scripts have little else.
    if sum(byte > 127 for byte in start) > len(start) / 4 and (guess := from_bytes(data[:100_000]).best()):
        return guess.encoding
    with suppress(UnicodeError):
        data.decode("cp1252")
        return "cp1252"
    return "mac_roman"


def mend(text: str) -> str:
    """Undo UTF-8 that was read as Windows text, and drop the marks that editors leave at the ends."""
    if any(sign in text for sign in ("Ã", "â€", "ï»¿", "Â")):
        with suppress(UnicodeError):
            text = text.encode("cp1252").decode()
    return text.lstrip("\ufeff").rstrip("\x1a\0")
