"""Adding players, claiming a place, merging two members, and belonging to two clubs."""

import pytest
from django.test import Client

from clubs import links, membership
from clubs.errors import Forbidden
from clubs.models import Member
from ledger import verify
from stats.models import Player
from tests.epic import Day
from tests.factories import PASSWORD
from tests.kingdoms import Isle
from tests.league import League
from tests.play import Club
from tests.portability import tables_holding
from tests.rosters.test_sharing import downloaded
from tests.war import War


def merge(by, going, kept):
    return by.api.post(f"/api/v1/members/{going.member.pk}/merge/", {"into": kept.member.pk, "confirm": True})


def claim(player, place):
    return player.api.post(f"/api/v1/members/{place.member.pk}/claim/")


@pytest.fixture
def nell(club):
    """She has no account, and Olive keeps a private list for her."""
    nell = club.player("Nell", account=False)
    nell.list = club.organiser.do("start_list", name="Night Raid", faction="Skaven", owner=nell.member.pk).result
    return nell


def test_thats_me_opens_nothing_until_an_admin_merges_the_two(club, nell):
    olive, phone, invitation = club.organiser, Client(), links.invitation_path(club.row)
    assert "s me: Nell" in phone.get(invitation).text
    phone.post(invitation, {"name": "Nell Gwyn", "password": PASSWORD, "claims": nell.member.pk})
    newcomer = Member.objects.get(name="Nell Gwyn")

    assert club.said == "Nell Gwyn says that they are the member “Nell”, and waits for an admin to confirm it."
    assert phone.get(f"/lists/{nell.list}/").status_code == 404
    assert olive.waiting == ["Confirm who Nell Gwyn is"]
    answer = f"/members/{newcomer.pk}/merge/", {"into": nell.member.pk, "confirm": "on"}
    assert phone.post(*answer).status_code == 403

    olive.web.post(*answer)

    assert club.said == (
        "Olive merged Nell Gwyn into Nell, with their armies, games and secrets. They sign in as “Nell Gwyn”."
    )
    assert [each.get(f"/lists/{nell.list}/").status_code for each in (phone, olive.web)] == [200, 404]
    assert olive.waiting == []
    assert "Nell Gwyn" not in phone.get(f"/clubs/{club.row.pk}/members/").text
    club.verify()


def test_joining_cannot_claim_a_member_who_has_an_account(club):
    form = {"name": "Eve", "password": PASSWORD, "claims": club.organiser.member.pk}
    assert "no longer free" in Client().post(links.invitation_path(club.row), form).text
    assert not Member.objects.filter(name="Eve")


def test_a_claim_is_turned_down_or_ends_with_its_claimant(club, nell):
    eve, olive = club.player("Eve"), club.organiser
    claim(eve, nell)
    olive.api.post(f"/api/v1/members/{eve.member.pk}/drop-claim/")
    assert (club.said, olive.waiting, eve.waiting) == ("Olive turned down Eve's claim to be “Nell”.", [], [])

    eve.web.post(f"/clubs/{club.row.pk}/members/claim/", {"claims": nell.member.pk})
    assert olive.waiting == ["Confirm who Eve is"]
    olive.api.patch(f"/api/v1/members/{eve.member.pk}/", {"active": False})
    assert olive.waiting == []


@pytest.mark.parametrize("by_link", [True, False])
def test_a_players_tasks_pass_to_them_with_their_place(club, dwarfs, by_link):
    nell = club.goblins("Nell", account=False)
    dwarfs.start(nell)
    (task,) = club.organiser.waiting
    if by_link:
        Client().post(links.path_for_member(club.organiser.member, nell.member), {"name": "N", "password": PASSWORD})
    else:
        merge(club.organiser, club.player("N"), nell)
    assert (club.organiser.waiting, nell.waiting) == ([], [task.removeprefix("For Nell: ")])


def test_a_merge_carries_every_game_and_the_log_still_verifies(club, dwarfs, goblins):
    dwarfs.bring().lose_at_breakthrough(goblins)
    goblins.do("confirm_result")
    for game in (League, War, Isle, Day):
        game.under_way(club, dwarfs, goblins)
    dwarfs.do("collect_gold")
    step = dwarfs.do("describe_list", name="Grudge").entry
    kept, tasks = club.player("Pete", account=False), dwarfs.waiting

    assert merge(club.organiser, dwarfs, kept).json()["has_account"]

    assert (dwarfs.waiting, kept.waiting) == ([], tasks)
    assert not Player.objects.filter(member=dwarfs.member)
    kept.member.refresh_from_db()
    kept.army = dwarfs.army
    club.organiser.do("take_back", on=step.pk, reason="A step from before the merge")
    kept.do("roll_injury", unit=dwarfs.unit("Thane").pk, dice=[4, 4])
    assert club.verify().unseen == 0
    assert verify.verify_file(downloaded(goblins).splitlines())[1].unseen > 0


