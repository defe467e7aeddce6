import re
from urllib.parse import urlencode

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.models import Campaign, Waiting
from campaigns.systems.epic import sheets
from campaigns.systems.epic.models import Orders
from clubs.errors import Forbidden, Refusal
from ledger import reading
from ledger.models import Roll
from tests import replayed
from tests.epic import LIST, Day, bring_list
from tests.league import later


@replayed.fixture
def day(club):
    return Day(club)


@replayed.fixture
def duel(club):
    return Day(club, 2)


@pytest.mark.parametrize(
    ("marches", "roll_off", "chooser", "starts"),
    [
        (("forced", "flank"), None, 0, (0, None, "deploying", "Ada")),
        (("disciplined", "forced"), None, 1, (0, None, "deploying", "Bob")),
        (("forced", "forced"), [[3], [3], [5], [2]], 0, (0, None, "deploying", "Bob")),
        (("flank", "disciplined"), [[1], [2]], 1, (2, 2, "deploying", "Bob")),
    ],
)
def test_who_has_the_first_turn(duel, marches, roll_off, chooser, starts):
    duel.open(*marches)
    if roll_off:
        duel.do("roll_off", dice=roll_off)
    with pytest.raises(Refusal, match="That is for the"):
        duel.do("choose_first_side", duel.players[1 - chooser], side=1)
    duel.do("choose_first_side", duel.players[chooser], side=2)
    assert duel.now == starts
    duel.until(starts[0] or 1, 2, "fighting")
    assert duel.epic.first_side == 2


def test_scouts_deploy_before_a_lost_first_turn(duel):
    ada, bob = duel.players
    duel.lock(ada, "flank")
    duel.lock(bob, "disciplined", detached=["Archers"])
    assert duel.open().now == (0, None, "deploying", "Bob")
    assert [each.general.known_march for each in duel.fight.commands] == ["", "disciplined"]
    duel.do("finish_deploying", bob)
    assert duel.now == (2, None, "roll_off", None)
    duel.step()
    assert [each.title for each in sheets.account(duel.fight)] == ["Before the battle", "Turn 2"]


def test_the_order_of_deployment_and_reserves(day):
    ada, bob, cy, di = day.players
    day.open("flank", "forced", "disciplined", "disciplined").until(2, 1, "deploying")
    assert day.now[3] == "Bob" and day.command(ada).general.known_march == ""
    day.do("roll_reserves", bob, dice=[[2], [3], [6], [1]])
    assert day.troops(bob, "due") == ["Spearmen", "Archers"]
    with pytest.raises(Refusal, match="Only Bob or an organiser"):
        day.do("finish_deploying", cy, about=bob)
    day.do("finish_deploying", bob)
    assert day.troops(ada, "due") == ["Lord", "Wizard", "Spearmen", "Cannon"]

    day.until(2, 2, "deploying").do("roll_deployment_order", cy, dice=[[4], [4], [1], [2]])
    assert day.now[3] == "Di"
    day.do("finish_deploying", di)
    assert day.now[3] == "Cy"

    day.until(3, 1, "deploying").do("roll_reserves", bob, dice=[[1], [1]])
    assert (day.now[3], day.troops(ada, "rolling")) == ("Ada", ["Archers", "Knights"])
    day.club.verify()


def test_the_clock_pauses_runs_out_and_leaves_reserves(duel):
    ada, bob = duel.players
    duel.open("forced", "flank").do("choose_first_side", side=1)
    with later(minutes=9) as fired:
        assert fired == 0
        duel.do("pause_epic_clock")
    assert duel.epic.clock_left in range(30, 61)
    with later(hours=1) as fired:
        assert fired == 0
        duel.do("resume_epic_clock")
        with later(minutes=1) as fired:
            assert fired == 1 and duel.epic.out_of_time
    with pytest.raises(Refusal, match="extra minutes"):
        duel.do("resume_epic_clock")
    duel.do("finish_deploying", bob, about=ada, left_over=["Knights"])
    assert duel.troops(ada, "deployed") == ["Lord"]
    assert "Knights" in duel.until(2, 1, "deploying").troops(ada, "rolling")
    duel.do("adjust_troop", about=ada, troop=duel.command(ada).troops[0].pk, reason="He was never there")
    assert duel.troops(ada, "deployed") == []


