"""Writing a backup from one snapshot of the database, so that play can go on meanwhile."""

import os
import tempfile
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from django.conf import settings
from django.db import connection, transaction
from django.utils import timezone
from psycopg import sql

from hosting.backups import archive, tables
from hosting.env import SetupError

TRIES = 3
# With it, whoever got hold of a backup could foresee the club's next roll. A restore makes a new one.
_BLANKED = ("ledger_chain", "next_seed")


@dataclass(frozen=True)
class Made:
    pictures: int
    lost: list[str]  # files that the database names and the photos folder lacks


def make(file: Path) -> Made:
    """Nothing appears under that name until it is whole, and on the disk."""
    if file.is_dir():
        raise SetupError(f"{file} is a folder. Name the file to make, such as {file / 'club.zip'}.")
    if file.exists() and file.stat().st_size and not archive.is_backup(file):
        raise SetupError(f"{file} exists and is not a backup, so it was left alone. Choose another name.")
    if not tables.applied_migrations():
        raise SetupError("There is nothing to back up yet. Check MUSTERHALL_HOME or DATABASE_URL.")
    try:
        with tempfile.TemporaryDirectory(dir=file.parent, prefix=".backup-") as folder:
            draft = Path(folder) / "draft"
            draft.touch(0o600)
            # A picture deleted just after the snapshot is missing too, and the next snapshot does not name it.
            for _ in range(TRIES):
                with draft.open("wb") as out:
                    made = _write(out)
                    out.flush()
                    os.fsync(out.fileno())
                if not made.lost:
                    break
            draft.replace(file)
    except OSError as error:
        raise SetupError(f"{file} could not be written: {error.strerror}.") from None
    return made


def _write(out: IO[bytes]) -> Made:
    outermost = not connection.in_atomic_block
    with transaction.atomic(), connection.cursor() as cursor, zipfile.ZipFile(out, "w") as zipped:
        if outermost:
            cursor.execute("set transaction isolation level repeatable read, read only")
        cursor.execute("set local datestyle = 'iso'; set local statement_timeout = 0")
        migrations, columns, files, lost = tables.applied_migrations(), tables.columns(), {}, []
        for path in tables.pictures() if "clubs_image" in columns else []:
            try:
                content = (settings.MEDIA_ROOT / path).read_bytes()
            except FileNotFoundError:
                lost.append(path)
            else:
                files[f"photos/{path}"] = archive.add(zipped, f"photos/{path}", [content], compress=False)
        pictures = len(files) // 2
        for table, its_columns in columns.items():
            wanted = (sql.Literal("") if (table, each) == _BLANKED else sql.Identifier(each) for each in its_columns)
            query = sql.SQL("copy (select {} from {}) to stdout").format(
                sql.SQL(", ").join(wanted), sql.Identifier(table)
            )
            with cursor.copy(query) as rows:
                files[f"tables/{table}"] = archive.add(zipped, f"tables/{table}", rows)
        if not os.environ.get("MUSTERHALL_SECRET_KEY"):
            files[archive.KEY] = archive.add(zipped, archive.KEY, [settings.SECRET_KEY.encode()])
        described = {
            name: archive.Table(columns=each, last_id=tables.last_id(name, each)) for name, each in columns.items()
        }
        manifest = archive.Manifest(
            made_at=timezone.now().isoformat(timespec="seconds"), migrations=migrations, tables=described, files=files
        )
        archive.add(zipped, archive.MANIFEST, [manifest.model_dump_json(indent=1).encode()])
    return Made(pictures, lost)
