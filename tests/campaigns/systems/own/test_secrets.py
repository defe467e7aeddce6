"""What fog, sealed orders and secret values keep from a rival."""

import pytest

from campaigns.systems.own.rules.examples import presets
from clubs.errors import Forbidden, Refusal
from ledger import reading, undo
from tests import replayed
from tests.own import GOLD, LUCK, Own, design, in_fog, sequence
from tests.secrecy import differing

MISSIONS = {
    "tags": [{"key": key, "name": key.title(), "whose": "army", "sight": "owner"} for key in ("slay", "steal")],
    "charts": [
        {
            "key": "missions",
            "name": "Missions",
            "use": "drawn",
            "bands": [
                {"text": key.title(), "effects": [{"do": "give", "tags": f"tag:{key}"}]} for key in ("slay", "steal")
            ],
        }
    ],
}
DRAW = {"key": "draw", "kind": "roll", "chart": "missions"}


@replayed.fixture
def two(club):
    return club.player("Ada"), club.player("Bob")


@replayed.fixture
def fog(club, two):
    return in_fog(club, two)


def test_a_rival_cannot_tell_what_was_done_in_the_fog(db):
    def play(club, order):
        ada, bob = club.player("Ada"), club.player("Bob")
        own = in_fog(club, [ada, bob])
        for place in (2, 1):
            own.do("give_order", ada, force=1, order=order, **({"place": place} if order == "march" else {}))
            if place == 2:
                own.do("close_turn")
        own.do("send_event", text=f"You {order}.", team="order")
        ids = {kind: [pk] for kind, pk in own.ids_of(ada).items()}
        return bob, ids | {"campaigns": [own.campaign], "rosters": [own.contender(ada).roster_id]}, []

    assert differing(play, "march", "forage") == []


def test_a_turn_with_unseen_dice_cannot_be_taken_back_to_roll_them_again(club, two, fog):
    fog.do("give_order", two[0], force=1, order="forage")
    closed = fog.do("close_turn").entry
    assert undo.load_plan(closed.pk).objection == "That cannot be taken back."
    assert club.verify().recomputed == 1


def test_the_war_is_replayed_only_at_the_end_and_a_board_stays_its_teams(club, two, fog):
    ada, bob = two
    board, replay = f"/api/v1/alliances/{fog.ids_of(ada)['alliances']}", f"/api/v1/ventures/{fog.pk}/places/?turn=1"
    assert ada.api.post(f"{board}/post-plot/", {"text": "Go east"}).status_code == 201
    assert [each.api.get(replay).status_code for each in (bob, club.organiser)] == [403, 200]
    with pytest.raises(Forbidden):
        bob.do("give_order", on=fog.contender(ada).pk, force=1, order="hold")
    fog.do("finish_venture")
    assert [len(each["forces"]) for each in bob.api.get(replay).json()] == [1, 0, 0, 0, 0, 0, 1]
    assert [each.api.get(f"{board}/plots/").status_code for each in (ada, bob)] == [200, 403]


def test_a_chart_that_deals_secrets_is_read_only_by_its_player(club, two):
    own, (ada, bob) = Own(club, design(**MISSIONS, sequences=[sequence("start", DRAW)]), two), two
    before = own.game.venture.for_everyone
    drawn = own.do("roll_next", ada)
    assert "drew from Missions" in reading.line(drawn.entry.pk, ada.member).said
    assert reading.line(drawn.entry.pk, bob.member).said == "Ada's Host did something in secret."
    assert (drawn.rolls, own.game.venture.for_everyone) == ([], before)


def test_a_turn_can_end_while_a_sequence_has_secrets_that_the_design_has_dropped(club, two):
    rules = design(**MISSIONS, counters=[GOLD], sequences=[sequence("start", LUCK, DRAW)])
    own = Own(club, rules, two)
    own.adopt(design())
    own.do("close_turn")
    assert own.game.campaign.finished
    club.verify()


def test_a_secret_stays_one_when_its_counter_leaves_the_design(club, two):
    own = Own(club, design(counters=[GOLD | {"sight": "owner"}]), two)
    own.do("set_value", holder=own.army(two[0]).id, what="gold", value=77, reason="A chest")
    own.adopt(design(**MISSIONS))
    assert own.contender(two[0]).for_everyone == {}


