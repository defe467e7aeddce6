"""What is owed reaches someone who can do it, as people come and go, and as organisers change."""

import pytest

from campaigns.models import Battle, Waiting
from clubs import membership
from clubs.errors import Refusal
from hosting.portability import departures, merges
from tests import replayed
from tests.epic import Day
from tests.play import unit
from tests.war import War


def change(club, player, **wanted):
    member = player.member
    usual = {"name": member.name, "role": member.role, "active": True}
    membership.change_member(member, by=club.organiser.member, **usual | wanted)


@replayed.fixture
def nell(club):
    return club.goblins("Nell", account=False)


def a_roster_to_approve(club):
    club.organiser.do("change_campaign", approve_rosters=True)
    club.dwarfs()
    return club.campaign


def a_battle_of_a_player_with_no_account(club):
    club.dwarfs().start(club.goblins(account=False))
    return club.campaign


def armies_of_a_player_with_no_account(club):
    war = War(club, 0)
    war.do("join_war", member=club.player("Nell", account=False).member.pk, faction="Skaven")
    return war.campaign


def a_disputed_roll_on_the_map(club):
    war = War(club).begin()
    first, second = war.players
    second.do("dispute_roll", on=first.rolls[0].pk, reason="Cocked")
    return war.campaign


@pytest.mark.parametrize(
    "matter",
    [
        a_roster_to_approve,
        a_battle_of_a_player_with_no_account,
        armies_of_a_player_with_no_account,
        a_disputed_roll_on_the_map,
    ],
)
def test_what_waits_for_the_organisers_follows_them_and_the_archive(club, matter):
    olive, deputy, campaign = club.organiser, club.player("Deputy"), matter(club)
    owed = olive.waiting
    assert owed

    olive.do("change_campaign", on=campaign, organisers=[deputy.member.pk])
    assert (olive.waiting, deputy.waiting) == ([], owed)

    olive.do("archive_campaign", on=campaign)
    assert not Waiting.objects.exists()
    olive.do("archive_campaign", on=campaign, archived=False)
    assert deputy.waiting == owed

    change(club, deputy, active=False)
    assert olive.waiting == owed
    club.verify()


def test_a_dispute_away_from_a_battle_waits_until_it_is_ruled_on(club):
    a_disputed_roll_on_the_map(club)
    olive, (first, second) = club.organiser, club.players[1:]
    roll = first.rolls[0]
    assert Waiting.objects.get(member=olive.member, title="Rule on 1 dispute").path == roll.get_absolute_url()

    olive.do("uphold_roll", on=roll.pk, reason="It was flat")

    assert "Rule on 1 dispute" not in olive.waiting
    assert "It was flat" in second.web.get("/").content.decode()


def test_tasks_take_a_campaigns_new_name(club):
    war = War(club, 1)
    club.organiser.do("change_campaign", on=war.campaign, name="The Short War")
    assert [row.detail for row in Waiting.objects.filter(member=war.players[0].member)] == ["The Short War"]


def test_a_roster_with_no_account_waits_for_the_organiser_until_its_player_has_one(club):
    olive, nell, signed_up = club.organiser, club.player("Nell", account=False), club.player("Nell B")
    roster = olive.do("create_roster", name="Moonclan", faction="Skaven", size="vanguard", owner=nell.member.pk).result
    olive.do("add_unit", on=roster, **unit("Boss", "characters"))
    assert olive.waiting == ["For Nell: Finish creating your army"]

    merges.merge(signed_up.member, nell.member, by=olive.member)

    assert (olive.waiting, nell.waiting) == ([], ["Finish creating your army"])


def test_whoever_gets_an_account_is_asked_for_the_rolls_that_waited(club, dwarfs, nell):
    dwarfs.start(nell)
    nell.pick()
    dwarfs.do("state_result", winner=2, margin="minor")
    club.organiser.do("rule_on_result", on=dwarfs.battle, winner=2, margin="minor", reason="I saw it")
    nell.report()
    nell.skip_to(8)
    dwarfs.do("roll_dice", formula="D6")

    merges.merge(club.player("Nell B").member, nell.member, by=club.organiser.member)

    assert "Confirm 1 roll" in nell.waiting


def test_what_a_removed_player_owes_waits_for_the_organiser(club):
    olive, ada = club.organiser, Day(club, 2).players[0]

    change(club, ada, active=False)
    assert (olive.waiting, ada.waiting) == (["For Ada: Lock in your march"], [])

    change(club, ada, active=True)
    assert (olive.waiting, ada.waiting) == ([], ["Lock in your march"])

    change(club, ada, active=False)
    departures.anonymise(ada.member, by=olive.member)
    assert olive.waiting == ["For Former member 1: Lock in your march"]


