import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from chronicle import posts
from chronicle.models import Post
from chronicle.sagas import demo, lore, obituaries
from hosting.portability import merges
from ledger.actions import acted
from rosters.models import Roster
from tests import sagas
from tests.epic import Day
from tests.kingdoms import Isle
from tests.league import League
from tests.play import AXE
from tests.posts import shown
from tests.war import War

SCRIPT = "<script>alert(1)</script>"
PROMPT = "Write an obituary for Thane"


@pytest.fixture(scope="module")
def world(lasting_club):
    dwarfs, goblins = lasting_club.dwarfs(), lasting_club.goblins()
    dwarfs.adjust("adjust_unit", unit="Rangers", renown=15)
    return dwarfs, goblins, sagas.lose_the_thane(dwarfs, goblins).entry


@pytest.fixture
def club(world, db):
    return world[0].club


@pytest.fixture
def dwarfs(world, db):
    return world[0]


@pytest.fixture
def goblins(world, db):
    return world[1]


def get(player, path):
    reply = player.api.get(f"/api/v1/{path}/")
    assert reply.status_code == 200, path
    return reply.json()


def send(player, path, **body):
    return player.api.post(f"/api/v1/{path}/", body, format="json")


def timeline(player, path):
    return [(deed["kind"], deed["text"]) for deed in get(player, f"{path}/timeline")["deeds"]]


def fallen(player, campaign):
    return [
        (each["name"], each["is_general"]) for each in get(player, f"campaigns/{campaign}/roll-of-honour")["fallen"]
    ]


def events(player, campaign):
    return " ".join(each["said"] for each in get(player, f"campaigns/{campaign}/news")["events"])


def mourning(player):
    return [title for title in player.waiting if "obituary" in title]


def take_back(club, entry):
    club.organiser.do("take_back", on=entry.pk, reason="Cocked dice")


def test_each_timeline_tells_its_own_story(dwarfs, goblins):
    thane, rangers = (timeline(goblins, f"units/{dwarfs.unit(name).pk}") for name in ("Thane", "Rangers"))
    assert (thane[0][0], thane[-1]) == ("death", ("deed", "Thane joined Bhurali-Dwar."))
    assert thane[1] == ("battle", "A minor defeat by Gail's Moonclan (unconfirmed). Thane led the army and fled.")
    assert [kind for kind, _ in rangers] == ["battle", "rank", "deed"]
    assert rangers[0][1].endswith("Rangers lost 1 model.")
    assert {thane[0], rangers[1]} < set(timeline(goblins, f"rosters/{dwarfs.roster}"))
    assert timeline(dwarfs, f"rosters/{goblins.roster}")[0] == (
        "battle",
        "A minor victory over Bhurali-Dwar (unconfirmed).",
    )


def test_a_death_that_is_taken_back_leaves_everything(club, dwarfs, world):
    def traces():
        kinds = dict(timeline(dwarfs, f"rosters/{dwarfs.roster}"))
        page = dwarfs.web.get(f"/rosters/{dwarfs.roster}/saga/").text
        news = events(dwarfs, club.campaign)
        return fallen(dwarfs, club.campaign), mourning(dwarfs), PROMPT in page, "death" in kinds, "injury" in news

    assert traces() == ([("Thane", True)], [PROMPT], True, True, True)
    take_back(club, world[2])
    assert traces() == ([], [], False, False, False)
    late = send(dwarfs, f"campaigns/{club.campaign}/write-obituary", subject=dwarfs.unit("Thane").tag, text="Alas")
    assert late.status_code == 409


def test_a_unit_is_told_only_its_own_share_of_the_renown(dwarfs):
    dwarfs.do("reroll_injury", unit="Thane", dice=[4, 4])
    dwarfs.skip_to(3)
    dwarfs.do("award_renown", favoured="Rangers", dice=[1])
    told = [text for _, text in timeline(dwarfs, f"units/{dwarfs.unit('Rangers').pk}")]
    assert "Rangers won the day's honours, as Favoured Warriors." in told
    assert "Thane" not in " ".join(told)


def test_a_reroll_that_saves_the_general_ends_the_prompt(dwarfs):
    dwarfs.do("reroll_injury", unit="Thane", dice=[4, 4])
    assert mourning(dwarfs) == []


