from typing import Any

from django_filters import BooleanFilter, CharFilter
from rest_framework.request import Request

from campaigns import contract
from campaigns.actions.battle import on_battle, player_or_organiser
from campaigns.actions.scribes import on_seat
from campaigns.api import serializers as shapes
from campaigns.battles import dice_steps, guests
from campaigns.battles.table import Seat, load_table
from campaigns.models import Battle, TakeBack
from clubs import links
from clubs.access import member_of
from clubs.api.paging import NewestFirst
from clubs.api.resources import IdFilter, InClub, Readable, by_ids, resource, route
from ledger.api import RollSerializer, listed_offers, open_actions_route
from ledger.models import Roll
from ledger.submit import Actor


@resource("battles", "battle")
class BattleViewSet(Readable):
    """Battles, newest first. Start one with a campaign's `start-battle`."""

    queryset = Battle.objects.prefetch_related("armies__roster", "armies__member")
    serializer_class = shapes.BattleSerializer
    filterset_class = by_ids("campaign", roster="armies__roster", member="armies__member", verdict=CharFilter())
    pagination_class = NewestFirst

    @open_actions_route
    def open_actions(self, request: Request, pk: int) -> object:
        table = load_table(pk)
        actor = Actor.of(member_of(request, table.club_id))
        system = contract.of(table.campaign)
        by_system = system.rosters.offers(table, actor)
        offers = listed_offers(on_battle.open_to(table, actor) | by_system.get(None, {}), pk)
        if steps := dice_steps.BY_GAME.get(table.campaign.game):
            offers += listed_offers(steps.offers(table, actor), pk)
        for army in table.armies:
            can = on_seat.open_to(Seat(table, army), actor) | by_system.get(army.pk, {})
            offers += listed_offers(can, pk, army=army.pk)
        return offers

    @route(shapes.GuestPassSerializer(many=True))
    def guest_passes(self, request: Request, pk: int) -> object:
        """The link that lets each guest watch and witness this battle in a browser."""
        table = load_table(pk)
        player_or_organiser(table, Actor.of(member_of(request, table.club_id)))
        visiting = [army for army in table.armies if not army.member_id]
        return [{"army": army.pk, "url": links.absolute(request, guests.pass_path(army))} for army in visiting]


class InBattleFilter(InClub):
    battle = IdFilter(method="in_battle")
    state = CharFilter()

    def in_battle(self, rows: Any, name: str, pk: int) -> Any:
        return rows.filter(place=f"battle:{pk}")


class RollFilter(InBattleFilter):
    owner = IdFilter()
    in_play = BooleanFilter()


@resource("rolls", "roll")
class RollViewSet(Readable):
    """Every roll of the dice, and who witnessed it."""

    queryset = Roll.objects.all()
    serializer_class = RollSerializer
    filterset_class = RollFilter


@resource("requests", "request")
class RequestViewSet(Readable):
    """Requests to take back a roll, or to correct its faces."""

    queryset = TakeBack.objects.all()
    serializer_class = shapes.TakeBackSerializer
    filterset_class = InBattleFilter
