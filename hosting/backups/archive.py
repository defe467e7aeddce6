"""The backup file: a zip of every table, the pictures and the secret key. docs/backups.md describes the format."""

import hashlib
import json
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from io import BufferedReader
from pathlib import Path
from typing import Annotated, Any, Literal, cast

from pydantic import BaseModel, StringConstraints, ValidationError

from hosting.env import SetupError

FORMAT, VERSION = "musterhall-backup", 1
MANIFEST, KEY = "manifest.json", "secret-key"
CHUNK = 1 << 20

# Nothing in a name can lead out of the data folder.
Member = Annotated[str, StringConstraints(pattern=r"^(secret-key|tables/\w+|photos/\d+/[\w-]+\.\w+)$")]


class Table(BaseModel):
    columns: list[str]
    last_id: int | None  # handed out so far, so that no id is ever used twice


class Manifest(BaseModel):
    format: Literal["musterhall-backup"] = "musterhall-backup"
    version: int = VERSION
    made_at: str
    migrations: list[tuple[str, str]]
    tables: dict[str, Table]
    files: dict[Member, str]  # each member's SHA-256


def add(archive: zipfile.ZipFile, name: str, chunks: Iterable[Any], *, compress: bool = True) -> str:
    """Returns the SHA-256."""
    info, digest = zipfile.ZipInfo(name), hashlib.sha256()
    info.compress_type = zipfile.ZIP_DEFLATED if compress else zipfile.ZIP_STORED
    info.external_attr = 0o600 << 16
    with archive.open(info, "w", force_zip64=True) as member:
        for chunk in chunks:
            digest.update(chunk)
            member.write(chunk)
    return digest.hexdigest()


def chunks_of(archive: zipfile.ZipFile, name: str) -> Iterator[bytes]:
    with archive.open(name) as member:
        while chunk := member.read(CHUNK):
            yield chunk


def is_backup(file: Path) -> bool:
    try:
        with zipfile.ZipFile(file) as archive:
            return json.loads(archive.read(MANIFEST))["format"] == FORMAT
    except (OSError, zipfile.BadZipFile, zlib.error, KeyError, ValueError, TypeError):
        return False


@contextmanager
def checked(file: Path) -> Iterator[tuple[zipfile.ZipFile, Manifest]]:
    """Opens a backup, once every part of it has been read and found whole."""
    try:
        archive = zipfile.ZipFile(file)
    except OSError as error:
        raise SetupError(f"{file} cannot be read: {error.strerror}.") from None
    except (zipfile.BadZipFile, NotImplementedError):
        raise SetupError(f"{file} is not a Musterhall backup, or was cut short.") from None
    with archive:
        manifest = _manifest(archive, file)
        for name in {*manifest.files, *(f"tables/{table}" for table in manifest.tables)}:
            if name not in manifest.files or _digest(archive, name) != manifest.files[name]:
                raise SetupError(f"{file} is damaged: {name} is missing or changed. Try another backup.")
        yield archive, manifest


_UNREADABLE = (KeyError, OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error)


def _manifest(archive: zipfile.ZipFile, file: Path) -> Manifest:
    try:
        found = dict(json.loads(archive.read(MANIFEST)))
    except (*_UNREADABLE, TypeError):
        raise SetupError(f"{file} is not a Musterhall backup, or its list of contents is damaged.") from None
    if found.get("format") != FORMAT:
        raise SetupError(f"{file} is not a backup. A download of a club's data lacks its accounts and secrets.")
    if found.get("version") != VERSION:
        raise SetupError(f"{file} was made by a newer Musterhall. Upgrade, and then restore it.")
    try:
        return Manifest.model_validate(found)
    except ValidationError:
        raise SetupError(f"{file} is damaged: its list of contents cannot be read.") from None


def _digest(archive: zipfile.ZipFile, name: str) -> str | None:
    try:
        with archive.open(name) as member:
            return hashlib.file_digest(cast("BufferedReader", member), "sha256").hexdigest()
    except _UNREADABLE:
        return None