def test_only_its_player_writes_an_obituary_and_it_outlives_an_undo(club, dwarfs, goblins, world):
    address, subject = f"campaigns/{club.campaign}/write-obituary", dwarfs.unit("Thane").tag
    assert send(goblins, address, subject=subject, text="Ha").status_code == 403
    assert (send(dwarfs, address, subject=subject).status_code, mourning(dwarfs)) == (400, [PROMPT])
    first = send(dwarfs, address, subject=subject, text="Alas").json()
    assert (send(dwarfs, address, subject=subject, text="He stood.").json()["id"], mourning(dwarfs)) == (
        first["id"],
        [],
    )
    assert send(goblins, address, subject=subject, text="Ha").status_code == 403
    assert get(goblins, f"campaigns/{club.campaign}/roll-of-honour")["fallen"][0]["obituary"] == first["id"]
    take_back(club, world[2])
    page = goblins.web.get(first["post"]["path"]).text
    assert "He stood." in page and "This death was taken back" in page


def test_a_dismissed_prompt_stays_away_and_ordinary_actions_cost_nothing(club, dwarfs, goblins):
    for player, left in ((goblins, [PROMPT]), (dwarfs, [])):
        send(player, f"campaigns/{club.campaign}/dismiss-obituary", subject=dwarfs.unit("Thane").tag)
        assert mourning(dwarfs) == left
    counts = []

    def measure(act, **_):
        with CaptureQueriesContext(connection) as queries:
            obituaries.prompt(act)
        counts.append(len(queries))

    acted.connect(measure)
    dwarfs.adjust("adjust_unit", unit="Rangers", state="lost")
    dwarfs.adjust("grant_item", **AXE)
    acted.disconnect(measure)
    assert (counts, mourning(dwarfs)) == ([0, 0], [])


def test_scripts_stay_text_and_hidden_lore_is_not_shown(club, dwarfs, goblins):
    thane, rangers = dwarfs.unit("Thane"), dwarfs.unit("Rangers").pk
    dwarfs.do("describe_unit", unit=rangers, name=SCRIPT)
    portrait = {"id": shown(dwarfs).id, "caption": SCRIPT}
    saga = send(dwarfs, f"units/{rangers}/write-lore", text=f"Wanderers {SCRIPT}", photos=[portrait]).json()
    assert saga["portrait"]["id"] == portrait["id"]
    obituaries.write(dwarfs.member, dwarfs.holding.campaign, subject=thane.tag, text=SCRIPT)
    lore_pages = [f"/units/{rangers}/saga/", f"/rosters/{dwarfs.roster}/saga/", f"/campaigns/{club.campaign}/news/"]
    pages = [*lore_pages, f"/campaigns/{club.campaign}/fallen/", obituaries.path_of(club.campaign, thane.tag)]
    web = goblins.web
    for path in pages:
        page = web.get(path).text
        assert "&lt;script&gt;" in page and SCRIPT not in page, path
    Post.objects.update(hidden=True)
    assert [path for path in lore_pages if "Wanderers" in web.get(path).text] == []
    assert get(goblins, "sagas")["results"] == get(goblins, "obituaries")["results"] == []


def test_lore_never_names_a_list_that_has_become_private(club, dwarfs, goblins):
    dwarfs.bring(name="Secret Weapon", visibility="club")
    unit = dwarfs.listed("Gyrocopters").pk
    written = [
        send(dwarfs, f"{path}/write-lore", text="Hush").json() for path in (f"rosters/{dwarfs.list}", f"units/{unit}")
    ]
    assert goblins.web.get(written[0]["post"]["path"]).url == f"/rosters/{dwarfs.list}/saga/"
    dwarfs.do("share_list", visibility="private")
    web = goblins.web
    for path in (f"/rosters/{dwarfs.list}/saga/", f"/units/{unit}/saga/", f"/api/v1/units/{unit}/timeline/"):
        assert web.get(path).status_code == 404, path
    assert [web.get(each["post"]["path"]).status_code for each in written] == [404, 404]
    for path in ("/api/v1/posts/", f"/clubs/{club.row.pk}/sagas/"):
        reply = web.get(path)
        assert reply.status_code == 200 and not re.search("Secret Weapon|Gyro|Hush", reply.text), path
    assert [len(get(player, "sagas")["results"]) for player in (dwarfs, goblins)] == [2, 0]
    assert "Secret Weapon" in timeline(dwarfs, f"rosters/{dwarfs.list}")[0][1]


def test_lore_becomes_the_new_players_once_they_write_it(dwarfs, goblins):
    path = f"rosters/{dwarfs.roster}/write-lore"
    old = {"id": shown(dwarfs).id}
    send(dwarfs, path, text="Ours of old", photos=[old])
    Roster.objects.filter(pk=dwarfs.roster).update(owner=goblins.member)

    post = send(goblins, path, text="Ours now", photos=[{"id": shown(goblins).id}, old]).json()["post"]

    assert (post["author"], post["text"], len(post["photos"])) == (goblins.member.pk, "Ours now", 2)