def test_honour_ties_go_to_markers_and_a_roll_taken_back_stands(day):
    ada, bob, cy, _ = day.players
    day.open("forced", "flank", "flank", "flank").until(1, 2, "holding")
    day.do("hold_markers", holders=[day.command(bob).pk, -1, 0, 0, 0, day.command(cy).pk])
    rolled = day.until(2, 1, "honour").do("roll_honour", ada, dice=[[5], [5]])
    assert day.epic.honour == [day.command(bob).pk, day.command(ada).pk]

    with pytest.raises(Forbidden):
        bob.do("confirm_roll", on=rolled.rolls[0].pk)
    day.do("confirm_epic_rolls", cy)
    assert Roll.objects.get(pk=rolled.rolls[0].pk).state == "confirmed"
    day.olive.do("take_back", on=rolled.entry.pk, reason="Too soon")
    assert [roll.faces for roll in day.do("roll_honour", bob).rolls] == [[5], [5]]
    day.do("roll_winds", ada, dice=[2, 4, 6])
    assert (day.epic.power_dice, day.epic.dispel_dice, day.fight.scores) == (12, 8, [1, 1])


def test_councils_penalties_and_cards(day):
    ada, bob, cy, _ = day.players
    day.open("forced", "flank", "flank", "flank").until(1, 1, "fighting")
    day.do("take_council_test", ada, dice=[4, 5])
    with pytest.raises(Refusal, match="has failed its test"):
        day.do("take_council_test", ada, dice=[1, 1])
    day.do("mark_general_slain", bob)
    with pytest.raises(Refusal, match="slain may not"):
        day.do("take_council_test", bob)
    day.do("penalise_talk", cy, about=ada)
    assert day.command(ada).general.penalised
    day.do("end_player_turn", ada)
    day.do("take_council_test", ada, dice=[4, 4])
    assert (day.command(ada).general.penalised, day.command(ada).general.council) == (False, "passed")

    card = day.do("award_card", about=ada, card="true-aim").result
    played = day.do("play_card", ada, reward=card)
    with pytest.raises(Refusal, match="has been played"):
        day.do("play_card", ada, reward=card)
    ada.do("undo", on=played.entry.pk)
    assert day.command(ada).rewards[0].played_in is None


@pytest.mark.parametrize(("ruling", "winner", "said"), [(True, 2, "win by 2 to 1"), (False, None, "drawn at 1 each")])
def test_the_reckoning(club, ruling, winner, said):
    duel = Day(club, 2, game__turns=2)
    ada, bob = duel.players
    with pytest.raises(Refusal, match="The reckoning"):
        duel.open("forced", "forced").do("reveal_objective", ada)
    duel.until(2, 2, "holding").do("hold_markers", holders=[duel.command(ada).pk, duel.command(bob).pk, -1, 0, 0, 0])
    for player, achieved in ((ada, False), (bob, True)):
        duel.do("reveal_objective", player)
        duel.do("claim_objective", player, achieved=achieved)
    with pytest.raises(Forbidden):
        duel.do("confirm_objective", bob)
    duel.do("dispute_objective", ada, about=bob, reason="An inch short")
    assert Waiting.objects.get(source=f"epic:{duel.pk}").title == "Rule on a personal objective"
    done = duel.do("rule_on_objective", about=bob, achieved=ruling)
    assert said in reading.line(done.entry.pk, None).said
    assert ada.api.get(f"/api/v1/epics/{duel.pk}/table/").json()["winner"] == winner
    assert Campaign.objects.get(pk=duel.campaign).finished
    titles = [each["title"] for each in ada.api.get(f"/api/v1/epics/{duel.pk}/account/").json()]
    assert titles == ["Before the battle", "Turn 1", "Turn 2", "The reckoning"]
    club.verify()

    Orders.objects.filter(pk=duel.command(ada).general.orders_id).update(march="flank")
    seals = ada.api.get(f"/api/v1/epics/{duel.pk}/seals/").json()
    assert [(each["march_holds"], each["objective_holds"]) for each in seals] == [(False, True), (True, True)]


def test_a_lock_can_be_undone_until_it_is_shown_or_the_battle_begins(day):
    ada, bob, *_ = day.players
    ada.do("undo", on=day.lock(ada, "forced").entry.pk)
    shown, kept = day.lock(ada, "flank"), day.lock(bob, "flank")
    day.do("show_march", ada)
    with pytest.raises(Refusal, match="cannot be taken back"):
        ada.do("undo", on=shown.entry.pk)
    plans = [
        each.api.get(f"/api/v1/generals/{day.command(ada).pk}/plan/").json() for each in (*day.players[:3], day.olive)
    ]
    assert [(each["march"], each["objective"]) for each in plans] == [
        *(("flank", "my-ground"), ("flank", None), (None, None), (None, None))
    ]
    for player in day.players[2:]:
        day.lock(player, "forced")
    begun = day.do("begin_epic")
    with pytest.raises(Refusal, match="Someone else has acted"):
        bob.do("undo", on=kept.entry.pk)
    day.olive.do("undo", on=begun.entry.pk)
    assert (day.epic.step, day.fight.markers) == ("setup", [])
    day.do("begin_epic")
    day.club.verify()