def test_a_player_sees_a_secret_counter_that_a_tag_adds_to(club, two):
    mine = {"key": "mine", "name": "Mine", "whose": "army", "counter": "gold"}
    own = Own(club, design(counters=[GOLD | {"sight": "owner", "start": 4}], tags=[mine]), two)
    sheets = [each.api.get(f"/api/v1/contenders/{own.contender(two[0]).pk}/sheet/").json() for each in two]
    assert [[each["value"] for each in sheet["counters"]] for sheet in sheets] == [[4], []]


def test_what_is_hidden_on_nobodys_place_is_told_to_no_army(club, two, fog):
    entry = fog.do("set_value", holder="place:4", what="fort", value=1, reason="A ruin").entry
    told = ["Fort" in reading.line(entry.pk, each.member).said for each in (*two, club.organiser)]
    assert told == [False, False, True]
    fog.adopt(design("island", counters=[*fog.game.pack.counters, GOLD | {"whose": "team"}]))
    with pytest.raises(Refusal, match="no armies"):
        fog.do("set_value", holder="team:death", what="gold", value=1, reason="A gift")


def test_a_rival_cannot_read_which_event_a_team_was_sent(club, two):
    rules = design("island", counters=[*presets()["island"].counters, GOLD], sequences=[sequence("event", LUCK)])
    own, (ada, bob) = Own(club, rules, two), two
    own.do("send_event", text="Look out", team="order", sequence="event")
    assert bob.api.get(f"/api/v1/passages/{own.passage(ada).pk}/").json()["sequence"] == ""
    assert "The event steps" in ada.web.get(f"/ventures/{own.pk}/").content.decode()


def test_team_mates_stop_sharing_orders_when_the_design_drops_their_team(club, two):
    own, (ada, bob) = Own(club, design("border-lords", teams=[{"key": "all", "name": "All"}]), two), two
    own.adopt(presets()["border-lords"])
    entry = own.do("give_order", ada, force=1, order="fortify").entry
    assert ["Fortify" in reading.line(entry.pk, each.member).said for each in two] == [True, False]
    assert "board" not in bob.web.get(f"/ventures/{own.pk}/").content.decode().partition("<main")[2]


def test_a_place_cannot_be_taken_to_look_beyond_it_and_then_given_back(club, two):
    claim = {"key": "claim", "kind": "buy", "who": "any_place", "name": "Claim", "effects": [{"do": "take"}]}
    own, ada = Own(club, design("island", sequences=[sequence("menu", claim)]), two), two[0]
    beside = next(at for at, steps in own.game.world.near(own.army(ada)).items() if steps)
    claimed = own.do("use_menu", ada, option=f"claim@place:{beside}")
    with pytest.raises(Refusal, match="seen something secret"):
        ada.do("undo", on=claimed.entry.pk)


def test_secret_news_follows_what_everyone_is_told(club, two, fog):
    closed, turned = fog.do("close_turn").entry, "Turn 1 is over. Turn 2 has begun: The landing, at 1,500 points."
    ada, bob = (f"{name}'s Host: Supplies +1, to 2." for name in ("Ada", "Bob"))
    read = [reading.line(closed.pk, each.member).said for each in (*two, club.organiser, club.player("Nell"))]
    assert read == [f"{turned} {ada}", f"{turned} {bob}", f"{turned} {ada} {bob}", turned]


def test_a_rival_cannot_tell_a_secret_roll_that_changed_nothing(club, two):
    own = Own(club, design(counters=[GOLD | {"sight": "owner", "most": 1}], sequences=[sequence("start", LUCK)]), two)
    own.do("set_value", holder=own.army(two[0]).id, what="gold", value=1, reason="A chest")
    rolled = [own.do("roll_next", each).entry for each in two]
    read = [reading.line(entry.pk, rival.member).said for entry, rival in zip(rolled, reversed(two), strict=True)]
    assert read == ["Ada's Host did something in secret.", "Bob's Host did something in secret."]


def test_the_end_opens_secrets_that_the_design_has_dropped(two, fog):
    ordered = fog.do("give_order", two[0], force=1, order="forage").entry
    fog.adopt(design(phases=fog.game.pack.phases))
    fog.do("finish_venture")
    assert "has the order Forage" in reading.line(ordered.pk, two[1].member).said


def test_an_event_cannot_be_sent_to_a_team_that_the_design_has_dropped(fog):
    fog.adopt(design("island", teams=fog.game.pack.teams[1:]))
    with pytest.raises(Refusal, match="no armies"):
        fog.do("send_event", text="Look out", team="order")
