import re
from datetime import timedelta
from html import unescape
from io import BytesIO
from pathlib import Path

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from PIL import ExifTags
from PIL import Image as Pillow
from pillow_heif import register_heif_opener

from chronicle import posts, prose, publications
from chronicle.models import Photo
from clubs.errors import Invalid
from clubs.models import Image
from tests import challenges
from tests import posts as written
from tests.play import picture

NASTY = [
    "<script>alert(1)</script>",
    "<img src=x onerror=alert(1)>",
    "[a](javascript:alert(1))",
    "![a](https://example.org/a.png)",
    "<a href='x'>",
    "\\<b>",
    "\\\\<b>",
]
MARKDOWN = st.lists(st.sampled_from([*NASTY, *'*_`[]()<>\\!#&\n "', "1. ", "- ", "word", "&lt;"]), max_size=12).map(
    "".join
)
BLOG = MarkdownIt("commonmark", {"html": True})


@given(MARKDOWN)
def test_html_in_a_story_stays_text_here_and_on_a_blog(text):
    for drawn in (prose.html(text), BLOG.render(prose.portable(text))):
        assert not re.search(r"<(script|img|b>|a href=['\"](javascript|x))", drawn)


@given(MARKDOWN)
def test_a_name_stays_the_same_text_inside_markdown(name):
    (_, inline, _) = BLOG.parse("By " + prose.literal(name))
    assert {each.type for each in inline.children} == {"text"}
    assert "".join(each.content for each in inline.children) == " ".join(f"By {name}".split())


def test_markdown_is_drawn_beneath_the_pages_own_headings():
    assert prose.html("# Turn 1\n**Charge** <now>") == "<h3>Turn 1</h3>\n<p><strong>Charge</strong> &lt;now&gt;</p>\n"
    assert prose.excerpt("# Turn 1\n**Charge** & <win>") == "Turn 1 Charge & <win>"
    assert prose.excerpt("Lost:\n\n- a flag\n- a boot\n\nNever mind.") == "Lost: a flag; a boot. Never mind."


def test_a_phones_heic_photo_is_taken_upright(club):
    register_heif_opener()  # to write one
    exif = Pillow.Exif()
    exif[ExifTags.Base.Orientation] = 6
    file = picture((64, 32), "HEIF", exif=exif.tobytes())
    reply = club.organiser.api.post(f"/api/v1/clubs/{club.row.pk}/upload-photo/", {"file": file}, format="multipart")
    served = club.organiser.api.get(f"/api/v1/photos/{reply.json()['id']}/file/")
    assert Pillow.open(BytesIO(served.content)).size == (32, 64)


def test_a_hidden_post_and_its_photos_are_left_to_its_author_and_admins(club):
    ada, bob = club.player("Ada"), club.player("Bob")
    post = written.post(ada, "A rude word")
    photo = post.photos.get()

    club.organiser.web.post(f"/posts/{post.pk}/hide/")
    for player, sees in ((ada, True), (club.organiser, True), (bob, False)):
        assert ("A rude word" in player.web.get(post.path).text) == sees
        assert (photo.get_absolute_url() in player.web.get(f"/clubs/{club.row.pk}/gallery/").text) == sees
        assert (player.web.get(photo.get_absolute_url()).status_code == 200) == sees
        assert bool(player.api.get("/api/v1/posts/").json()["results"]) == sees
    club.organiser.api.post(f"/api/v1/posts/{post.pk}/hide/", {"hidden": False})
    assert bob.web.get(photo.get_absolute_url()).status_code == 200


@pytest.mark.parametrize("how", ["hidden", "moved to another month", "unpublished"])
def test_a_photos_public_address_lasts_only_while_its_page_shows_it(club, how):
    ada, challenge = club.player("Ada"), challenges.under_way(club)
    entry = challenges.paint(ada, challenge, 3, photos=[written.shown(ada, "Shields")])
    page = publications.publish(club.organiser.member, entry.stage.subject)
    public = publications.photo_path(page, entry.post.photos.get())
    assert Client().get(public).status_code == 200

    if how == "hidden":
        club.organiser.web.post(f"/posts/{entry.post_id}/hide/")
    elif how == "unpublished":
        publications.withdraw(entry.stage.subject)
    else:
        entry.stage = challenge.stages.get(number=2)
        entry.save()
    assert Client().get(public).status_code == 404


def test_the_cap_refuses_uploads_and_deleting_frees_room(club, django_capture_on_commit_callbacks):
    olive, storage = club.organiser, f"/api/v1/clubs/{club.row.pk}/storage/"
    post = written.post(olive)
    file = Path(post.photos.get().image.file.path)
    Image.objects.update(size=1024 * 1024)
    assert olive.api.patch(storage, {"cap_mb": 1}).json() == {"used": 1024 * 1024, "cap_mb": 1}
    refused = olive.web.post(f"/clubs/{club.row.pk}/photos/", {"file": picture()}, headers={"HX-Request": "true"})
    assert "1 MB for pictures is full" in refused.text

    with django_capture_on_commit_callbacks(execute=True):
        olive.api.delete(f"/api/v1/posts/{post.pk}/")
    assert not file.exists()
    assert olive.web.post(f"/clubs/{club.row.pk}/photos/", {"file": picture()}).status_code == 200


def test_only_ones_own_new_photos_can_be_used_and_unused_ones_are_swept(club):
    ada, bob = club.player("Ada"), club.player("Bob")
    post, theirs = written.post(ada), written.shown(bob)
    with pytest.raises(Invalid, match="no longer here"):
        posts.change(post, text="Mine now", photos=[theirs])
    Image.objects.update(created_at=timezone.now() - timedelta(days=3))
    fresh = written.shown(bob)
    assert set(Photo.objects.values_list("pk", flat=True)) == {post.photos.get().pk, fresh.id}


def test_a_gallery_of_500_photos_keeps_to_the_budget_and_loads_lazily(club):
    olive = club.organiser
    told = [written.post(olive) for _ in range(2)]
    made = Image.objects.bulk_create(
        Image(club=club.row, uploader=olive.member, width=4, height=3, size=1) for _ in range(498)
    )
    Photo.objects.bulk_create(Photo(post=told[each.pk % 2], image=each) for each in made)
    web, address, seen = olive.web, f"/clubs/{club.row.pk}/gallery/", []
    query = ""
    while query is not None:
        with CaptureQueriesContext(connection) as queries:
            page = web.get(address + query).text
        assert len(queries) <= 12
        pictures = re.findall(r"<img [^>]*>", page)
        assert all('?small" loading="lazy"' in each for each in pictures)
        seen += pictures
        query = (older := re.search(r'href="(\?before=\d+)"', page)) and older[1]
    assert len(set(seen)) == 500


def test_older_hidden_posts_are_still_only_the_hidden(club):
    olive = club.organiser
    for text in ("In plain view", *["Rude"] * 16):
        posts.hide(posts.write(olive.member, "story", title=text, path="/", text=text), hidden=text == "Rude")
    page = olive.web.get(f"/clubs/{club.row.pk}/chronicle/?hidden").text
    link = unescape(re.search(r'href="([^"]*)">Older posts', page)[1])
    older = olive.web.get(f"/clubs/{club.row.pk}/chronicle/{link}").text
    assert ("Rude" in older, "In plain view" in older) == (True, False)
