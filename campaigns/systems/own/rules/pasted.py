"""Reads a chart that was copied from a document or a spreadsheet."""

import csv
import re
from contextlib import suppress
from itertools import pairwise
from typing import Any

from campaigns.systems.own.rules.design import FORMULAS, MOST_BLOCKS, totals

# A sign that has a space before it and a digit after belongs to the result, as in "4 +1 Leadership".
_ROW = re.compile(
    r"""[|"\s*•(]*(?P<low>\d{1,5})(?![\dD])(?:(?=\s+[-–−+]\d)|\ *
    (?:(?:[-–—−]|to|or|,|/)\ *(?P<high>\d{1,5})(?!\w)
      |(?P<up>\+|or\ (?:more|higher|above))|(?P<down>or\ (?:less|lower|below)))?)
    (?:[|"\s*.:;,)—]|[-–](?!\d))*(?P<text>.*)""",
    re.VERBOSE | re.IGNORECASE,
)
_SPAN = re.compile(r"\d+ *([-–—−] *\d+|\+)?")
_RULE = re.compile(r"[|\s:+=,;-]*|```\w*")
_DICE = re.compile(r"\b(2D6|3D6|D66|D20|D10|D6|D3)\b", re.IGNORECASE)


def _plain(text: str) -> str:
    cells = (cell.strip(' "*').replace("**", "") for cell in re.split(r"[\t|]", text))
    return " ".join(": ".join(filter(None, cells)).split())[:2000]


def _as_a_table(lines: list[str]) -> list[str] | None:
    """If they are a spreadsheet's rows, each with its number or range first and tabs between its cells."""
    for separator in "\t;,":
        cells = csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True)
        rows = [[" ".join(cell.split()) for cell in row] for row in cells]
        spans = [[at for at, cell in enumerate(row) if _SPAN.fullmatch(cell)] if row[1:] else [] for row in rows]
        first = next((at for at, found in enumerate(spans) if found), len(rows))
        columns = sorted(set.intersection(*map(set, spans[first:]))) if rows[first + 1 :] else []
        # "1,2 Dead" is a range, and not two cells.
        if not columns or (separator == "," and all(re.match(r"\d+,\s*\d+ ", line) for line in lines[first:])):
            continue
        at, body = columns[0], rows[first:]
        ends = [(row[at], row[at + 1]) for row in body] if at + 1 in columns else []
        if ends and all(a.isdecimal() and b.isdecimal() and int(a) + 1 == int(b) for (_, a), (b, _) in pairwise(ends)):
            body = [[*row[:at], "-".join(row[at : at + 2]), *row[at + 2 :]] for row in body]  # From and To
        return [*lines[:first], *("\t".join([row[at], *row[:at], *row[at + 1 :]]) for row in body)]
    return None


def chart(text: str) -> dict[str, Any]:
    """Its fields. Lines before the first number are its heading; with no numbers, each line is a row to pick."""
    lines = [line for line in text.lstrip("\ufeff").replace("\xa0", " ").splitlines() if not _RULE.fullmatch(line)]
    with suppress(csv.Error):
        lines = _as_a_table(lines) or lines
    bands: list[dict[str, Any]] = []
    heading = ""
    for line in lines:
        found = _ROW.fullmatch(line)
        # In a chart that counts up, a lower number belongs to the row above, as in "Roll again: 1-3…".
        if found and not (bands[1:] and bands[0]["low"] < bands[-1]["low"] >= int(found["low"])):
            low = int(found["low"])
            high = None if found["up"] else int(found["high"] or low)
            bands.append({"low": 1 if found["down"] else low, "high": high, "text": _plain(found["text"])})
        elif bands:
            bands[-1]["text"] = _plain(f"{bands[-1]['text']} {line}")
        else:
            heading += f" {line}"
    if not lines or len(bands or lines) > MOST_BLOCKS:
        raise ValueError(f"Paste 1 to {MOST_BLOCKS} rows, each on a line that starts with its number or range.")
    if not bands:
        return {"use": "picked", "bands": [{"text": _plain(line)} for line in lines]}
    named = _DICE.search(heading)
    return {"use": "rolled", "dice": named[1].upper() if named else _dice_for(bands), "bands": bands}


def _dice_for(bands: list[dict[str, Any]]) -> str:
    ends = [min(band["low"] for band in bands), max(band["high"] or band["low"] for band in bands)]
    usual = "2D6" if ends[0] == 2 and ends[1] <= 12 else "D6"
    return next((dice for dice in FORMULAS if [totals(dice)[0], totals(dice)[-1]] == ends), usual)
