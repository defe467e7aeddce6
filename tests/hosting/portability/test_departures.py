import pytest
from axes.models import AccessAttempt
from django.contrib.sessions.models import Session
from django.test import Client

from campaigns.models import Campaign, RulePack, Waiting
from clubs import membership
from clubs.models import Member, User
from hosting.portability.names import Renaming
from ledger import verify
from rosters.models import Roster
from tests import posts as written
from tests.play import Club

SURE = {"confirm": True}


def leave(player, body=SURE):
    return player.api.post(f"/api/v1/clubs/{player.member.club_id}/leave/", body)


def anonymise(admin, player):
    return admin.api.post(f"/api/v1/members/{player.member.pk}/anonymise/", SURE)


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("Ann", "Ann beat Ann Smith at Annwn, under Ann's banner.", "X beat Ann Smith at Annwn, under X's banner."),
        ("Will", "Will will take Iron Will.", "X will take Iron Will."),
        ("will", "Will will go.", "X will go."),
        ("Ann Ash", "ANN  ASH and ann ash, not Ann", "X and X, not Ann"),
        ("Ann Smith", "Ann Smith has a namesake.", "Ann Smith has a namesake."),
        ("7", "\x027\x03 rolled 7.", "\x027\x03 rolled 7."),
        ("Bo (B.)", "Bo (B.) won.", "X won."),
    ],
)
def test_only_the_name_is_replaced(name, text, expected):
    assert Renaming([name], "X", ["Ann Smith", "Iron Will"]).text(text) == expected


def test_a_name_inside_a_faction_a_rule_or_another_name_spares_them(club):
    leaver, other = club.dwarfs(club.player("Mountain")), club.player("Mountain Jack")
    leaver.do("describe_army", name="Mountain's Own")
    other.bring(name="Mountain Jack against Mountain")
    story = written.post(other, "Mountain air")
    packs = list(RulePack.objects.values_list("data"))

    assert leave(leaver).json()["name"] == "Former member 1"

    assert list(Roster.unmasked.order_by("pk").values_list("name", "faction")) == [
        ("Former member 1's Own", "Dwarfen Mountain Holds"),
        ("Mountain Jack against Former member 1", "Dwarfen Mountain Holds"),
    ]
    story.refresh_from_db()
    assert story.text == "Mountain air" and list(RulePack.objects.values_list("data")) == packs
    assert Member.objects.get(pk=other.member.pk).name == "Mountain Jack"
    assert verify.verify_club(club.row.pk).unseen > 0


def test_the_account_goes_with_its_last_club(club):
    player, second = club.player("Peter"), Club("Second")
    user, phone = player.member.user, player.web
    membership.join(second.row, user)
    Client().post("/sign-in/", {"name": user.username, "password": "wrong"})
    assert AccessAttempt.objects.exists()

    assert leave(player, {"confirm": False}).status_code == 400
    assert leave(player).status_code == 200
    assert phone.get(f"/clubs/{club.row.pk}/").status_code == 404
    assert phone.get(f"/clubs/{second.row.pk}/").status_code == 200

    assert player.api.post(f"/api/v1/clubs/{second.row.pk}/leave/", SURE).status_code == 200
    assert not (User.objects.filter(pk=user.pk) or Session.objects.all() or AccessAttempt.objects.all())


def test_the_last_admin_hands_over_first_and_the_heir_gets_the_disputes(club, dwarfs, goblins):
    dwarfs.start(goblins)
    dwarfs.pick()
    dwarfs.do("state_result", winner=1, margin="minor")
    goblins.do("dispute_result", reason="It was a draw")
    assert "only admin" in leave(club.organiser).json()["error"]["message"]

    heir = club.player("Hera", "admin").member
    assert leave(club.organiser).status_code == 200
    assert Campaign.objects.get(pk=club.campaign).organiser_ids == [heir.pk]
    assert Waiting.objects.get(kind="dispute").member == heir
    assert verify.verify_club(club.row.pk).entries > 5


def test_the_last_account_to_leave_closes_the_door(club):
    assert b"nobody will be able to open it" in club.organiser.web.get(f"/clubs/{club.row.pk}/leave/").content
    assert leave(club.organiser).status_code == 200
    assert Client().get(f"/join/{club.row.invitation}/").status_code == 404


def test_an_admin_anonymises_only_those_who_cannot_sign_in_to_the_club(club):
    admin, peter, guest = club.organiser, club.player("Peter"), club.player("Gwen", account=False)
    assert anonymise(peter, guest).status_code == 403
    assert anonymise(admin, peter).status_code == 409
    assert anonymise(admin, guest).json()["name"] == "Former member 1"
    assert "already" in anonymise(admin, guest).json()["error"]["message"]

    membership.change_member(peter.member, by=peter.club.organiser.member, name="Peter", role="player", active=False)
    assert anonymise(admin, peter).json()["name"] == "Former member 2"


def test_someone_who_was_removed_can_still_leave(club):
    peter = club.player("Peter")
    membership.change_member(peter.member, by=peter.club.organiser.member, name="Peter", role="player", active=False)
    assert f"/clubs/{club.row.pk}/leave/" in peter.web.get("/account/data/").text
    assert leave(peter).json()["name"] == "Former member 1"
