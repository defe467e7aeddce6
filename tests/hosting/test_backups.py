import json
import os
import zipfile
from datetime import timedelta
from io import StringIO

import psycopg
import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import connection
from django.utils import timezone
from rest_framework.test import APIClient

from campaigns.notices.push.models import Device
from clubs.models import Club, Image
from hosting.backups import archive, folder
from hosting.env import SetupError
from ledger.models import Chain, Entry
from rosters.models import Unit
from tests import posts as written
from tests import push
from tests.factories import PASSWORD


@pytest.fixture(autouse=True)
def home(settings, tmp_path):
    settings.HOME, settings.MEDIA_ROOT = tmp_path, tmp_path / "photos"
    return tmp_path


@pytest.fixture
def backup(home, aftermath):
    written.post(aftermath, "Tabs\tand\\slashes\nand \\. and ünïcödé 🎲")
    run("backup", home / "club.zip")
    return home / "club.zip"


def run(*line):
    call_command(*map(str, line), stdout=(out := StringIO()), stderr=out)
    return out.getvalue()


def everything():
    """But for the entry that a restore adds."""
    skipped = {"Chain", "Club", "Entry", "Aside"}
    return {m: list(m._base_manager.order_by("pk").values()) for m in apps.get_models() if m.__name__ not in skipped}


def rewritten(backup, name, change, *, true_digest=False):
    with zipfile.ZipFile(backup) as old:
        members = {each: old.read(each) for each in old.namelist()}
    members[name] = change(members[name])
    with zipfile.ZipFile(backup, "w") as new:
        manifest = members.pop(archive.MANIFEST)
        digests = {each: archive.add(new, each, [content]) for each, content in members.items()}
        new.writestr(
            archive.MANIFEST, json.dumps(json.loads(manifest) | {"files": digests}) if true_digest else manifest
        )


def test_a_restore_brings_back_every_row_and_picture_with_a_new_seed(club, aftermath, backup, home, settings):
    before, seed, picture = everything(), Chain.objects.get().next_seed, Image.objects.get().file.path
    with zipfile.ZipFile(backup) as zipped:
        assert not any(seed.encode() in zipped.read(name) for name in zipped.namelist())
    assert backup.stat().st_mode & 0o077 == 0
    aftermath.do("roll_injury", unit="Thane")
    later = written.post(aftermath).photos.get().image.file.path
    os.remove(picture)

    with pytest.raises(SetupError, match="add --force"):
        run("restore", backup)
    assert "entries and" in run("restore", backup, "--force")

    assert everything() == before
    assert (os.path.exists(picture), os.path.exists(later)) == (True, False)
    assert (home / "secret-key").read_text() == settings.SECRET_KEY
    assert Entry.objects.latest("seq").action == "replace_seed" and Chain.objects.get().next_seed not in ("", seed)
    (safety,) = (home / "backups").glob("before-restore-*.zip")
    assert any(later.endswith(name) for name in zipfile.ZipFile(safety).namelist())
    aftermath.do("roll_injury", unit="Thane")
    assert club.verify().recomputed == 1


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (lambda file: file.write_bytes(file.read_bytes()[:-500]), "cut short"),
        (lambda file: file.unlink(), "No such file"),
        (lambda file: rewritten(file, "tables/rosters_unit", bytes.lower), "tables/rosters_unit is missing or changed"),
        (lambda file: rewritten(file, "manifest.json", lambda text: text.replace(b'n": 1', b'n": 2')), "newer"),
        (lambda file: rewritten(file, "manifest.json", lambda text: text.replace(b"0001_", b"0999_", 1)), "newer"),
        (lambda file: rewritten(file, "manifest.json", lambda text: text.replace(b"photos/", b"../")), "contents"),
        (lambda file: rewritten(file, "tables/clubs_member", lambda _: b"", true_digest=True), "foreign key"),
        (
            lambda file: rewritten(
                file, "tables/rosters_unit", lambda t: t.replace(b"Thane", b"King"), true_digest=True
            ),
            "does not verify.*entry of unit",
        ),
    ],
)
def test_a_bad_backup_is_refused_with_the_cause_and_changes_nothing(backup, spoil, why):
    Club.objects.update(name="Since")
    before = everything()
    spoil(backup)
    with pytest.raises(SetupError, match=why):
        run("restore", backup, "--force")
    assert (everything(), Club.objects.get().name) == (before, "Since")


