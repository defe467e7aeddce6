"""Walks every page and API operation as each kind of person."""

import re

import pytest
from django.db import transaction
from django.test import Client

from campaigns.addresses import ARMIES
from campaigns.models import Army
from clubs import accounts
from ledger.actions import REGISTRY, the_system
from tests import challenges, door, maps, places, push, reports, sagas
from tests import posts as written
from tests.config.routes import FILL, RULES, STATED, routes, rule_for
from tests.epic import Day
from tests.kingdoms import Isle
from tests.league import League
from tests.nights import Nights
from tests.own import Own
from tests.play import Club, picture
from tests.stats.importing import results
from tests.walks import signed_in_once
from tests.war import War


def operations():
    for name, path, view in routes():
        if handlers := getattr(view, "actions", None):
            for method, handler in list(handlers.items()):
                if method != "head":
                    yield name, path, method.upper(), handler if handler in REGISTRY else None
        elif cls := getattr(view, "cls", None):
            action = name[4:] if name[4:] in REGISTRY else None
            yield from (
                (name, path, method.upper(), action) for method in ("get", "post", "patch") if hasattr(cls, method)
            )
        else:
            yield from ((name, path, method, name if name in REGISTRY else None) for method in ("GET", "POST"))


def test_every_route_has_a_stated_rule_and_every_rule_a_route():
    found = list(operations())
    assert sorted({name for name, _, method, action in found if not rule_for(name, method, action)}) == []
    known = {key for name, _, method, action in found for key in (name, action, f"{method}:{name}")}
    assert sorted(set(STATED) - known) == []


def test_every_action_is_on_a_page_and_in_the_api():
    by_people = {name for name, action in REGISTRY.items() if action.who is not the_system}
    for in_api in (False, True):
        found = {action for name, _, _, action in operations() if action and name.startswith("api:") == in_api}
        assert found == by_people


@pytest.fixture(scope="module")
def world(lasting_club):
    club, dwarfs, goblins = lasting_club, lasting_club.dwarfs(), lasting_club.goblins()
    dwarfs.start(goblins, {"guest_name": "Visitor"})
    dwarfs.pick()
    dwarfs.do("state_result", winner=2, margin="minor")
    dwarfs.report(Thane="fled")
    dwarfs.do("collect_gold")
    rolled = dwarfs.do("roll_injury", unit="Thane", dice=[4, 4])
    club.organiser.web.post(
        f"/campaigns/{club.campaign}/upload-diagram/", {"scenario": "breakthrough", "file": picture()}
    )
    ids = {
        "clubs": club.row.pk,
        "members": dwarfs.member.pk,
        "tokens": accounts.issue_token(dwarfs.member.user, "Script")[0].pk,
        "campaigns": club.campaign,
        "rosters": dwarfs.roster,
        "units": dwarfs.unit("Thane").pk,
        "battles": dwarfs.battle,
        "armies": dwarfs.army,
        "rolls": rolled.rolls[0].pk,
        "entries": rolled.entry.pk,
        "requests": dwarfs.do("ask_take_back", on=rolled.entry.pk, reason="Oops").result,
    }
    ids |= {"lists": dwarfs.bring(visibility="link").list, "list-units": dwarfs.listed("Thane").pk}
    ids["maps"] = maps.adopt(club, picture=True).campaign_id
    places.adopt(club, picture=True)
    ids |= League.under_way(club, dwarfs, goblins).ids(dwarfs)
    ids["uploads"] = results.waiting(club.organiser, "Summer Open")
    ids |= War.under_way(club, dwarfs, goblins).ids(dwarfs)
    ids |= Isle.under_way(club, dwarfs, goblins).ids(dwarfs)
    ids |= Day.under_way(club, dwarfs, goblins).ids(dwarfs)
    ids |= Own.under_way(club, dwarfs, goblins).ids(dwarfs)
    ids |= Nights.under_way(club, dwarfs, goblins).ids(dwarfs)
    ids |= written.ids(dwarfs)
    ids |= sagas.ids(dwarfs)
    ids |= push.ids(dwarfs)
    ids |= reports.ids(dwarfs)
    ids |= challenges.ids(dwarfs)
    ids |= door.ids(club, ids["leagues"], dwarfs)
    people = {
        "visitor": club.visitor,
        "outsider": Club("Rivals").organiser,
        "onlooker": club.player("Onlooker"),
        "rival": goblins,
        "owner": dwarfs,
    }
    return ids, {**people, "admin": club.organiser}


def turned_away(reply):
    return reply.status_code in (401, 403, 404) or reply.get("Location", "").startswith("/sign-in/?next=")


@pytest.mark.parametrize("person", sorted(RULES["anyone"]))
@signed_in_once()
def test_each_route_admits_exactly_those_whom_its_rule_names(world, db, person):
    ids, people = world
    client = people[person].web if person in people else Client()
    session = dict(client.cookies)
    fill = {**FILL, "army_id": Army.objects.get(member=None).pk}
    wrong = []
    for name, path, method, action in operations():
        if action and method == "GET" and person != "owner":  # one person is enough to show that it takes no GET
            continue
        kind = path.partition("/{pk}")[0].rpartition("/")[2]
        body = {"army": ids["armies"]} if action and REGISTRY[action].group.at is ARMIES else {}
        body |= {"club": ids["clubs"], "name": "Someone"} if name == "api:member-list" else {}
        body |= {"club": ids["clubs"], "question": "Why?"} if name == "api:ruling-list" else {}
        as_json = {"content_type": "application/json"} if name.startswith("api:") and method != "GET" else {}
        with transaction.atomic():
            reply = getattr(client, method.lower())(
                path.format(pk=ids.get(name, ids.get(kind)), **fill), body, **as_json
            )
            transaction.set_rollback(True)
        client.cookies.load({key: cookie.value for key, cookie in session.items()})
        assert reply.status_code == 405 or not (action and method == "GET"), path
        allowed = person in RULES[rule_for(name, method, action)]
        if reply.status_code != 405 and turned_away(reply) == allowed:
            wrong.append(f"{method} {path}: {reply.status_code}")
    assert wrong == []


def test_no_list_shows_another_clubs_rows(world, db):
    _, people = world
    lists = [path for name, path, method, _ in operations() if re.fullmatch("api:.*-list", name) and method == "GET"]
    for path in set(lists) - {"/api/v1/systems/"}:
        ours = {row["id"] for row in people["owner"].api.get(path).json()["results"]}
        theirs = {row["id"] for row in people["outsider"].api.get(path).json()["results"]}
        assert ours and not ours & theirs, path


def test_a_visitor_gets_no_further_than_this_on_their_own_rows(world, db):
    visitor = world[1]["visitor"]
    client, admitted, ids = visitor.web, set(), visitor.own_ids()
    for name, path, method, action in operations():
        kind = path.partition("/{pk}")[0].rpartition("/")[2]
        if kind in ids and not (action and method == "GET"):
            with transaction.atomic():
                reply = getattr(client, method.lower())(path.format(pk=ids[kind], army_id=1, **FILL))
                transaction.set_rollback(True)
            if reply.status_code != 405 and not turned_away(reply):
                admitted.add(name.removeprefix("api:"))
    expected = """
    league-event league-event-hall league-visit league-visitors competitor-handed-in withdraw_sign_up challenge
    claim_score vote_for_score
    submit_list describe_competitor check_in drop_out report_game offer_to_play forfeit_game accept_challenge
    call_off_game confirm_result dispute_result
    """
    assert admitted == set(expected.split())
