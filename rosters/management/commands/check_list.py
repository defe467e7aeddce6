import json
from decimal import Decimal
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from clubs.text import counted, figure
from rosters import composition, intake
from rosters.catalogue import data_files, recognition
from rosters.catalogue.models import is_elsewhere
from rosters.lists import reader
from rosters.lists.parsed import LARGEST_LIST, ListError, ParsedList

_OF_A_UNIT = ("name", "models", "points", "category", "wounds")
_OF_A_BREACH = ("key", "rule", "units", "amount", "message")


class Command(BaseCommand):
    help = "Read army lists and print what they hold. Nothing is stored."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE")
        parser.add_argument("--profile", choices=list(composition.profiles()), help="instead of the file's own rule")
        parser.add_argument("--points", type=int, help="the game's points limit, if the file does not give it")
        parser.add_argument(
            "--data", type=Path, metavar="FOLDER", help="Old World Builder's army data, to look units up in"
        )
        parser.add_argument("--json", action="store_true", help="print one line of JSON for each file")

    def handle(self, *args: str, **options: Any) -> None:
        if options["points"] is not None and not 1 <= options["points"] <= 99_999:
            raise CommandError("--points is from 1 to 99999.")
        unread, library = 0, _library(options["data"])
        for name in options["files"]:
            try:
                found = _informed(_read(name), library)
                report = {"file": name, **_report(found, options["profile"], options["points"])}
            except ListError as problem:
                report = {"file": name, "error": str(problem)}
                unread += 1
            self.stdout.write(json.dumps(report, default=_number) if options["json"] else self._printable(report))
        if unread:
            raise CommandError(f"{counted(unread, 'file')} could not be read.")

    def _printable(self, report: dict[str, Any]) -> str:
        encoding = getattr(self.stdout, "encoding", None) or "utf-8"
        return _readable(report).encode(encoding, "backslashreplace").decode(encoding)


def _read(name: str) -> ParsedList:
    try:
        with Path(name).open("rb") as file:
            data = file.read(LARGEST_LIST + 1)
    except OSError as problem:
        raise ListError(f"The file cannot be opened: {problem.strerror}.") from None
    return reader.read(data)


def _library(folder: Path | None) -> data_files.Library:
    library = data_files.Library()
    try:
        for name, path in data_files.among(map(str, folder.rglob("*.json") if folder else ())).items():
            library.add(name, Path(path).read_bytes())
    except (ListError, OSError) as problem:
        raise CommandError(f"--data: {problem}") from None
    if folder and not library.armies:
        raise CommandError(f"--data: {folder} holds no army's data file, such as skaven.json.")
    data_files.profile(library.entries, library.stat_lines)
    return library


def _informed(found: ParsedList, library: data_files.Library) -> ParsedList:
    """With each unit's Wounds, as an import would give them."""
    brought = intake.bring(found)
    if is_elsewhere(brought["game"], faction := recognition.faction_of(brought)):
        library = data_files.Library()
    known = recognition.Knowledge(faction, library.entries, library.items, library.item_lists)
    informed = known.informed(brought)
    for unit, fields, guessed in zip(found.units, informed["units"], informed["guessed"], strict=True):
        unit.wounds, unit.traits = fields["wounds"], fields["traits"]
        unit.category = unit.category if "category" in guessed else fields["category"]
    return found


def _number(points: Decimal) -> int | float:
    return float(points) if points % 1 else int(points)


def _check(found: ParsedList, asked: str | None, points: int | None) -> composition.Report | None:
    """Against the profile that was asked for, or else the one that the file names."""
    known, key, limit = composition.profiles(), asked or found.profile, points or found.points_limit
    if asked and not limit:
        raise ListError("Give the game's points limit with --points, since the list does not say it.")
    if key in known and limit:
        found.warnings += composition.overruled(found, key, known)
        return composition.check(composition.from_parsed(found), known[key], limit)
    if key in known:
        found.warnings.append(f"The list is for {known[key].name}. Give --points to check it against that.")
    elif key or points:
        found.warnings.append("The list names no composition rules that we ship. Give --profile to check it.")
    return None


def _report(found: ParsedList, profile: str | None, limit: int | None) -> dict[str, Any]:
    checked = _check(found, profile, limit)
    breaches, notes = (checked.breaches, checked.notes) if checked else ((), ())
    secret = all(unit.points is None for unit in found.units)
    return {
        "faction": found.faction,
        "points": None if secret else found.points,
        "units": [{name: getattr(unit, name) for name in _OF_A_UNIT} for unit in found.units],
        "breaches": [{name: getattr(each, name) for name in _OF_A_BREACH} for each in breaches],
        "warnings": [*found.warnings, *notes],
    }


def _readable(report: dict[str, Any]) -> str:
    if "error" in report:
        return f"{report['file']}: {report['error']}"
    total = "points not given" if report["points"] is None else f"{figure(report['points'])} points"
    faction = report["faction"] or "faction unknown"
    rows = [f"{report['file']}: {faction}, {counted(len(report['units']), 'unit')}, {total}"]
    for unit in report["units"]:
        points = "" if unit["points"] is None else figure(unit["points"])
        rows.append(f"  {points:>6}  {unit['category']:<11} {unit['models']:>3}  {unit['name']}")
    rows += [f"  Breach: {breach['message']}" for breach in report["breaches"]]
    return "\n".join(rows + [f"  Warning: {warning}" for warning in report["warnings"]])
