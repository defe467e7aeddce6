"""What goes to a club's channel, and to a league's own."""

import pytest

from campaigns.notices import courier
from campaigns.notices.models import Channel
from clubs.errors import Refusal
from tests import replayed
from tests.campaigns.notices.mocks import ADDRESS, connect, mock_discord
from tests.league import NAMES, League, later
from tests.nights import Nights


@replayed.fixture
def night(club):
    return Nights(club)


@replayed.fixture
def people(club):
    return [club.player(name) for name in NAMES[:4]]


@pytest.fixture
def chat():
    with mock_discord() as server:
        yield server


def test_the_line_up_goes_to_discord_the_day_before(club, night, people, chat):
    with pytest.raises(Refusal, match="Set that up"):
        night.do("post_line_up")
    connect(club)
    night.book(*people[:2], points=500)
    night.do("look_for_game", people[2])
    with later(seconds=(night.evening.night.starts_at - club.row.created_at).total_seconds() - 20 * 3600):
        courier.send_due()
    (post,) = chat.posts
    assert "Table 1: Astrid v Bram, Warhammer: The Old World, 500 points" in post
    assert "Carys is looking for a game" in post


def test_a_league_with_its_own_channel_posts_there_alone(club, people, chat):
    connect(club)
    league, other = League(club, people[:2]), League(club, people[2:], name="Other")
    path, own = f"/campaigns/{league.season.campaign.pk}/notices/", ADDRESS.replace("12345", "99999")
    assert club.organiser.web.post(path, {"address": own, "topics": ["pairings"]}).status_code == 302
    league.pair()
    other.pair()
    league.win(people[0])
    courier.send_due()
    assert sorted(("99999" in at, "Winter" in body["content"]) for at, _, body in chat.requests) == [
        (False, False),
        (True, True),
    ]
    chat.replies.append((404, {}, {}))
    club.organiser.api.post(f"/api/v1{path}test/")
    courier.send_due()
    assert Channel.objects.get().fault
    assert club.organiser.api.get(f"/api/v1/clubs/{club.row.pk}/notices/").json()["webhook"]["fault"] == ""
