import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone
from rest_framework.test import APIClient

from clubs import attempts, links, membership
from clubs.errors import Refusal
from clubs.models import Attempt, Link, Member
from tests.factories import PASSWORD
from tests.play import Club


def link_on(page):
    return re.search(r'id="link" readonly value="http://testserver([^"]+)"', page.content.decode())[1]


def signed_in(client):
    return client.get("/account/").status_code == 200


def sign_in(name, password=PASSWORD, client=None, onward=""):
    client = client or Client()
    return client, client.post(f"/sign-in/?next={onward}", {"name": name, "password": password})


def test_the_first_account_link_works_once_and_is_not_printed_again(db):
    first, second = links.setup_path(), links.setup_path()
    form = {"name": "Ann", "password": PASSWORD, "club": "Lance", "time_zone": "Europe/London"}
    assert b"too short" in Client().post(first, form | {"password": "short"}).content

    assert Client().post(first, form).status_code == 302

    assert [Client().post(path, form | {"name": "Eve"}).status_code for path in (first, second)] == [404, 404]
    assert (links.setup_path(), Member.objects.get().role) == (None, "admin")


def test_joining_needs_only_a_name_and_a_password(club):
    path, client = links.invitation_path(club.row), Client()
    client.post(path, {"name": " Zoë  Smith ", "password": PASSWORD})

    assert Member.objects.get(name="Zoë Smith").role == "player"
    assert signed_in(client) and signed_in(sign_in("zoë smith ")[0])
    assert b"add your surname" in Client().post(path, {"name": "ZOË SMITH", "password": PASSWORD}).content


def test_a_replaced_invitation_stops_and_a_removed_member_stays_out(club, dwarfs):
    old = links.invitation_path(club.row)
    club.organiser.web.post(f"/members/{dwarfs.member.pk}/", {"name": "Peter", "role": "player"})
    assert dwarfs.web.post(old).status_code == 403
    assert dwarfs.web.get(f"/campaigns/{club.campaign}/").status_code == 404

    club.organiser.web.post(f"/clubs/{club.row.pk}/invite/")
    assert Client().get(old).status_code == 404


def test_a_club_keeps_an_admin(club):
    with pytest.raises(Refusal, match="needs an admin"):
        membership.change_member(
            club.organiser.member, by=club.organiser.member, name="Olive", role="player", active=True
        )


def test_changing_a_password_signs_other_devices_out(club):
    here, there = club.organiser.web, club.organiser.web
    assert (
        b"do not match"
        in here.post("/account/password/", {"old_password": "no", "new_password": "a new phrase"}).content
    )
    here.post("/account/password/", {"old_password": PASSWORD, "new_password": "a new phrase"})
    assert (signed_in(here), signed_in(there)) == (True, False)


def test_a_reset_link_works_once_and_revokes_tokens(club, dwarfs):
    dwarfs.api.post("/api/v1/tokens/", {"name": "Script"})
    path = link_on(club.organiser.web.post(f"/members/{dwarfs.member.pk}/link/"))

    Client().post(path, {"password": "a new phrase"})

    assert signed_in(sign_in(dwarfs.member.user.username, "a new phrase")[0])
    assert (Client().get(path).status_code, dwarfs.member.user.tokens.count()) == (404, 0)


def test_no_reset_for_an_account_that_is_also_in_another_club(club, dwarfs):
    earlier = link_on(club.organiser.web.post(f"/members/{dwarfs.member.pk}/link/"))
    membership.join(Club("Rivals").row, dwarfs.member.user)

    assert club.organiser.web.post(f"/members/{dwarfs.member.pk}/link/").status_code == 403
    assert Client().post(earlier, {"password": "a new phrase"}).status_code == 403


def test_a_player_without_an_account_claims_their_place(club):
    abe, client = club.goblins("Abe", account=False), Client()
    client.post(
        link_on(club.organiser.web.post(f"/members/{abe.member.pk}/link/")), {"name": "Abe", "password": PASSWORD}
    )
    assert b"Abe&#x27;s Moonclan" in client.get("/").content


def test_a_device_signs_in_another_once_and_a_preview_does_not_spend_the_link(club):
    path, phone = link_on(club.organiser.web.post("/account/device/")), Client()
    Client().get(path)
    phone.post(path)
    assert (signed_in(phone), Client().post(path).status_code) == (True, 404)


def test_links_run_out(club):
    path = link_on(club.organiser.web.post("/account/device/"))
    Link.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert Client().post(path).status_code == 404


def test_guessing_locks_one_name_and_not_the_hall(club, dwarfs):
    name = dwarfs.member.user.username
    for attempt in range(10):
        sign_in(name.upper() if attempt % 2 else name, "guess")

    assert sign_in(name)[1].status_code == 429
    assert (
        APIClient().post("/api/v1/auth/sign-in/", {"name": name, "password": PASSWORD}).json()["error"]["code"]
        == "throttled"
    )
    assert signed_in(sign_in(club.organiser.member.user.username)[0])


def test_wrong_invitations_are_rate_limited(club):
    Attempt.objects.bulk_create(
        Attempt(kind="wrong_link", address="127.0.0.1") for _ in range(attempts.LIMITS["wrong_link"] - 1)
    )
    assert [Client().get("/join/guess/").status_code for _ in range(2)] == [404, 429]


@pytest.mark.parametrize(("onward", "lands"), [("/account/", "/account/"), ("//example.org/", "/"), ("account", "/")])
def test_signing_in_goes_on_only_to_this_site(club, onward, lands):
    assert sign_in(club.organiser.member.user.username, onward=onward)[1].url == lands


def test_a_token_works_until_it_is_revoked(club):
    secret = re.search(r"mh_[\w-]+", club.organiser.web.post("/account/tokens/", {"name": "Bot"}).content.decode())[0]
    script = APIClient(headers={"Authorization": f"Bearer {secret}"})
    (token,) = script.get("/api/v1/tokens/").json()["results"]

    club.organiser.web.post(f"/account/tokens/{token['id']}/revoke/")

    assert script.get("/api/v1/account/").status_code == 401
