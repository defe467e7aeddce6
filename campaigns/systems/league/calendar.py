"""A person's league games and deadlines, for their calendar feed."""

from collections.abc import Iterator, Sequence

from django.db.models import Q
from django.utils import timezone

from campaigns.notices.diary import Appointment
from campaigns.systems.league import wording
from campaigns.systems.league.models import Competitor, League, Pairing
from clubs.models import Member

RUNNING = Q(league__campaign__finished=False, league__campaign__archived=False)


def appointments(members: Sequence[Member]) -> Iterator[Appointment]:
    zones = {member.club_id: member.club.time_zone for member in members}
    places = Competitor.objects.filter(RUNNING, member__in=members, dropped=False)
    for place in places.select_related("league__campaign"):
        league, name, path = place.league, place.league.campaign.name, place.league.get_absolute_url()
        for kind, title, when in (
            ("start", f"{name} starts", league.starts_on),
            ("end", f"Last day of {name}", league.campaign.ends_on),
            ("lists", f"Lists are due for {name}", league.lists_due if league.lists != League.Lists.NONE else None),
        ):
            if when:
                yield Appointment(league.club_id, f"{league.tag}:{kind}", title, when, "", path)
    mine = Q(first__in=places) | Q(second__in=places) | Q(first_stand_in__in=members) | Q(second_stand_in__in=members)
    mine |= Q(first__partner__in=places) | Q(second__partner__in=places)
    games = Pairing.objects.filter(mine, RUNNING, round__state="open")
    for game in games.select_related("round", "battle", "league__campaign", *Pairing.PEOPLE):
        if (round := game.round) and not game.decided:
            with timezone.override(zones[game.club_id]):
                text = f"{wording.versus(game)}. {wording.terms(round)}."
                text += f" {wording.default(game.league)}" if round.deadline else ""
            title = f"{'Deadline' if round.deadline else 'To play'}: {game.title}, in {game.league.campaign.name}"
            yield Appointment(game.club_id, game.tag, title, round.deadline, text, game.get_absolute_url())
