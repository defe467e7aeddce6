"""The shape of each Warlords action's input, and so the list of them that pages and the API offer."""

from typing import Any

from rest_framework import serializers

from campaigns.hexmap.rules.maps import MOST_HEXES, MOST_PLAYERS
from campaigns.systems.warlords.actions import fighting, marching, mustering, raising, recovering, ruling, setting_up
from campaigns.systems.warlords.rules.pack import EFFECTS
from clubs.api.fields import Count, Flag, Id, Name, Note, Points
from ledger.inputs import Input, Reason, Rolling
from ledger.pages import Shapes
from rosters import bringing, terms
from rosters.inputs import ArmsFields, ListFields, Ticks, UnitFields


def _hex(**options: Any) -> Count:
    return Count(0, MOST_HEXES - 1, help_text="Its number, counted along each row from 0.", **options)


class JoinWar(Input, ArmsFields):
    faction = Name()
    member = Id(required=False, help_text="For an organiser: a player who has no account.")


class Labels(serializers.ListField):
    """A form sends them in one box."""

    def to_internal_value(self, data: Any) -> list[str]:
        if isinstance(data, list) and all(isinstance(each, str) for each in data):
            data = " ".join(data).replace(",", " ").split()
        return super().to_internal_value(data)


class SpringEvent(Rolling):
    forces = Ticks(Id())
    hexes = Labels(child=Name(max_length=10), max_length=MOST_HEXES, required=False, help_text="Such as C7.")
    text = Note(optional=True)
    effect = serializers.ChoiceField(list(EFFECTS), required=False)
    points = Count(0, 9999, required=False)


class ExtendClock(Input):
    hours = Count(0, 8760)


class OneForce(Input):
    force = Id()


class RollingForce(OneForce, Rolling):
    pass


class PlaceArmy(OneForce, Reason):
    hex = Name(max_length=10, help_text="Such as C7.")


class StandIn(Input):
    member = Id(required=False)


class MarkAway(Input):
    away = Flag()


class MoveArmy(OneForce):
    hex = _hex()


class QueueMove(OneForce):
    hex = _hex(required=False)


class PushBack(Input):
    hex = _hex()


class BringArmy(OneForce, ListFields):
    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        attrs = super().validate(attrs)
        brought = bringing.bring(attrs.pop("found"))
        return {**attrs, "brought": brought}


class RaiseUnit(OneForce, UnitFields):
    pass


class OneOfMyUnits(Input):
    unit = Id()


class AmendUnit(OneOfMyUnits, UnitFields):
    entry = Name(required=False)
    category = serializers.ChoiceField(list(terms.CATEGORIES), required=False)
    points = Points(required=False)
    wizard_level = Count(0, 4, required=False)


class ReinforceUnit(OneOfMyUnits):
    points = Points(help_text="What it adds.")
    models = Count(0, terms.MOST_MODELS, required=False)
    option = Name(optional=True)
    magic = Flag(help_text="Guessed from `option` if left out.")


class Share(serializers.Serializer):
    unit = Id()
    models = Count(0, terms.MOST_MODELS, help_text="How many of them go.")


class SplitArmy(OneForce):
    parts = serializers.ListField(child=Share(), max_length=terms.MOST_UNITS)


class ReportClash(Input):
    inflicted = serializers.ListField(child=Count(0, 99_999), max_length=MOST_PLAYERS)
    possible = serializers.ListField(child=Count(1, 99_999), max_length=MOST_PLAYERS)


WAR: Shapes = {
    setting_up.join_war: JoinWar,
    setting_up.begin_war: Input,
    mustering.spring_event: SpringEvent,
    ruling.extend_clock: ExtendClock,
    ruling.place_army: PlaceArmy,
    ruling.call_final_battle: Input,
    ruling.open_all_lists: Input,
}
WARLORD: Shapes = {
    setting_up.submit_armies: Input,
    setting_up.look_at_armies: Input,
    setting_up.approve_armies: Input,
    setting_up.return_armies: Reason,
    setting_up.appoint_stand_in: StandIn,
    setting_up.mark_away: MarkAway,
    setting_up.leave_war: Input,
    raising.bring_army: BringArmy,
    raising.raise_unit: RaiseUnit,
    raising.reinforce_unit: ReinforceUnit,
    raising.amend_unit: AmendUnit,
    raising.disband_unit: OneOfMyUnits,
    raising.name_warlord: OneOfMyUnits,
    raising.split_army: SplitArmy,
    marching.roll_for_order: Rolling,
    marching.roll_movement: Rolling,
    marching.move_army: MoveArmy,
    marching.queue_move: QueueMove,
    marching.finish_moving: Input,
    fighting.steal_initiative: RollingForce,
    recovering.roll_fate: Rolling,
    recovering.escape_to: OneForce,
    recovering.push_back: PushBack,
    mustering.muster_army: RollingForce,
    mustering.explore_feature: RollingForce,
    mustering.end_turn: Input,
}
CLASH: Shapes = {
    fighting.report_clash: ReportClash,
    fighting.agree_clash: Input,
    fighting.dispute_clash: Reason,
    fighting.rule_on_clash: ReportClash,
    fighting.offer_battle: Input,
    fighting.claim_battle: Input,
    fighting.postpone_battle: Input,
    fighting.take_side: OneForce,
}
