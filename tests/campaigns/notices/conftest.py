import pytest

from tests.campaigns.notices.mocks import mock_discord


@pytest.fixture(autouse=True)
def chat():
    """Used by every test here, so that none can reach the real Discord."""
    with mock_discord() as server:
        yield server


@pytest.fixture
def reader(club, settings):
    """A player with an address, on a server that sends e-mail. In tests Django keeps it in memory."""
    settings.EMAIL_HOST, settings.PUBLIC_URL = "127.0.0.1", "https://hall.example"
    player = club.player("Rita")
    player.member.user.email = player.member.user.confirmed_email = "rita@example.org"
    player.member.user.save()
    return player