def test_a_backup_never_overwrites_another_kind_of_file(backup, home):
    (notes := home / "notes.txt").write_text("Mine")
    for target, why in ((notes, "left alone"), (home, "is a folder"), (home / "nowhere" / "a.zip", "No such file")):
        with pytest.raises(SetupError, match=why):
            run("backup", target)
    os.remove(Image.objects.get().file.path)
    assert "is missing from the data folder" in run("backup", backup)
    assert notes.read_text() == "Mine"


def test_a_backup_is_of_one_moment_and_a_running_server_stops_a_restore(
    transactional_db, club, dwarfs, home, monkeypatch
):
    options = {
        key: value
        for key, value in connection.get_connection_params().items()
        if key in ("dbname", "user", "host", "port", "password")
    }
    with psycopg.connect(autocommit=True, application_name="musterhall elsewhere", **options) as other:

        def add(zipped, name, chunks, add=archive.add, **more):
            if name == "tables/ledger_subject":
                other.execute("update rosters_unit set entry = 'Changed meanwhile'")
            return add(zipped, name, chunks, **more)

        monkeypatch.setattr(archive, "add", add)
        archive.make(home / "club.zip")
        assert set(Unit.unmasked.values_list("entry", flat=True)) == {"Changed meanwhile"}
        with pytest.raises(SetupError, match="Stop it first"):
            run("restore", home / "club.zip", "--force")
    assert b"Thane" in zipfile.ZipFile(home / "club.zip").read("tables/rosters_unit")


def test_one_backup_is_made_each_night_and_the_oldest_go(club, home, settings, monkeypatch):
    assert settings.NIGHTLY_BACKUPS == 7
    settings.NIGHTLY_BACKUPS = 0
    folder.nightly()
    assert folder.last_backup() is None
    settings.NIGHTLY_BACKUPS, start = 2, timezone.now().replace(hour=12) + timedelta(days=1)
    for hours in (0, 2, 14, 16, 18, 40):
        monkeypatch.setattr(timezone, "now", lambda hours=hours: start + timedelta(hours=hours))
        folder.nightly()
    days = [f"nightly-{start + timedelta(days=day):%Y-%m-%d}-04" for day in (1, 2)]
    assert [each.name[:21] for each in sorted((home / "backups").glob("*.zip"))] == days
    assert folder.last_backup()


def test_the_database_is_backed_up_before_a_migration_and_only_then(club, home):
    call_command("migrate", "rulings", verbosity=0)
    assert not (home / "backups").exists()
    call_command("migrate", "rulings", "zero", verbosity=0)
    (made,) = (home / "backups").glob("before-upgrade-*.zip")
    assert "tables/rulings_ruling" in zipfile.ZipFile(made).namelist()


@pytest.mark.parametrize(("flags", "status"), [((), 401), (("--keep-access",), 200)])
def test_a_restore_does_not_bring_back_a_revoked_token_or_invitation(club, home, flags, status):
    sent = {"name": club.organiser.member.user.username, "password": PASSWORD}
    token = APIClient().post("/api/v1/auth/sign-in/", sent).json()["token"]
    push.ids(club.organiser)
    run("backup", home / "club.zip")
    club.organiser.member.user.tokens.all().delete()

    run("restore", home / "club.zip", "--force", *flags)

    assert APIClient().get("/api/v1/clubs/", headers={"authorization": f"Token {token}"}).status_code == status
    assert (Club.objects.get().invitation == club.row.invitation) == bool(flags)
    assert Device.objects.exists() == bool(flags)
