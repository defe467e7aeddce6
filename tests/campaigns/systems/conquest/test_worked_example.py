"""Woehammer's battle report, through the API alone, from an empty install."""

import pytest
from rest_framework.test import APIClient

from clubs import links
from ledger import verify
from tests.factories import PASSWORD
from tests.play import BHURALI_DWAR


class Script:
    def __init__(self, way_in, **fields):
        self.client = APIClient()
        issued = self.post(f"auth/{way_in}/", password=PASSWORD, **fields)
        self.client.credentials(HTTP_AUTHORIZATION=f"Bearer {issued['token']}")
        self.club = issued["account"]["memberships"][0]["club"]

    def get(self, path):
        reply = self.client.get(f"/api/v1/{path}")
        assert reply.status_code == 200, reply.json()
        return reply.json()

    def post(self, path, /, refused=False, **body):
        reply = self.client.post(f"/api/v1/{path}", body)
        assert (reply.status_code >= 400) == refused, reply.json()
        return reply.json()

    def muster(self, campaign, name, faction, add_units):
        pk = self.post(f"campaigns/{campaign}/create-roster/", name=name, faction=faction, size="vanguard")["id"]
        self.post(f"rosters/{pk}/choose-territories/", kinds=["mine"])
        add_units(pk)
        self.post(f"rosters/{pk}/choose-quest/", quest="artefact", item={"name": "Axe", "kind": "weapon", "points": 25})
        self.post(f"rosters/{pk}/muster/")
        return pk


def faces(*rolled):
    return [{"faces": rolled}]


@pytest.mark.parametrize(
    ("house_rules", "reroll", "longbeards_score", "rangers_renown"),
    [
        ({}, [5], 2, 4),
        ({"casualties.reroll_whole_roll": True, "renown.survived": 0}, [2, 3, 4, 5, 6, 2, 3, 4, 5, 6], 0, 3),
    ],
    ids=["as written", "as the report played it"],
)
def test_the_dwarfs_of_bhurali_dwar(db, house_rules, reroll, longbeards_score, rangers_renown):
    peter = Script("setup", code=links.setup_path().split("/")[2], name="Peter", club_name="Woehammer")
    gail = Script("join", code=peter.get(f"clubs/{peter.club}/invitation/")["code"], name="Gail")
    campaign = peter.post(
        f"clubs/{peter.club}/start-campaign/", name="Conquest", system="conquest", preset="april-2024"
    )["id"]
    peter.post(f"campaigns/{campaign}/change-rules/", values=house_rules)
    dwarfs = peter.muster(
        campaign,
        "Bhurali-Dwar",
        "Dwarfen Mountain Holds",
        lambda pk: peter.post(f"rosters/{pk}/paste-list/", text=BHURALI_DWAR),
    )
    boss = {"entry": "Boss", "category": "characters", "points": 60}
    goblins = gail.muster(
        campaign, "Moonclan", "Orc & Goblin Tribes", lambda pk: gail.post(f"rosters/{pk}/add-unit/", **boss)
    )
    ids = {unit["title"]: unit["id"] for unit in peter.get(f"rosters/{dwarfs}/")["units"]}

    armies = [{"side": 1, "roster": dwarfs}, {"side": 2, "roster": goblins}]
    battle = peter.post(
        f"campaigns/{campaign}/start-battle/", armies=armies, points_limit=500, scenario="breakthrough"
    )["id"]

    def step(action, gold, **body):
        reply = peter.post(f"battles/{battle}/{action}/", **body)
        assert peter.get(f"rosters/{dwarfs}/conquest/")["gold"] == gold, action
        return reply

    step("pick-units", 5, units=list(ids.values()))
    gail.post(f"battles/{battle}/state-result/", winner=2, margin="major")
    step("confirm-result", 5)
    fates = {"Thane": "fled", "Longbeards": "fled", "Thunderers": "destroyed", "Gyrocopters": "destroyed"}
    reports = [{"unit": ids[name], "fate": fate} for name, fate in fates.items()]
    step("report-units", 5, units=[*reports, {"unit": ids["Rangers"], "slain": 1}])
    step("collect-gold", 10)

    asked = step("roll-injury", 10, unit=ids["Thane"], dice="table", refused=True)["error"]
    assert (asked["code"], asked["roll"]["count"], asked["roll"]["sides"]) == ("needs_roll", 2, 6)
    assert "critical" in step("roll-injury", 10, unit=ids["Thane"], rolls=faces(1, 3))["entry"]["said"]
    step("reroll-injury", 9, unit=ids["Thane"], rolls=faces(5, 6))
    again = step("reroll-injury", 9, unit=ids["Thane"], refused=True)
    assert again["error"]["message"] == "Only 1 injury roll can be re-rolled in an aftermath."
    step("roll-casualties", 9, unit=ids["Longbeards"], rolls=[{"hits": 3}])
    step("reroll-casualties", 8, unit=ids["Longbeards"], rolls=faces(*reroll))
    step("roll-casualties", 8, unit=ids["Thunderers"], rolls=faces(1, 1, 2, 3, 4, 5, 6, 2, 3, 4))
    step("roll-casualties", 8, unit=ids["Rangers"], rolls=faces(2))
    step("roll-casualties", 8, unit=ids["Gyrocopters"], rolls=faces(4))
    step("award-renown", 8, favoured=ids["Rangers"], rolls=faces(3))
    step("record-quest", 8)
    step("finish-building", 8)
    assert "Ancient Roads" in step("explore", 8, rolls=faces(4, 2))["entry"]["said"]
    step("take-territory", 8, kind="roads", refused=True)
    step("recruit-unit", 4, entry="Organ Gun", category="rare", points=120)
    assert "finish_aftermath" in [offer["action"] for offer in peter.get(f"battles/{battle}/open-actions/")]
    step("finish-aftermath", 4)
    gail.post(f"battles/{battle}/confirm-rolls/")

    sheet = peter.get(f"rosters/{dwarfs}/conquest/")
    assert (sheet["points"], peter.get(f"rosters/{dwarfs}/")["points"]) == (617, 617)
    assert {unit["title"]: (unit["renown"], unit["casualty_score"], unit["injury"]) for unit in sheet["units"]} == {
        "Thane": (5, 0, ""),
        "Rangers": (rangers_renown, 0, ""),
        "Thunderers": (0, 2, ""),
        "Longbeards": (0, longbeards_score, ""),
        "Gyrocopters": (0, 0, ""),
        "Organ Gun": (0, 0, ""),
    }
    assert {limit["key"]: limit["used"] for limit in sheet["limits"]}["machines"] == 1
    assert [line["change"] for line in peter.get(f"rosters/{dwarfs}/gold-history/")] == [-4, -1, -1, 5, 5]
    assert {roll["state"] for roll in peter.get(f"rolls/?battle={battle}")["results"]} == {"confirmed"}
    assert verify.verify_club(peter.club).rolls == 9
