import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.play import Club


def exported(club):
    return club.organiser.web.get(f"/campaigns/{club.campaign}/rules.json").text


def upload(club, raw):
    sent = {"file": SimpleUploadedFile("pack.json", raw)}
    return club.organiser.web.post(f"/campaigns/{club.campaign}/import-rules/", sent)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_pack_survives_export_and_import(club, encoding):
    club.house_rules(renown__bonus=4, injuries__0__name="Tót")
    other = Club("Rivals")
    assert upload(other, exported(club).replace("\n", "\r\n").encode(encoding)).status_code == 302
    assert exported(other) == exported(club)


def test_a_file_cannot_pass_a_changed_value_off_as_published(club):
    address = f"/api/v1/campaigns/{club.campaign}"
    data = club.organiser.api.get(f"{address}/rules-file/").json()
    data["renown"]["bonus"] = 9
    club.organiser.api.post(f"{address}/import-rules/", {"text": json.dumps(data)}, format="json")
    renown = json.loads(exported(club))["renown"]
    assert (renown["bonus"], renown["origins"]["bonus"]) == (9, "house")


REFUSED = {
    "another game system (warlords)": b'{"format": 1, "system": "warlords"}',
    "newer format": b'{"format": 2, "system": "conquest"}',
    "must be a whole number": b'{"format": "1", "system": "conquest"}',
    "over 64 levels deep": b"[" * 65 + b"]" * 65,
    "over 1 MB": b" " * (1024 * 1024 + 1),
    "not valid JSON: see line 2": b'{\n"format": ',
    "not a rule pack": b"[]",
    "not UTF-8 or UTF-16": b"\x89PNG\xff",
    "Starting sizes: it is missing": b'{"format": 1, "system": "conquest"}',
    "That is empty": b"\n",
}


@pytest.mark.parametrize("why", REFUSED)
def test_a_bad_file_is_refused_with_its_cause(club, why):
    reply = upload(club, REFUSED[why])
    assert reply.status_code == 400
    assert why in reply.text
