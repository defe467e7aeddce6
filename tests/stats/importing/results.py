"""Small results files, and an organiser's way with them."""

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models import Sum

from stats.importing import uploads
from stats.importing.models import Mended
from stats.models import Game, Omission, Tally, counting

HEAD = "Event,Date,Round,Player,Opponent,Faction,Opponent faction,Score,Opponent score\n"
ROUND_ONE = (
    "Spring Open,2026-04-25,1,Ann Ash,Bob Birch,Skaven,Lizardmen,15,5\n"
    "Spring Open,2026-04-25,1,Cat Cole,Dan Dove,Dark Elves,Dark Elves,10,10\n"
)
ROUND_TWO = (
    "Spring Open,2026-04-26,2,Ann Ash,Cat Cole,Skaven,Dark Elves,8,12\n"
    "Spring Open,2026-04-26,2,Bob Birch,Dan Dove,Lizardmen,Dark Elves,10,10\n"
)
OPEN = HEAD + ROUND_ONE + ROUND_TWO


def waiting(player, name):
    """An upload at its preview, with `name` wherever a file can put text."""
    quoted = name.replace('"', '""')
    text = OPEN + f'"{quoted}",2026-05-01,1,"{quoted}",Bob Birch,"{quoted}",Skaven,1,2\n'
    return uploads.receive(player.member, text=text).pk


def send(player, text, name="results.csv"):
    file = SimpleUploadedFile(name, text if isinstance(text, bytes) else text.encode())
    reply = player.api.post(f"/api/v1/clubs/{player.club.row.pk}/send-results/", {"file": file}, format="multipart")
    assert reply.status_code in (200, 202), reply.json()
    return reply.json()


def tell(player, upload, step, **body):
    return player.api.post(f"/api/v1/uploads/{upload['id']}/{step}/", body).json()


def bring(player, text, name="results.csv", **answers):
    upload = send(player, text, name)
    if answers:
        assert "error" not in tell(player, upload, "correct", **answers)
    done = tell(player, upload, "publish-results")
    assert done.get("state") == "done", done
    return done


def games(club):
    return Game.objects.filter(counting(club.row.pk)).exclude(
        pk__in=Mended.objects.filter(counting(club.row.pk)).values("game")
    )


def records(club):
    rows = Tally.objects.filter(counting(club.row.pk)).values_list("faction__name")
    summed = rows.annotate(Sum("wins"), Sum("draws"), Sum("losses"))
    return {name: tuple(record) for name, *record in summed if any(record)}


def dropped(club):
    rows = Omission.objects.filter(counting(club.row.pk)).values_list("dropped").annotate(Sum("games"))
    return {why: count for why, count in rows if count}
