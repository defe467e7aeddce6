from typing import Any

from django_filters import BooleanFilter, CharFilter
from rest_framework import mixins
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns import contract, inputs
from campaigns.actions.battle import on_battle, player_or_organiser
from campaigns.actions.scribes import on_seat
from campaigns.actions.taking_back import load_asked, on_request
from campaigns.actions.witnessing import load_case, on_roll
from campaigns.api import serializers as shapes
from campaigns.battles import guests
from campaigns.battles.table import Seat, load_table
from campaigns.models import Army, Battle, TakeBack
from clubs import links
from clubs.access import member_of
from clubs.api.paging import NewestFirst
from clubs.api.resources import ClubResource, IdFilter, InClub
from clubs.errors import Forbidden, Invalid
from ledger.api import Part, RollSerializer, listed_offers, open_actions_route, reader, with_actions
from ledger.models import Roll
from ledger.submit import Actor


def _find_army(actor: Actor, battle_id: int, named: Any) -> int:
    armies = dict(Army.everything.filter(battle=battle_id).values_list("pk", "member"))
    if named is None:
        if own := next((pk for pk, member_id in armies.items() if actor.is_member(member_id)), None):
            return own
        raise Forbidden("You have no army in this battle. An organiser names one with `army`.")
    if found := next((pk for pk in armies if str(pk) == str(named)), None):
        return found
    raise Invalid("That army is not in this battle.", fields={"army": ["Not in this battle."]})


ARMY = Part("army", _find_army)


class BattleFilter(InClub):
    campaign = IdFilter()
    roster = IdFilter("armies__roster")
    member = IdFilter("armies__member")
    verdict = CharFilter()


@with_actions("battle", Battle, inputs.BATTLE)
@with_actions("battle", Battle, inputs.ARMY, ARMY)
class BattleViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, ClubResource):
    """Battles, newest first. Start one with a campaign's `start-battle`."""

    queryset = Battle.objects.prefetch_related("armies__roster", "armies__member")
    serializer_class = shapes.BattleSerializer
    filterset_class = BattleFilter
    pagination_class = NewestFirst

    @open_actions_route
    def open_actions(self, request: Request, pk: str) -> Response:
        table = load_table(int(pk))
        actor = Actor.of(member_of(request, table.club_id))
        system = contract.of(table.campaign)
        offers = listed_offers(on_battle.open_to(table, actor) | system.battle_offers(table, actor), int(pk))
        if by_game := contract.GAME_OFFERS.get(system.game_of(table)):
            offers += listed_offers(by_game(table, actor), int(pk))
        by_system = system.army_offers(table, actor)
        for army in table.armies:
            can = on_seat.open_to(Seat(table, army), actor) | by_system.get(army.pk, {})
            offers += listed_offers(can, int(pk), army=army.pk)
        return Response(offers)

    @reader("guest-passes", shapes.GuestPassSerializer(many=True))
    def guest_passes(self, request: Request, pk: str) -> Response:
        """The link that lets each guest watch and witness this battle in a browser."""
        table = load_table(int(pk))
        player_or_organiser(table, Actor.of(member_of(request, table.club_id)))
        visiting = [army for army in table.armies if not army.member_id]
        return Response(
            [{"army": army.pk, "url": links.absolute(request, guests.pass_path(army))} for army in visiting]
        )


class InBattleFilter(InClub):
    battle = IdFilter(method="in_battle")
    state = CharFilter()

    def in_battle(self, rows: Any, name: str, pk: int) -> Any:
        return rows.filter(place=f"battle:{pk}")


class RollFilter(InBattleFilter):
    owner = IdFilter()
    in_play = BooleanFilter()


@with_actions("roll", Roll, inputs.ROLL)
class RollViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, ClubResource):
    """Every roll of the dice, and who witnessed it."""

    queryset = Roll.objects.all()
    serializer_class = RollSerializer
    filterset_class = RollFilter

    @open_actions_route
    def open_actions(self, request: Request, pk: str) -> Response:
        case = load_case(int(pk))
        return Response(listed_offers(on_roll.open_to(case, Actor.of(member_of(request, case.club_id))), int(pk)))


@with_actions("request", TakeBack, inputs.REQUEST)
class RequestViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, ClubResource):
    """Requests to take back a roll, or to correct its faces."""

    queryset = TakeBack.objects.all()
    serializer_class = shapes.TakeBackSerializer
    filterset_class = InBattleFilter

    @open_actions_route
    def open_actions(self, request: Request, pk: str) -> Response:
        asked = load_asked(int(pk))
        return Response(listed_offers(on_request.open_to(asked, Actor.of(member_of(request, asked.club_id))), int(pk)))
