import pytest
from django.http import QueryDict

from campaigns.rulebook import editor
from campaigns.rulebook.schema import sections
from clubs.errors import Forbidden, Invalid, Refusal
from ledger import reading
from ledger.actions import Stale
from rosters import composition, profiles
from rosters.models import ClubProfile, Roster
from tests.league import League

SHIPPED = composition.profiles()


@pytest.fixture
def do(club):
    return lambda verb, profile="old-world", by=club.organiser, **given: by.do(
        f"{verb}_profile", on=club.row.pk, profile=profile, **given
    )


def held(club, key="old-world"):
    return profiles.of_club(club.row.pk)[key]


def core_at(least):
    rows = [row.model_dump(mode="json") for row in SHIPPED["old-world"].shares]
    rows[1]["least"] = least
    return {"section": "shares", "rows": rows}


def test_an_edited_value_is_a_house_rule_and_is_undone(club, do):
    done = do("change", **core_at(33))

    assert club.said.endswith("Shares of the points limit (Core, At least, in percent: 25 → 33).")
    core = held(club).shares[1]
    assert (core.least, core.origin_of("least"), core.origin_of("most")) == (33, "house", "other")
    page = club.player("Pat").web.get(f"/clubs/{club.row.pk}/profiles/old-world/").content.decode()
    assert "was 25" in page and "Games Workshop" in page and "/edit/" not in page

    undone = club.organiser.do("undo", on=done.entry.pk)
    assert held(club) == SHIPPED["old-world"]
    assert all(f"profiles:{club.row.pk}" in reading.body_of(each.entry)["subjects"] for each in (done, undone))
    assert club.verify().entries == club.revision


def test_a_profile_that_is_reset_or_edited_back_follows_the_shipped_one_again(club, do):
    do("change", **core_at(33))
    do("change", **core_at(25))
    assert not ClubProfile.objects.exists()

    do("change", **core_at(40))
    do("rename", name="Our Old World")
    reset = do("reset")
    assert "40 → 25" in club.said and held(club) == SHIPPED["old-world"]
    with pytest.raises(Refusal, match="already has its shipped values"):
        do("reset")

    club.organiser.do("undo", on=reset.entry.pk)
    assert (held(club).name, held(club).shares[1].least) == ("Our Old World", 40)
    assert club.verify().entries == club.revision


def test_a_copy_has_its_own_limits_and_lists_are_checked_against_them(club, do):
    do("copy", name="Royal Clan")
    do("change", "royal-clan", section="entries", rows=[{"name": "Rangers", "most": 1, "per_points": 1000}])

    rangers = [composition.Choice(name="Rangers", category="core", points=100)] * 3
    for key, found in (("royal-clan", True), ("old-world", False)):
        rules = [breach.rule for breach in composition.check(rangers, held(club, key), 2000).breaches]
        assert ("Army book limit: at most 2" in rules) == found
    assert held(club, "royal-clan").entries[0].origin == "house"
    assert held(club, "royal-clan").shares[0].origin == "other"


def test_a_clubs_own_profile_stands_in_for_one_that_ships_later(club, do):
    do("copy", name="Our melee")
    own = ClubProfile.objects.get()
    ClubProfile.objects.update(key="grand-melee", data=own.data | {"key": "grand-melee"})
    assert held(club, "grand-melee").name == "Our melee"

    do("reset", "grand-melee")
    assert held(club, "grand-melee") == SHIPPED["grand-melee"]


def test_names_and_keys_never_clash(club, do):
    do("copy", name="8th")
    do("copy", "8th-2", name="矮人")
    do("remove", "own")
    do("copy", name="矮人")

    assert list(profiles.of_club(club.row.pk))[len(SHIPPED) :] == ["8th-2", "own-2"]
    with pytest.raises(Refusal, match="Another profile is called 8TH"):
        do("rename", name="8TH")


def test_a_profile_in_use_is_neither_removed_nor_undone(club, do, dwarfs):
    copied = do("copy", name="Royal Clan " + "long " * 30)
    key = ClubProfile.objects.get().key
    Roster.unmasked.update(profile=key)

    for attempt in (lambda: do("remove", key), lambda: club.organiser.do("undo", on=copied.entry.pk)):
        with pytest.raises(Refusal, match="A list or a campaign uses") as refusal:
            attempt()
        assert "Bhurali" not in refusal.value.message
    with pytest.raises(Refusal, match="shipped profile cannot be removed"):
        do("remove")

    Roster.unmasked.update(profile="")
    removed = do("remove", key)
    assert key not in profiles.of_club(club.row.pk)
    club.organiser.do("undo", on=removed.entry.pk)
    assert key in profiles.of_club(club.row.pk)


