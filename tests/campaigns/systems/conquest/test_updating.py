from decimal import Decimal

from django.core.files.uploadedfile import SimpleUploadedFile

from tests import replayed
from tests.campaigns.systems.conquest.test_trimming import FULL_ARMY, ann, keep  # noqa: F401
from tests.play import AXE, BHURALI_DWAR

OLD = BHURALI_DWAR.replace(" [497 pts]", "")
ORGAN_GUN = "\n++ Rare Units ++\n\nOrgan Gun [120 pts]\n"
MORE_RANGERS = OLD.replace("10 Rangers [110 pts]", "15 Rangers [180 pts]\n- Shields")
NEWER = MORE_RANGERS + ORGAN_GUN
MINERS_FOR_GYROCOPTER = OLD.partition("1 Gyrocopters")[0] + "10 Miners [120 pts]\n"


def preview(player, text, **chosen):
    reply = player.api.post(f"/api/v1/rosters/{player.roster}/conquest-update/", {"text": text, **chosen}, "json")
    assert reply.status_code == 200, reply.json()
    return reply.json() | {change["title"]: change for change in reply.json()["changes"]}


def apply(player, text, *titles, remove=(), reserve=False, **answers):
    seen = preview(player, text)
    take = [{"line": seen[title]["line"], **answers.get(title, {})} for title in (*titles, *answers)]
    body = {"text": text, "take": take, "remove": [player.unit(name).pk for name in remove], "reserve": reserve}
    path = f"battles/{player.battle}/apply-update" if player.battle else f"rosters/{player.roster}/update-draft"
    reply = player.api.post(f"/api/v1/{path}/", body, "json").json()
    return reply.get("error", reply)


@replayed.fixture
def peter(aftermath):
    aftermath.skip_to(7)
    aftermath.adjust(gold=10)
    return aftermath


def test_an_update_costs_what_the_single_actions_cost_and_is_undone_whole(club, peter):
    peter.do("describe_unit", unit="Rangers", name="Bugman's Own")
    peter.adjust("adjust_unit", unit="Rangers", renown=4, casualty_score=2)
    before, revision = peter.realm, club.revision
    seen = preview(peter, NEWER)
    assert (seen["price"], seen["gold"], seen["closed"], club.revision) == (8, 10, None, revision)
    assert seen["Bugman's Own"]["differences"] == ["15 models, from 10", "gains Shields", "180 points, from 110"]
    assert peter.realm == before

    done = apply(peter, NEWER, "Bugman's Own", "Organ Gun")

    rangers = peter.realm.unit(peter.unit("Rangers").pk)
    assert (rangers.name, rangers.models, rangers.renown, rangers.casualty_score) == ("Bugman's Own", 15, 4, 2)
    assert club.said == (
        "Bhurali-Dwar was updated from a newer list. Bugman's Own gained 5 models, Shields and 70 points, for 4 gold. "
        "Bhurali-Dwar added Organ Gun, 120 points, for 4 gold. That is 8 gold in all."
    )
    assert {change["kind"] for change in preview(peter, NEWER)["changes"]} == {"none"}
    together = (peter.gold, peter.realm.points)
    peter.do("undo", on=done["entry"]["id"])
    assert peter.realm == before
    peter.do("upgrade_unit", unit="Rangers", models=5, points=Decimal(70), options=["Shields"])
    peter.do("recruit_unit", entry="Organ Gun", category="rare", points=Decimal(120))
    assert (peter.gold, peter.realm.points) == together == (2, 687)
    club.verify()


def test_too_little_gold_changes_nothing_and_the_rest_can_wait_in_reserve(peter):
    peter.adjust(gold=7)
    seen = preview(peter, NEWER)
    assert (seen["Rangers"]["ticked"], seen["Organ Gun"]["ticked"], seen["price"]) == (True, False, 4)
    assert "costs 4 gold, and you have 3" in seen["Organ Gun"]["problem"]
    assert apply(peter, NEWER, "Rangers", "Organ Gun")["message"].startswith("Organ Gun: A unit of 120 points")
    assert (peter.gold, peter.realm.points) == (7, 497)

    apply(peter, NEWER, "Rangers", reserve=True)
    waiting = peter.unit("Organ Gun")
    assert (waiting.state, peter.gold) == ("reserve", 3)
    peter.adjust(gold=5)
    assert apply(peter, NEWER.replace("Gun [120", "Gun [160"), "Organ Gun")["entry"]
    assert (peter.realm.unit(waiting.pk).points, peter.gold) == (160, 0)


def test_a_retirement_is_never_suggested_and_frees_its_slot(peter):
    seen = preview(peter, MINERS_FOR_GYROCOPTER)
    assert (seen["Gyrocopters"]["kind"], seen["Gyrocopters"]["ticked"]) == ("retire", False)
    assert "Special limit is 2" in seen["Miners"]["problem"]
    chosen = {"take": [{"line": 5}], "remove": [peter.unit("Gyrocopters").pk]}
    assert preview(peter, MINERS_FOR_GYROCOPTER, **chosen)["Miners"]["problem"] is None
    assert "Only a unit that the list lacks" in apply(peter, MINERS_FOR_GYROCOPTER, remove=["Rangers"])["message"]
    smaller = apply(peter, MINERS_FOR_GYROCOPTER, remove=["Gyrocopters"], Miners={"models": 5})
    assert "Give its points at 5 models" in smaller["message"]

    apply(peter, MINERS_FOR_GYROCOPTER, remove=["Gyrocopters"], Miners={"models": 5, "points": 60})

    assert (peter.unit("Gyrocopters").state, peter.unit("Miners").models, peter.gold) == ("retired", 5, 7)
    back = preview(peter, OLD)["Gyrocopters"]
    assert (back["kind"], back["unit"], back["ticked"]) == ("recruit", None, False)


