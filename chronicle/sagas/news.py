"""A campaign's front page. It reads the log as the whole club does, so no reader is shown a secret here."""

from dataclasses import dataclass

from django.db.models import BigIntegerField, Exists, F, Func, OuterRef, Q, TextField, Value
from django.db.models.functions import Cast

from campaigns import contract
from campaigns.battles.table import Table, load_tables
from campaigns.history.annals import standing
from campaigns.models import Battle, Campaign, Entrant
from chronicle import posts
from chronicle.models import Post
from clubs.models import Member
from ledger import reading
from ledger.models import Event

RESULTS = 8
EVENTS = 15
POSTS = 6


@dataclass(frozen=True)
class News:
    campaign: Campaign
    results: list[Table]
    events: list[reading.Line]
    posts: list[Post]


def of(campaign: Campaign, viewer: Member) -> News:
    newsworthy = Q(action__in=("start_campaign", *contract.of(campaign).annals.news))
    notable = standing(campaign.tag).filter(newsworthy | Exists(Event.objects.filter(entry=OuterRef("pk"))))
    return News(campaign, _results(campaign), reading.lines(notable[:EVENTS], [viewer]), _posts(campaign, viewer))


def _results(campaign: Campaign) -> list[Table]:
    decided = Battle.objects.filter(campaign=campaign).exclude(margin="").order_by("-id")
    return load_tables(Q(battle__in=decided.values("pk")[:RESULTS], removed=False))[::-1]


def _posts(campaign: Campaign, viewer: Member) -> list[Post]:
    digits = Func(F("path"), Value(r"^/battles/(\d{1,18})/"), function="substring", output_field=TextField())
    rosters = Entrant.objects.filter(campaign=campaign, roster__secret=None).values("roster")
    belongs = (
        Q(path__startswith=campaign.get_absolute_url())
        | Q(of_battle__in=Battle.objects.filter(campaign=campaign).values("pk"))
        | Q(saga__roster__in=rosters)
        | Q(saga__unit__roster__in=rosters, saga__unit__removed=False)
    )
    found = posts.read_by(viewer).alias(of_battle=Cast(digits, BigIntegerField()))
    return list(found.filter(belongs).order_by("-id")[:POSTS])
