"""Sagas to read, and generals to mourn."""

from chronicle import posts
from chronicle.sagas import lore, obituaries
from chronicle.sagas.models import Obituary
from tests.posts import shown


def lose_the_thane(dwarfs, goblins):
    dwarfs.lose_at_breakthrough(goblins)
    dwarfs.do("collect_gold")
    return dwarfs.do("roll_injury", unit="Thane", dice=[1, 1])


def ids(player, text="Out of the mountains"):
    """The obituary is for a Thane who lives, as after a death that was taken back."""
    hero, subject = lore.Hero(player.holding.roster), player.unit("Thane").tag
    saga = lore.write(player.member, hero, text=text, photos=[shown(player, text)])
    path = obituaries.path_of(player.club.campaign, subject)
    post = posts.write(player.member, obituaries.KIND, title=text, path=path, text=text)
    obituary = Obituary.objects.create(post=post, campaign_id=player.club.campaign, subject=subject)
    return {"sagas": saga.pk, "obituaries": obituary.pk}
