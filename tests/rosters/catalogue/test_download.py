import io
import threading
import time
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from clubs.errors import Invalid
from rosters.catalogue import download, storage
from rosters.catalogue.lookup import search, shelves
from tests.rosters.catalogue.army_data import DATA, data_file, repository, stock

ARMY = "public/games/the-old-world/empire-of-man.json"
INDEX = "src/components/rules-index/rules-index-export.json"
DRIP = object()


@pytest.fixture
def served(settings):
    """What a stand-in for the builder's repository serves, by path."""
    files = repository()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            body = files.get(self.path[1:])
            self.send_response(404 if body is None else 200)
            self.end_headers()
            try:
                for part in [b" "] * 40 if body is DRIP else [body or b""]:
                    self.wfile.write(part)
                    time.sleep(0.05 * (body is DRIP))
            except OSError:
                pass

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        settings.ARMY_DATA_URL = f"http://127.0.0.1:{server.server_port}"
        yield files
        server.shutdown()


def fetch(club):
    path = f"/api/v1/clubs/{club.row.pk}/catalogue/"
    assert club.organiser.api.post(path + "fetch/").json()["fetch"]["fetching"]
    download.work_due()
    return club.organiser.api.get(path).json()["fetch"]


def cannon(club):
    return [(found.wounds, found.points) for found in search(club.row.pk, "cannon")]


def test_one_tap_gets_the_data_and_another_refreshes_it(club, served):
    page = f"/clubs/{club.row.pk}/catalogue/"
    assert "Asking Old World Builder" in club.organiser.web.post(page + "fetch/", follow=True).text
    download.work_due()
    assert cannon(club) == [(5, 110)] and "Refresh the army data" in club.organiser.web.get(page).text

    served[ARMY] = data_file(DATA | {"rare": [{"name_en": "Siege Cannon", "points": 125}]})
    assert fetch(club)["failure"] == "" and cannon(club) == [(5, 125)]


@pytest.mark.parametrize(
    ("path", "reply", "cause"),
    [
        (INDEX, None, "rules-index-export.json: The server answered with error 404"),
        (INDEX, b" " * 6_000_000, "5 MB at most"),
        (INDEX, b"<html>Sign in to the guest network", "a web page"),
        (INDEX, b'{"marshal": {"profile": []}}', "does not hold what a file of that name should"),
        (INDEX, DRIP, "took more than 0.5 seconds"),
        ("src/assets/the-old-world.json", b'{"armies": [{"id": "../x"}]}', "not as it used to be"),
    ],
    ids=range(6),
)
def test_a_bad_reply_says_so_and_keeps_the_old_data(club, served, monkeypatch, path, reply, cause):
    fetch(club)
    served |= {ARMY: data_file({"core": [{"name_en": "Militia", "points": 3}]}), path: reply}
    if reply is DRIP:
        monkeypatch.setattr(download, "SECONDS_FOR_A_FILE", 0.5)
    state = fetch(club)

    assert cause in state["failure"] and not state["fetching"]
    assert cannon(club) == [(5, 110)]


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for path, content in files.items():
            archive.writestr(f"builder-main/{path}", content)
    return [("download.zip", data.getvalue())]


def test_one_zip_does_the_same(club):
    others = {"public/games/older/skaven.json": b"?", "README.md": b"", "__MACOSX/._skaven.json": b"\0"}
    storage.upload(club.row.pk, zipped(repository() | others))
    assert cannon(club) == [(5, 110)] and len(shelves(club.row.pk)) == 1
    with pytest.raises(Invalid, match="holds no army data"):
        storage.upload(club.row.pk, zipped(others))


def test_stat_lines_that_come_later_mend_the_armies_already_stored(club):
    stock(club)
    assert cannon(club) == [(3, 110)]
    storage.upload(club.row.pk, [("rules-index-export (1).json", repository()[INDEX])])
    assert cannon(club) == [(5, 110)]


def test_the_real_files_are_fetched_whole(club, served, samples):
    folder = samples / "catalogue"
    served |= {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*.json")}
    state = fetch(club)
    found = search(club.row.pk)

    assert (state["failure"], state["files"], len(shelves(club.row.pk))) == ("", 21, 18)
    assert sum(each.profiled for each in found) / len(found) > 0.98
    assert {"Tomb King": 4, "Steam Tank": 10}.items() <= {each.entry: each.wounds for each in found}.items()