def test_so_does_what_a_player_owed_when_they_left(club, aftermath):
    departures.anonymise(aftermath.member, by=aftermath.member)
    assert "For Former member 1: Finish the aftermath: step 2, injuries" in club.organiser.waiting


def test_a_disputed_friendly_waits_for_whoever_is_an_admin(club):
    ada, bob, cy = map(club.player, ("Ada", "Bob", "Cy"))
    battle = ada.do("record_friendly", opponent=bob.member.pk, winner=1).result
    bob.do("dispute_result", on=battle, reason="I won")

    change(club, cy, role="admin")
    assert cy.waiting == ["Rule on 1 dispute"]

    change(club, cy, role="player")
    assert cy.waiting == []


def test_an_organiser_confirms_a_result_for_a_player_with_no_account(club, dwarfs, nell):
    olive, ask = club.organiser, "For Nell: Confirm the result"
    dwarfs.start(nell)
    dwarfs.do("state_result", winner=1, margin="major")
    assert ask in olive.waiting
    assert "Is this the result?" in olive.web.get(f"/battles/{dwarfs.battle}/").text
    with pytest.raises(Refusal, match="The other side answers"):
        dwarfs.do("confirm_result")

    first, again = (olive.do("confirm_result", on=dwarfs.battle, key="tap") for _ in range(2))

    assert (Battle.objects.get().verdict, ask in olive.waiting, again.repeated) == ("confirmed", False, True)
    olive.do("undo", on=first.entry.pk)
    assert (Battle.objects.get().verdict, ask in olive.waiting) == ("awaiting", True)


def test_an_organiser_does_not_confirm_their_own_result_nor_one_that_a_player_can(club, dwarfs, goblins, nell):
    olive = club.dwarfs(club.organiser)
    for player, rival in ((olive, nell), (dwarfs, goblins)):
        player.start(rival)
        player.do("state_result", winner=1, margin="major")
        assert not any("Confirm the result" in each for each in olive.waiting)
        with pytest.raises(Refusal):
            olive.do("confirm_result", on=player.battle)


def test_a_stand_in_rolls_and_witnesses_at_the_table_until_they_stand_down(club, dwarfs, goblins):
    war, deputy = War.under_way(club, dwarfs, goblins), club.player("Deputy")
    battle = war.theatre.clashes[0].battle_id
    dwarfs.do("roll_dice", on=battle, formula="D6")

    war.do("appoint_stand_in", goblins, member=deputy.member.pk)
    assert "Confirm 1 roll" in deputy.waiting
    deputy.do("confirm_rolls", on=battle)
    own = deputy.do("roll_dice", on=battle, formula="D6").rolls[0]
    assert ("Confirm 1 roll" in dwarfs.waiting, "Confirm 1 roll" in goblins.waiting) == (True, False)
    with pytest.raises(Refusal, match="Only an opponent"):
        goblins.do("confirm_roll", on=own.pk)

    dwarfs.do("confirm_rolls", on=battle)
    dwarfs.do("roll_dice", on=battle, formula="D6")
    war.do("appoint_stand_in", goblins)
    assert deputy.waiting == []


def test_undoing_a_stand_ins_appointment_takes_their_tasks_away(club, dwarfs, goblins):
    war, deputy = War.under_way(club, dwarfs, goblins), club.player("Deputy")
    dwarfs.do("roll_dice", on=war.theatre.clashes[0].battle_id, formula="D6")
    appointed = war.do("appoint_stand_in", goblins, member=deputy.member.pk)
    assert "Confirm 1 roll" in deputy.waiting

    goblins.do("undo", on=appointed.entry.pk)

    assert deputy.waiting == []


def test_handing_a_command_over_takes_its_stand_ins_tasks_away(club, dwarfs, goblins):
    war, deputy, heir = War.under_way(club, dwarfs, goblins), club.player("Deputy"), club.player("Heir")
    dwarfs.do("roll_dice", on=war.theatre.clashes[0].battle_id, formula="D6")
    war.do("appoint_stand_in", goblins, member=deputy.member.pk)

    club.organiser.do("hand_over_armies", on=war.seat(goblins).pk, member=heir.member.pk)

    assert (deputy.waiting, "Confirm 1 roll" in heir.waiting) == ([], True)
