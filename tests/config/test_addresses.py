"""People keep bookmarks and printed QR codes, so a page's address outlives the code behind it."""

from pathlib import Path

from tests.config.routes import routes


def test_every_released_page_address_is_still_there():
    released = set(Path(__file__).with_name("addresses.txt").read_text().split())
    assert len(released) > 400
    assert sorted(released - {path for _, path, _ in routes()}) == []