def test_an_admin_cannot_merge_away_an_account_that_did_not_ask(club):
    ada, again = club.player("Ada"), club.player("Ada again")
    assert "Ada must ask for this first" in merge(club.organiser, ada, club.organiser).text

    claim(again, ada)
    assert merge(club.organiser, again, ada).status_code == 200
    assert [each.web.get(f"/clubs/{club.row.pk}/").status_code for each in (ada, again)] == [200, 404]
    assert "merged into Ada already" in merge(club.organiser, again, ada).text


def test_two_sides_of_one_game_are_not_merged(club, nell):
    League(club, [nell, ada := club.player("Ada")])
    assert "Ada and Nell each have a side in Winter League." in merge(club.organiser, ada, nell).text


def test_leaving_takes_out_the_name_of_a_merged_member_too(club, nell):
    gwyn = club.player("Eleanor Gwyn")
    claim(gwyn, nell)
    merge(club.organiser, gwyn, nell)
    gwyn.api.post(f"/api/v1/clubs/{club.row.pk}/leave/", {"confirm": True})
    assert not tables_holding("Gwyn")


def test_an_organiser_hands_over_a_list_that_they_can_see(club, nell):
    ada, olive = club.player("Ada"), club.organiser
    reply = olive.web.post(f"/lists/{nell.list}/hand-over-list/", {"member": ada.member.pk}, follow=True)

    assert (reply.status_code, club.said) == (200, "Olive handed a list from Nell to Ada.")
    assert [each.web.get(f"/lists/{nell.list}/").status_code for each in (ada, olive)] == [200, 404]
    with pytest.raises(Forbidden):
        olive.do("hand_over_list", on=nell.list, member=olive.member.pk)
    assert "handed a list" in ada.web.get("/").text


def test_names_are_pasted_and_a_bad_paste_is_kept(club):
    page = f"/clubs/{club.row.pk}/members/add/"
    reply = club.organiser.web.post(page, {"names": "Ann\tLee\r\n\r\n olive \nBo\nbo"}, follow=True)
    assert "Added 2 players. The club already has olive and bo." in reply.text
    assert "Cy\n" in club.organiser.web.post(page, {"names": "Cy\n" + "x" * 201}).text

    reply = club.organiser.api.post(f"/api/v1/clubs/{club.row.pk}/add-players/", {"names": ["Ann Lee", "Cy"]}).json()
    assert ([each["name"] for each in reply["added"]], reply["known"]) == (["Cy"], ["Ann Lee"])


def test_someone_in_two_clubs_is_told_which_is_which_and_chooses(club, dwarfs):
    assert "/clubs/?to=" not in dwarfs.web.get("/").text
    rivals = Club("Rivals").row
    membership.join(rivals, dwarfs.member.user)

    home = dwarfs.web.get("/").text
    assert " · Rivals</small>" in home and "/clubs/?to=log" in home
    assert f"/clubs/{rivals.pk}/log/" in dwarfs.web.get("/clubs/?to=log").text
    assert "/clubs/?to=" not in dwarfs.web.get(f"/clubs/{rivals.pk}/").text


def test_a_guest_game_asks_an_organiser_to_agree(club, dwarfs):
    dwarfs.fight({"guest_name": "Visitor", "campaign_army": True}, Thane="fled")
    dwarfs.do("collect_gold")
    rolled = dwarfs.do("roll_injury", unit="Thane", dice=[4, 4])

    assert "Ask an organiser to agree" in dwarfs.web.get(f"/entries/{rolled.entry.pk}/").text
    assert "Once an organiser agrees" in dwarfs.web.get(f"/rolls/{rolled.rolls[0].pk}/").text
    dwarfs.do("ask_take_back", on=rolled.entry.pk, reason="Oops")
    assert "Waiting for an organiser to agree" in dwarfs.web.get(f"/entries/{rolled.entry.pk}/").text
