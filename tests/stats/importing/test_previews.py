"""What an organiser is shown and asked before anything is added."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from clubs.models import Member
from stats import reading
from stats.importing.models import Content, Upload
from stats.models import Event, Faction, Game, Player
from tests.play import Club
from tests.stats.importing.results import HEAD, OPEN, bring, dropped, games, records, send, tell

SIDES = (
    "Round,Player,Faction,Opponent,Result\n"
    "1,Ann,Skaven,Bob,Win\n1,Bob,Lizardmen,Ann,Win\n2,Ann,Skaven,Bob,Draw\n2,Bob,Lizardmen,Ann,Draw\n"
)


@pytest.fixture
def olive(club):
    return club.organiser


def test_a_preview_counts_with_row_numbers_and_stores_nothing(olive):
    preview = send(olive, OPEN)["preview"]

    assert (preview["added"], preview["skipped"]) == (3, [])
    assert preview["dropped"] == [{"reason": "mirror matches", "count": 1, "rows": [3]}]
    assert preview["lacking"] == ["country", "kind", "points_limit", "source"]
    assert [model.objects.count() for model in (Game, Event, Player, Faction)] == [0, 0, 0, 0]


def test_corrected_columns_are_remembered_by_that_club_alone(olive):
    text = "Aa,Bb,Cc,Dd\nSkaven,Lizardmen,3,1\n"
    roles = ["opponent_faction", "faction", "score", "opponent_score"]
    bring(olive, text, layout="games", columns=[{"role": role} for role in roles], factions={"*": "unknown"})

    def roles_for(player):
        return [column["role"] for column in send(player, text.replace("3,1", "0,9"))["preview"]["columns"]]

    assert records(olive.club) == {"Lizardmen": (1, 0, 0), "Skaven": (0, 0, 1)}
    assert roles_for(olive) == roles != roles_for(Club("Rivals").organiser)


def test_a_date_that_reads_two_ways_must_be_settled(olive):
    upload = send(olive, HEAD + "Cup,03/04/2026,1,Ann,Bob,Skaven,Lizardmen,2,1\n")
    assert "03/04/2026" in tell(olive, upload, "publish-results")["error"]["message"]
    assert not Game.objects.exists()

    tell(olive, upload, "correct", day_first=False)
    tell(olive, upload, "publish-results")
    assert str(Event.objects.get().starts_on) == "2026-03-04"


def test_a_near_miss_is_only_suggested_and_the_answer_is_remembered(olive):
    upload = send(olive, OPEN.replace("Lizardmen", "Lizzardmen"))
    (asked,) = (each for each in upload["preview"]["factions"] if each["doubtful"])
    assert (asked["faction"], asked["suggestion"], upload["preview"]["added"]) == (None, "Lizardmen", 1)
    assert "not a faction" in tell(olive, upload, "correct", factions={asked["typed"]: "Newts"})["error"]["message"]

    assert tell(olive, upload, "correct", factions={asked["typed"]: "Lizardmen"})["preview"]["added"] == 3
    autumn = OPEN.replace("Lizardmen", "LIZZARDMEN").replace("Spring", "Autumn").replace("-04-", "-10-")
    assert send(olive, autumn)["preview"]["added"] == 1
    tell(olive, upload, "publish-results")
    assert send(olive, autumn)["preview"]["added"] == 3


def test_rows_that_disagree_count_once_someone_decides_even_later(club, olive):
    bring(olive, SIDES)
    assert (records(club)["Skaven"], dropped(club)) == ((0, 1, 0), {"conflict": 1})

    (conflict,) = send(olive, SIDES)["preview"]["conflicts"]
    bring(olive, SIDES, decisions={conflict["key"]: 3})
    assert (records(club)["Skaven"], dropped(club)) == ((0, 1, 1), {})


def test_answers_fill_in_only_what_the_file_lacks(olive):
    bring(olive, OPEN, starts_on="2020-01-01", points_limit=2000, kind="grand", source="Ecksen", country="Wales")
    event = Event.objects.get()
    assert (str(event.starts_on), event.rounds, event.players) == ("2026-04-25", 2, 4)
    assert (event.points_limit, event.kind, event.source, event.country) == (2000, "grand", "Ecksen", "Wales")


def test_a_member_is_suggested_but_matched_only_when_asked_and_that_can_change(club, olive):
    ann, bob = club.player("Ann").member, club.player("Birch, Bob").member
    suggested = {each["name"]: each["suggestion"] for each in send(olive, OPEN)["preview"]["players"]}
    assert suggested == {"Ann Ash": ann.pk, "Bob Birch": bob.pk}

    bring(olive, OPEN, members={"Ann Ash": ann.pk})
    assert list(Player.objects.exclude(member=None).values_list("name", "member")) == [("Ann Ash", ann.pk)]

    (found,) = olive.api.get(f"/api/v1/clubs/{club.row.pk}/results-players/?name=BIRCH").json()["results"]
    path, stranger = f"/api/v1/clubs/{club.row.pk}/match-player/", Club("Rivals").organiser.member
    assert olive.api.post(path, {"player": found["id"], "member": stranger.pk}).status_code == 400
    assert olive.api.post(path, {"player": found["id"], "member": bob.pk}).json()["member"] == bob.pk


def test_games_can_be_sent_as_json(club, olive):
    game = {"player": 'Ann, "the Rat"', "faction": "Skaven", "opponent": "Bob", "opponent_faction": "Lizardmen"}
    typed = [{**game, "round": 1, "outcome": "loss"}, {**game, "round": 2, "score": 12.5, "opponent_score": 7.5}]
    path = f"/api/v1/clubs/{club.row.pk}/send-games/"
    assert "Say who won" in olive.api.post(path, {"event": "Cup", "games": [game]}).json()["error"]["message"]

    tell(olive, olive.api.post(path, {"event": "Cup", "games": typed}).json(), "publish-results")
    assert records(club)["Skaven"] == (1, 0, 1)
    assert set(games(club).values_list("event__name", "first_player__name")) == {("Cup", game["player"])}


def test_a_paste_needs_an_event_name(club, olive):
    upload = olive.api.post(f"/api/v1/clubs/{club.row.pk}/send-results/", {"text": SIDES}).json()
    assert tell(olive, upload, "publish-results")["error"]["message"] == "Give the event a name."
    assert list(tell(olive, upload, "correct", evnet="Cup")["error"]["fields"]) == ["evnet"]
    assert olive.web.get(f"/uploads/{upload['id']}/file/").getvalue().decode() == SIDES

    assert olive.api.delete(f"/api/v1/uploads/{upload['id']}/").status_code == 204
    assert not Content.objects.exists()


def test_a_paste_that_cannot_be_read_is_given_back(club, olive):
    reply = olive.web.post(f"/clubs/{club.row.pk}/results/import/", {"text": '{"my games": [broken'})
    assert (reply.status_code, "[broken" in reply.text, Upload.objects.count()) == (400, True, 0)


def test_a_file_over_the_limit_is_refused(club, olive, monkeypatch):
    monkeypatch.setattr(reading, "LARGEST_FILE", 2**20)
    file = SimpleUploadedFile("big.csv", b"x" * (2**20 + 1))
    reply = olive.web.post(f"/clubs/{club.row.pk}/results/import/", {"file": file})
    assert (reply.status_code, "1 MB at most" in reply.text, Upload.objects.count()) == (413, True, 0)


def test_another_games_factions_come_from_the_file_and_a_slip_can_be_merged(club, olive):
    text = "Faction,Opponent faction,Result\nNecrons,Tyranids,Win\nNecrons,Tyranids,Draw\nNecronz,Tyranids,Loss\n"
    upload = send(olive, text)
    assert [each["suggestion"] for each in upload["preview"]["factions"] if each["doubtful"]] == ["Necrons"]

    tell(olive, upload, "correct", game="Grim Future", factions={"Necronz": "Necrons"})
    assert '"Necrons" selected' in olive.web.get(f"/uploads/{upload['id']}/").text
    tell(olive, upload, "publish-results")
    assert (records(club)["Necrons"], Event.objects.get().game) == ((1, 1, 1), "Grim Future")


def test_details_that_a_file_lacks_are_empty_text_in_the_api(club, olive):
    preview = olive.api.post(f"/api/v1/clubs/{club.row.pk}/send-results/", {"text": SIDES}).json()["preview"]
    assert [preview[name] for name in ("event", "kind", "source", "country")] == ["", "", "", ""]


def test_a_changed_reading_says_why_nothing_was_added(club):
    olive = club.organiser
    pk = send(olive, OPEN)["id"]
    for answer in ("so the file was read again", "Imported by Olive"):
        assert answer in olive.web.post(reverse("publish_results", args=[pk]), {"game": "Chess"}, follow=True).text


def test_a_member_who_was_merged_away_is_not_offered(club, olive):
    kept, gone = club.player("Ann Ashe").member, club.player("Ann Ash", account=False).member
    Member.objects.filter(pk=gone.pk).update(merged_into=kept, active=False)
    upload = send(olive, OPEN)
    assert [each["suggestion"] for each in upload["preview"]["players"]] == [kept.pk]
    assert "Choose a member" in tell(olive, upload, "correct", members={"Ann Ash": gone.pk})["error"]["message"]