def test_a_wrong_guess_about_a_recruit_is_corrected(peter):
    text = OLD + "\n++ Rare Units ++\nTroll Hunters [90 pts]\n"
    assert "Monsters limit is 0" in preview(peter, text)["Troll Hunters"]["problem"]
    sent = {"text": text, "take[0]line": 6, "take[0]traits[0]": "", "take[0]traits[4]": "cavalry"}
    peter.web.post(f"/armies/{peter.army}/apply-update/", sent)
    assert (peter.unit("Troll Hunters").traits, peter.gold) == (["cavalry"], 7)


def test_what_the_rules_cannot_do_is_explained(peter):
    text = OLD.replace("10 Thunderers [100", "8 Thunderers [80").replace("- Crossbows", "- Great weapons")
    text = text.replace("Thane [79 pts]", "Thane [120 pts]\n- Sword of Dawn\n- Shield")
    seen = preview(peter, text)
    assert (seen["Thunderers"]["kind"], seen["Thane"]["price"], seen["Rangers"]["points"]) == ("none", None, None)
    assert "keeps its 10 models" in seen["Thunderers"]["refused"][0]
    assert "keeps Crossbows" in seen["Rangers"]["refused"][0]
    assert "Sword of Dawn cannot be bought" in seen["Thane"]["refused"][0]
    assert "Give its points" in apply(peter, text, "Thane")["message"]
    assert "no change to make" in apply(peter, text, "Thunderers")["message"]
    assert apply(peter, text)["message"] == "Tick at least one change."

    apply(peter, text, Thane={"points": 2})

    assert (peter.realm.general.points, peter.realm.general.listed_magic) == (81, ())
    assert (
        "upgraded once"
        in apply(peter, text.replace("- Shield\n", "- Shield\n- Pistol\n"), Thane={"points": 9})["message"]
    )


def test_earned_items_and_levels_are_not_charged_again(club, goblins):
    text = "++ Characters ++\nMage [{} pts]\n- General\n- Level {} Wizard\n{}\n++ Core Units ++\n10 Spearmen [80 pts]"
    mia = club.player("Mia").muster("Spire", "High Elf Realms", text.format(70, 1, ""), lands=["tower"])
    mia.adjust("grant_item", **AXE)
    mia.do("equip_item", item=mia.realm.vault[0].id, unit="Mage")
    assert (mia.realm.general.points, mia.realm.general.wizard_level) == (125, 2)
    same = preview(mia, text.format(125, 2, "- Axe of Grudges"))["Mage"]
    assert (same["kind"], same["differences"], same["refused"]) == ("none", [], [])
    assert "stays at wizard level 2" in preview(mia, text.format(155, 3, "- Axe of Grudges"))["Mage"]["refused"][0]
    mia.fight(goblins)
    mia.skip_to(7)

    apply(mia, text.format(139, 2, "- Axe of Grudges\n- Elven steed"), "Mage")

    assert (mia.realm.general.points, mia.unit("Mage").points, len(mia.realm.general.items)) == (139, 84, 1)


def test_outside_step_seven_it_is_only_a_preview(aftermath, goblins):
    assert "this aftermath is at step 2" in preview(aftermath, NEWER)["closed"]
    assert "belongs to step 7" in apply(aftermath, NEWER, "Rangers")["message"]
    foreign = preview(goblins, NEWER)
    assert "next battle" in foreign["closed"] and "Is it the right list?" in foreign["warnings"][0]
    assert not any(change["ticked"] for change in foreign["changes"])


def test_a_draft_keeps_names_corrections_and_its_reserve(club, ann):  # noqa: F811
    keep(ann, Captain={"points": Decimal(60)}, Greatswords={}, Great_Cannon={})
    ann.do("edit_unit", unit="Greatswords", name="The Reds")
    ann.do("set_trait", unit="Greatswords", trait="monster", applies=True)
    text = FULL_ARMY.replace("10 Greatswords [120", "12 Greatswords [144").replace("40 Spearmen", "30 Spearmen")
    text = text.replace("Mortar", "5 Pistoliers")
    ticked = [change["title"] for change in preview(ann, text)["changes"] if change["ticked"]]
    assert ticked == ["Spearmen", "The Reds"]

    apply(ann, text, *ticked, remove=["Mortar"], reserve=True)

    reds = ann.unit("The Reds")
    assert (reds.models, reds.traits, ann.realm.points, ann.realm.general.name) == (12, ["monster"], 324, "Captain")
    waiting = {row.title: row.models for row in ann.holding.units if not row.active}
    assert waiting == {"Mage": 1, "Spearmen": 30, "Pistoliers": 5}
    club.verify()


def test_the_page_keeps_a_failed_paste_and_carries_a_file(peter, django_assert_max_num_queries):
    web, path = peter.web, f"/conquest/rosters/{peter.roster}/update/"
    failed = web.post(path, {"text": '{"<b>": '})
    assert "JSON" in failed.context["problem"] and b"{&quot;&lt;b&gt;&quot;: </textarea>" in failed.content
    with django_assert_max_num_queries(12):
        shown = web.post(path, {"file": SimpleUploadedFile("army.txt", NEWER.encode("utf-16"))})
    web.post(f"/armies/{peter.army}/apply-update/", {"file": shown.context["file"], "take[0]line": 6})
    assert peter.realm.points == 617


def test_every_real_list_matches_the_draft_that_it_made(ann, samples):  # noqa: F811
    for path in sorted((samples / "lists").glob("*.owb.json")) + sorted((samples / "lists").glob("*.txt"))[::4]:
        ann.do("paste_list", text=(text := path.read_text()))
        assert {change["kind"] for change in preview(ann, text)["changes"]} == {"none"}, path.name