def test_a_merged_member_keeps_the_prompt(club, dwarfs):
    kept = club.player("Peter on paper", account=False)
    merges.merge(dwarfs.member, kept.member, by=club.organiser.member)
    assert mourning(kept) == [PROMPT]


def test_the_news_has_results_and_only_its_own_posts(club, dwarfs, goblins):
    for title, battle in (("Ours", dwarfs.battle), ("Theirs", dwarfs.battle * 10)):
        posts.write(goblins.member, "report", title=title, path=f"/battles/{battle}/report/")
    send(dwarfs, f"rosters/{dwarfs.roster}/write-lore", text="Grudges")
    news = get(goblins, f"campaigns/{club.campaign}/news")
    assert [post["title"] for post in news["posts"]] == ["The saga of Bhurali-Dwar", "Ours"]
    assert [each["result"] for each in news["results"]] == ["A minor victory for Gail's Moonclan"]


def test_pages_take_few_queries_however_much_is_written(club, dwarfs, goblins):
    thane, web = dwarfs.unit("Thane"), dwarfs.web
    paths = [
        *(f"/clubs/{club.row.pk}/sagas/", f"/rosters/{dwarfs.roster}/saga/", f"/units/{thane.pk}/saga/"),
        *(f"/campaigns/{club.campaign}/{page}" for page in ("news/", "fallen/", f"fallen/?of={thane.tag}")),
        *("/api/v1/sagas/", "/api/v1/obituaries/"),
    ]

    def count(path):
        with CaptureQueriesContext(connection) as queries:
            assert web.get(path).status_code == 200
        return len(queries)

    demo.demonstrate([dwarfs.member, goblins.member])
    lore.write(dwarfs.member, lore.Hero(dwarfs.holding.roster, thane), text="Stubborn")
    before = {path: count(path) for path in paths}
    for unit in dwarfs.holding.units:
        lore.write(dwarfs.member, lore.Hero(dwarfs.holding.roster, unit), photos=[shown(dwarfs)])
    dwarfs.adjust("adjust_unit", unit="Rangers", state="lost")
    obituaries.write(dwarfs.member, dwarfs.holding.campaign, subject=dwarfs.unit("Rangers").tag, text="Gone")
    assert {path: count(path) for path in paths} == before
    assert max(before.values()) <= 12, before


def test_a_league_has_news(club):
    league = League(club, [club.player("Ann"), club.player("Ben")])
    league.pair()
    campaign = league.season.campaign.pk
    assert "round 1" in events(club.organiser, campaign).lower()
    assert "Nobody has fallen" in club.organiser.web.get(f"/campaigns/{campaign}/fallen/").text


def test_a_monarch_is_mourned(club):
    isle = Isle(club)
    (ada, bob), campaign = isle.players, isle.world.campaign.pk
    monarch = isle.monarch(bob)
    isle.attack(ada, bob)
    isle.fight(ada, bob, winner=0, slain=[monarch])
    died = isle.do("roll_character_fate", bob, character=monarch.pk, dice=[1])
    assert (fallen(ada, campaign), len(mourning(bob))) == ([(monarch.name, True)], 1)
    assert f"{monarch.name} is dead" in events(ada, campaign)
    take_back(club, died.entry)
    assert (fallen(ada, campaign), mourning(bob)) == ([], [])


def test_an_epic_general_is_mourned(club):
    day = Day(club, 2).open("forced", "flank").until(1, 1, "fighting")
    (ada, bob), campaign = day.players, day.fight.campaign.pk
    day.do("mark_general_slain", bob)
    assert (len(fallen(ada, campaign)), len(mourning(bob)), "is slain" in events(ada, campaign)) == (1, 1, True)
    day.do("mark_general_slain", bob, slain=False)
    assert (fallen(ada, campaign), mourning(bob)) == ([], [])


def test_a_warlord_is_mourned_without_his_secret_name(club):
    war = War(club, warlord__escapes=0).begin()
    viktor, bob = war.players
    war.attack(viktor, bob, against=1)
    war.fight(viktor, bob, 0, 90)
    war.do("roll_fate", bob, dice=[1])
    name = f"{bob.member.name}'s Warlord"
    assert (fallen(viktor, war.campaign), mourning(bob)) == ([(name, True)], [f"Write an obituary for {name}"])
    page = viktor.web.get(f"/campaigns/{war.campaign}/news/").text
    assert "the Warlord is dead" in page and "Captain" not in page