def test_organisers_of_a_campaign_edit_and_only_the_same_profile_goes_stale(club, do):
    pat = club.player("Pat")
    with pytest.raises(Forbidden):
        do("rename", by=pat, name="Mine")
    club.organiser.do("change_campaign", organisers=[pat.member.pk])
    seen = club.revision
    first = do("change", **core_at(33))

    with pytest.raises(Stale):
        do("change", by=pat, seen=seen, **core_at(40))
    do("rename", "8th", by=pat, seen=seen, name="Eighth")
    club.organiser.do("undo", on=first.entry.pk)
    assert held(club, "8th").name == "Eighth"


def test_a_row_with_no_name_is_told_by_what_it_applies_to(club, do):
    rows = [row.model_dump(mode="json") for row in SHIPPED["ninth-age"].copies]
    rows[4]["most"] = 5
    do("change", "ninth-age", section="copies", rows=rows)

    assert "(Core (Standard), Copies of one entry, at most: 4 → 5)" in club.said


@pytest.mark.parametrize(
    ("section", "rows", "complaint"),
    [
        ("shares", [{"name": "Core", "categories": ["core"], "least": "a lot"}], r"row 1 \(Core\).*whole number"),
        ("shares", [{"name": "Core", "categories": []}], "Counts: tick at least one"),
        ("sizes", [], "first change the rows that use it"),
        ("basics", [{"unchecked": [" "]}], "cannot be empty"),
        ("units", [], "send one row"),
        ("credit", [{}], "The sections of the rules are"),
    ],
)
def test_a_wrong_value_is_named(do, section, rows, complaint):
    with pytest.raises(Invalid, match=complaint):
        do("change", "ninth-age", section=section, rows=rows)


def test_saving_any_form_untouched_changes_nothing(club, do):
    for key, profile in SHIPPED.items():
        for section in sections(composition.Profile).values():
            posted = QueryDict(mutable=True)
            for row in editor.form_rows(section, profile):
                posted.update({"rows": row.prefix, f"{row.prefix}-key": row.key})
                for box in row.boxes:
                    if box.value.kind == "ticks":
                        posted.setlist(box.name, list(box.held))
                    elif box.held is not False:
                        posted[box.name] = str(box.held)
            assert do("change", key, section=section.key, rows=editor.posted_rows(section, posted)).entry is None


def test_the_api_copies_edits_and_reads(club):
    api, base = club.organiser.api, f"/api/v1/clubs/{club.row.pk}"
    made = api.post(f"{base}/copy-profile/", {"profile": "old-world", "name": "Royal Clan"}).json()["id"]
    assert api.post(f"{base}/change-profile/", {"profile": "royal-clan", **core_at(33)}).status_code == 200

    first, *_, last = api.get(f"{base}/profiles/").json()
    assert (first["id"], first["own"], last["id"], last["own"]) == (None, False, made, True)
    assert last["values"]["shares"][1]["origins"] == {"least": "house"}
    offers = {each["action"]: each["choices"]["profile"] for each in api.get(f"{base}/profile-actions/").json()}
    assert offers["remove_profile"] == ["royal-clan"] and "reset_profile" not in offers


def test_a_profile_that_a_league_will_check_lists_by_stays(club, do):
    copied = do("copy", name="Highlander")
    League(club, 2, lists="checked", profile="highlander")
    for attempt in (lambda: do("remove", "highlander"), lambda: club.organiser.do("undo", on=copied.entry.pk)):
        with pytest.raises(Refusal, match="or a campaign"):
            attempt()


def test_a_profile_that_only_a_campaigns_rules_name_stays_until_they_change(club, do):
    olive, copied = club.organiser, do("copy", name="Highlander")
    war = olive.do("start_campaign", on=club.row.pk, name="The Long War", system="warlords").result
    olive.do("change_rules", on=war, values={"start.profile": "highlander"})
    for attempt in (lambda: do("remove", "highlander"), lambda: olive.do("undo", on=copied.entry.pk)):
        with pytest.raises(Refusal, match="or a campaign"):
            attempt()

    olive.do("change_rules", on=war, values={"start.profile": "8th"})
    do("remove", "highlander")
    assert "highlander" not in profiles.of_club(club.row.pk)