def test_lists_and_rules_hold_each_other_to_the_allowance(duel):
    ada, bob = duel.players
    with pytest.raises(Refusal, match=r"costs 2,001 points without its general.*Remove 1\."):
        duel.do("enter_epic_list", ada, roster=bring_list(ada, LIST + "Giant,rare,1,1001,"), leadership=9)
    with pytest.raises(Refusal, match="Choose a list of Ada's"):
        duel.do("enter_epic_list", ada, roster=duel.command(bob).general.roster_id, leadership=9)
    duel.lock(ada, "forced")
    for values, objection in [
        ({"armies.0.allowance": 999}, "Remove 1"),
        ({"objectives.1.text": "Turn up"}, "must stay on its sheet"),
        ({"forced.share": 25}, "cannot shrink"),
        ({"armies.0.side": "south", "armies.1.side": "north"}, "must stay on its side"),
    ]:
        with pytest.raises(Refusal, match=objection):
            duel.olive.do("change_rules", on=duel.campaign, values=values)
    duel.do("give_up_command", ada)
    with pytest.raises(Refusal, match="on the other side"):
        duel.do("take_command", bob, army="north-1")
    with pytest.raises(Refusal, match="Nobody commands First northern army"):
        duel.do("begin_epic")


def test_one_person_runs_it_with_the_clubs_own_markers(club):
    olive, abe = club.organiser, club.player("Abe", account=False)
    duel = Day(club, [club.player("Ada"), abe], markers__numbered_by="table", markers__count=3)
    for player in duel.players:
        locked = duel.do("lock_in", about=player, march="flank", objective="my-ground")
    assert reading.line(locked.entry.pk, None).author == "Olive, for Abe"
    duel.do("attach_epic", campaign=club.campaign)
    assert "An epic battle" in olive.web.get(f"/campaigns/{club.campaign}/").text
    duel.do("begin_epic")
    duel.do("draw_numbers", dice=[2])
    with pytest.raises(Refusal, match="different number from 1 to 3"):
        duel.do("choose_edges", numbers=[1, 1, 2])
    duel.do("choose_edges", numbers=[3, 1, 2])
    owners = [duel.fight.numbered(each.number) for each in duel.fight.markers]
    assert [each and each.general.member.name for each in owners] == [None, "Abe", "Ada"]
    duel.do("end_epic_early")
    for player in duel.players:
        duel.do("reveal_objective", about=player)
        duel.do("rule_on_objective", about=player, achieved=player is abe)
    assert duel.fight.winner == 2


def test_its_pages_keep_to_the_query_budget(club):
    day = Day(club, [club.organiser, *map(club.player, ("Bob", "Cy", "Di"))], game__turns=2)
    web, counts = club.organiser.web, {}

    def count():
        pages = [f"/epics/{day.pk}/{each}" for each in ("", "hall/", "desk/", "account/")]
        for path in (*pages, f"/generals/{day.command(club.organiser).pk}/"):
            with CaptureQueriesContext(connection) as queries:
                assert web.get(path).status_code == 200
            counts[day.epic.step, path] = len(queries)

    count()
    day.open("forced", "flank", "disciplined", "forced")
    for stage in ((0, None, "deploying"), (2, 1, "fighting"), (2, None, "reckoning")):
        day.until(*stage)
        count()
    assert {where: made for where, made in counts.items() if made > 12} == {}


def test_a_personal_objective_needs_a_condition(duel):
    with pytest.raises(Refusal, match="cannot be empty"):
        duel.olive.do("change_rules", on=duel.campaign, values={"objectives.0.text": ""})


def test_the_editor_leads_back_to_the_desk_and_never_off_the_site(duel):
    web, base, desk = duel.olive.web, f"/campaigns/{duel.campaign}", f"/epics/{duel.pk}/desk/"
    for then, lands in ((desk, desk), ("//example.org/", f"{base}/rules/sides/")):
        form = web.get(f"{base}/rules/sides/edit/", {"then": then}).text.partition("novalidate")[2]
        fields = re.findall(
            r'<input(?! type="checkbox")[^>]* name="([^"]+)"[^>]* value="([^"]*)"', form.partition("</form>")[0]
        )
        reply = web.post(f"{base}/change-section/", urlencode(fields), "application/x-www-form-urlencoded")
        assert reply["Location"] == lands
