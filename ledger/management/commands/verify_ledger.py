import codecs
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import connection

from clubs.models import Club
from ledger import verify


class Command(BaseCommand):
    help = "Check every club's log against its dice and the live tables, or check a downloaded log."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", type=Path, help="a log downloaded from a club's Log page")

    def handle(self, *args: Any, file: Path | None, **options: Any) -> None:
        if file:
            self._check_file(file)
            return
        clubs = (
            list(Club.objects.order_by("pk")) if Club._meta.db_table in connection.introspection.table_names() else []
        )
        problems = []
        for club in clubs:
            try:
                self.stdout.write(f"{club.name}: {verify.verify_club(club.pk)}.")
            except verify.Broken as problem:
                problems.append(f"{club.name}: {problem}")
        if problems:
            raise CommandError("\n".join(problems))
        if not clubs:
            self.stdout.write("There are no clubs yet.")

    def _check_file(self, file: Path) -> None:
        try:
            with file.open("rb") as start:
                wide = start.read(2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
            with file.open(encoding="utf-16" if wide else "utf-8-sig", errors="replace") as lines:
                club_id, report = verify.verify_file(lines)
        except OSError as error:
            raise CommandError(f"{file} cannot be read: {error.strerror}.") from None
        except verify.Broken as problem:
            raise CommandError(str(problem)) from None
        self.stdout.write(f"Club {club_id}: {report}. Its head is {report.head}.")
