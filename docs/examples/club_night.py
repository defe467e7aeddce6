#!/usr/bin/env python3
"""A club night through the API: two armies, one battle, a roll that the opponent confirms, and an aftermath.

    python3 club_night.py http://127.0.0.1:8000 ADMIN_TOKEN OPPONENT_TOKEN

The tokens belong to an admin and to another member of the same club. The script adds a campaign to that club.
"""

import json
import sys
import uuid
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen


class Refused(Exception):
    def __init__(self, error: dict[str, Any]) -> None:
        super().__init__(f"{error['code']}: {error['message']}")
        self.error = error


class Player:
    def __init__(self, site: str, token: str) -> None:
        self.root, self.token = f"{site.rstrip('/')}/api/v1/", token

    def send(self, path: str, body: bytes | None = None, **headers: str) -> Any:
        request = Request(self.root + path, body, {"Authorization": f"Bearer {self.token}", **headers})
        try:
            with urlopen(request, timeout=60) as reply:
                return json.load(reply)
        except HTTPError as reply:
            raise Refused(json.load(reply)["error"]) from None

    def get(self, path: str) -> Any:
        return self.send(path)

    def act(self, path: str, /, **inputs: Any) -> Any:
        """Take an action, and print its line in the log. To retry after a timeout, send the same key again."""
        headers = {"Content-Type": "application/json", "Idempotency-Key": str(uuid.uuid4())}
        done = self.send(path, json.dumps(inputs).encode(), **headers)
        if done["entry"]:
            print(done["entry"]["said"])
        return done

    def clubs(self) -> dict[int, str]:
        return {place["club"]: place["role"] for place in self.get("account/")["memberships"]}


def muster(player: Player, campaign: int, name: str, faction: str, general: str) -> tuple[int, int]:
    """Raise an army of one character. Gives the roster's id and the unit's."""
    roster = player.act(f"campaigns/{campaign}/create-roster/", name=name, faction=faction, size="vanguard")["id"]
    player.act(f"rosters/{roster}/choose-territories/", kinds=["mine"])
    player.act(f"rosters/{roster}/add-unit/", entry=general, category="characters", points=60)
    player.act(
        f"rosters/{roster}/choose-quest/", quest="artefact", item={"name": "Axe", "kind": "weapon", "points": 25}
    )
    player.act(f"rosters/{roster}/muster/")
    return roster, player.get(f"rosters/{roster}/")["units"][0]["id"]


def aftermath(player: Player, battle: str, general: int) -> None:
    """Take each step that is due, with app dice and the first of any choices, and buy nothing."""
    steps = "collect_gold roll_injury award_renown record_quest finish_building explore leave_find finish_territories"
    player.act(f"{battle}/report-units/", units=[{"unit": general, "fate": "survived"}])
    for step in [*steps.split(), "finish_aftermath"]:
        for offer in player.get(f"{battle}/open-actions/"):
            if offer["action"].replace("-", "_") == step:
                first = {name: values[0] for name, values in offer["choices"].items()}
                player.act(offer["path"].removeprefix("/api/v1/"), **offer["given"], **first)


def play(admin: Player, opponent: Player) -> None:
    shared = opponent.clubs()
    club = next((club for club, role in admin.clubs().items() if role == "admin" and club in shared), None)
    if club is None:
        sys.exit("The first token must be an admin's, and the second a member's of the same club.")
    campaign = admin.act(f"clubs/{club}/start-campaign/", name="Club night", system="conquest")["id"]
    dwarfs, thane = muster(admin, campaign, "The Iron Throng", "Dwarfen Mountain Holds", "Thane")
    goblins, boss = muster(opponent, campaign, "Moonclan", "Orc & Goblin Tribes", "Boss")

    armies = [{"side": 1, "roster": dwarfs}, {"side": 2, "roster": goblins}]
    started = admin.act(f"campaigns/{campaign}/start-battle/", armies=armies, points_limit=500, scenario="breakthrough")
    battle = f"battles/{started['id']}"
    admin.act(f"{battle}/pick-units/", units=[thane])
    opponent.act(f"{battle}/pick-units/", units=[boss])

    # With `dice="table"`, the server says what to roll. Without `dice` or `rolls`, it rolls for you.
    try:
        admin.act(f"{battle}/roll-dice/", formula="2D6", label="Charge", dice="table")
    except Refused as refusal:
        if refusal.error["code"] != "needs_roll":
            raise
        print("Roll {count}D{sides}.".format(**refusal.error["roll"]))
    (roll,) = admin.act(f"{battle}/roll-dice/", formula="2D6", label="Charge", rolls=[{"faces": [4, 5]}])["rolls"]
    opponent.act(f"rolls/{roll['id']}/confirm-roll/")

    admin.act(f"{battle}/state-result/", winner=1, margin="minor")
    opponent.act(f"{battle}/confirm-result/")

    aftermath(opponent, battle, boss)

    verdict, state = admin.get(f"{battle}/")["verdict"], admin.get(f"rolls/{roll['id']}/")["state"]
    print(f"The result is {verdict}, and the roll is {state}.")
    print("Open to you now:", ", ".join(offer["action"] for offer in admin.get(f"{battle}/open-actions/")))


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    try:
        play(*(Player(sys.argv[1], token) for token in sys.argv[2:]))
    except Refused as refusal:
        sys.exit(str(refusal))
