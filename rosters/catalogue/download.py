"""Gets the army data from Old World Builder's public repository, in the background."""

import re
import time
from datetime import timedelta
from http.client import HTTPException
from urllib.error import HTTPError
from urllib.request import urlopen

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.db.models.functions import Now

from rosters.catalogue import data_files, storage
from rosters.catalogue.models import ArmyData
from rosters.lists.documents import children, text
from rosters.lists.parsed import LARGEST_LIST, ListError

SECONDS_FOR_A_FILE = 30.0
ABANDONED = timedelta(minutes=2)  # by a process that was stopped
FOLDER = "public/games/the-old-world"
ARMIES = f"src/assets/{data_files.ARMIES}.json"
SHARED = (f"{FOLDER}/{data_files.ITEMS}.json", f"src/components/rules-index/{data_files.INDEX}.json")


def ask(club_id: int) -> None:
    ArmyData.objects.get_or_create(club_id=club_id)
    idle = ArmyData.objects.filter(club=club_id, fetching=False)
    idle.update(fetching=True, worked_at=None, files_done=0, files=0, failure="")


def progress(club_id: int) -> ArmyData:
    return ArmyData.objects.filter(club=club_id).defer("items", "item_lists", "stat_lines").first() or ArmyData()


def work_due() -> None:
    due = ArmyData.objects.filter(Q(worked_at=None) | Q(worked_at__lt=Now() - ABANDONED), fetching=True)
    for club_id in due.values_list("club", flat=True):
        if due.filter(club=club_id).update(worked_at=Now()):  # unless another process has just taken it
            _fetch(club_id)


def _fetch(club_id: int) -> None:
    row, library = ArmyData.objects.filter(club=club_id), data_files.Library()
    try:
        library.add(_file_name(ARMIES), listing := _download(ARMIES))
        armies = {text(each, "id"): text(each, "name_en") for each in children(data_files.document(listing), "armies")}
        if len(armies) > data_files.MOST_FILES or not all(re.fullmatch(r"[a-z0-9-]{1,60}", army) for army in armies):
            raise ListError(f"{_file_name(ARMIES)}: Its list of armies is not as it used to be.")
        paths = {f"{FOLDER}/{army}.json": name or army for army, name in armies.items()} | dict.fromkeys(SHARED, "")
        for done, (path, faction) in enumerate(paths.items(), 1):
            row.update(files_done=done, files=len(paths) + 1, worked_at=Now())
            library.add(_file_name(path), _download(path), faction[:100])
    except ListError as problem:
        row.update(fetching=False, failure=f"{problem} The club's data is as it was.")
        return
    with transaction.atomic():
        storage.store(club_id, library)
        row.update(fetching=False, fetched_at=Now())


def _file_name(path: str) -> str:
    return path.rpartition("/")[2]


def _download(path: str) -> bytes:
    name, data, until = _file_name(path), b"", time.monotonic() + SECONDS_FOR_A_FILE
    try:
        with urlopen(f"{settings.ARMY_DATA_URL}/{path}", timeout=SECONDS_FOR_A_FILE) as reply:
            while len(data) <= LARGEST_LIST and (more := reply.read1(2**16)):
                data += more
                if time.monotonic() > until:
                    raise TimeoutError
    except HTTPError as problem:
        problem.close()
        raise ListError(f"{name}: The server answered with error {problem.code}.") from None
    except TimeoutError:
        raise ListError(f"{name}: It took more than {SECONDS_FOR_A_FILE:g} seconds to come.") from None
    except (OSError, HTTPException, ValueError):
        raise ListError(f"{name}: The server could not be reached. With no internet, upload the files.") from None
    return data
