from io import BytesIO

from PIL import ExifTags, Image
from playwright.sync_api import expect

from chronicle.challenges.demo import demonstrate
from tests.play import picture
from tests.reports import hard_fought, tell

MARKUP = "<img src=x onerror=alert(1)>"
STORY = f"He **never** forgets. <script>alert(1)</script> {MARKUP}"
TOP_AND_BOTTOM = """async img => {
    await img.decode();
    const pen = new OffscreenCanvas(1, 8).getContext("2d");
    pen.drawImage(img, 0, 0, 1, 8);
    const colour = y => (([red, , blue]) => red > blue ? "red" : "blue")(pen.getImageData(0, y, 1, 1).data);
    return [img.naturalWidth, img.naturalHeight, colour(0), colour(7)];
}"""


def saved(image, kind, **options):
    image.save(out := BytesIO(), kind, **options)
    return out.getvalue()


def on_its_side():
    """As a phone held upright stores it: the red top lies to the left, and a note says to turn it."""
    image = Image.new("RGB", (400, 300), "navy")
    image.paste("darkred", (0, 0, 200, 300))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    return saved(image, "JPEG", exif=exif)


def test_a_challenge_entry_is_posted_and_then_a_report_is_published(phone, club, dwarfs, goblins, tmp_path):
    peter = post_an_entry(phone, club, dwarfs, goblins, tmp_path)
    publish_a_report(phone, peter, dwarfs, goblins)


def post_an_entry(phone, club, dwarfs, goblins, tmp_path):
    demonstrate([club.organiser.member, goblins.member, club.player("Wanda").member])
    peter = phone(dwarfs).go(f"/clubs/{club.row.pk}/challenges/")

    def add(name, content):
        (tmp_path / name).write_bytes(content)
        peter.page.locator("[type=file]").set_input_files(tmp_path / name)

    peter.tap("The Long Muster")
    peter.type("Army's name", f"Throng {MARKUP}")
    peter.tap("Enter this army")
    peter.tap("Post an entry")
    peter.sees("most hated foe")
    peter.type("What did you paint?", f"Rangers {MARKUP}")
    peter.type("Models", 3)
    peter.type("Their story", STORY)
    peter.choose("Unit on your roster", "Rangers")
    for name, content, refusal in [
        ("cut.jpg", on_its_side()[:-600], "damaged or cut short"),
        (f"{MARKUP}.jpg", b"<script>alert(1)</script>", "not a JPEG"),
        ("heavy.jpg", bytes(25 * 2**20 + 1), "25 MB at most"),
        ("vast.png", saved(Image.new("1", (8000, 8000)), "PNG"), "60 megapixels at most"),
    ]:
        add(name, content)
        peter.sees(refusal)
        peter.sees(name)
    expect(peter.field("Their story")).to_have_value(STORY)
    add("rangers.jpg", on_its_side())
    peter.type("Caption", f"At dawn {MARKUP}")
    peter.check("challenge-form")
    peter.tap("Post")

    assert peter.page.locator(".photos img").evaluate(TOP_AND_BOTTOM) == [300, 400, "red", "blue"]
    for text in ("Throng", "Rangers", "At dawn", "He never forgets. <script>alert(1)</script>"):
        peter.sees(f"{text} {MARKUP}")
    expect(peter.page.locator("main script, [onerror]")).to_have_count(0)
    peter.sees("Under the minimum")
    peter.check("challenge-entry")
    entry = peter.page.url
    peter.go(f"/conquest/rosters/{dwarfs.roster}/").sees("Painted")

    olive = phone(club.organiser).go(entry)
    olive.tap("Accept it")
    olive.sees("An admin has accepted")
    olive.tap("The Long Muster")
    olive.check("challenge-grid")
    olive.tap("Olive")
    olive.check("challenge-army")
    olive.go(entry).page.get_by_role("link", name="round-up").tap()
    olive.tap("Publish it")
    olive.check("challenge-round-up")
    reader = phone().go(olive.field("Its public link").input_value())
    reader.sees("Gail, Olive and Peter painted 11 models for 3 armies.")
    reader.check("challenge-published")
    return peter


def publish_a_report(phone, peter, dwarfs, goblins):
    hard_fought(dwarfs, goblins)
    dwarfs.skip_to(8)
    tell(goblins, "We meant to run away, and picked the wrong direction.", turn=2, club_only=False)
    peter.go(f"/battles/{dwarfs.battle}/")
    peter.tap("Battle report")
    peter.tap("Add your telling")
    peter.tap("Save my telling")
    peter.sees("Write something, or add a photo")
    peter.type("What happened", "We held the ford until **the Thane** remembered an appointment. <script>1</script>")
    photo = {"name": "ford.png", "mimeType": "image/png", "buffer": picture((600, 400)).read()}
    peter.page.locator("[type=file]").set_input_files(photo)
    peter.type("Caption", "The ford")
    peter.check("report-tell")
    peter.tap("Save my telling")
    peter.tap("Publish by link")
    link = peter.field("Published at").input_value()
    peter.check("report")

    visitor = phone().go(link)
    for text in ("remembered an appointment. <script>1</script>", "The ford", "wrong direction", "rolled 4 for injury"):
        visitor.sees(text)
    visitor.finds(lambda: visitor.page.locator(".photos img").evaluate("img => img.naturalWidth"), 480)
    visitor.check("report-public")
    private = (dwarfs.member.user.username, "/battles/", "/rosters/", "/entries/", "He never forgets")
    assert [each for each in private if each in visitor.page.content()] == []

    peter.context.grant_permissions(["clipboard-read"])
    peter.tap("Copy for a blog")
    peter.tap("Copy the Markdown")
    peter.finds(lambda: f"![The ford]({link}photos/" in peter.clipboard(), True)
    peter.go(f"/clubs/{dwarfs.member.club_id}/reports/").tap("With a story")
    peter.sees("told by Gail, Peter")
    peter.check("reports")
