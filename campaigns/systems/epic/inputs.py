"""The shape of each epic action's input, and so the list of them that pages and the API offer."""

from typing import Any

from rest_framework import serializers

from campaigns.inputs import TrayInput
from campaigns.systems.epic.actions import counting, deploying, fighting, mustering, opening, reckoning
from campaigns.systems.epic.rules.marches import MARCHES
from campaigns.systems.epic.rules.pack import MOST_ARMIES, MOST_MARKERS
from clubs.api.fields import LARGEST_ID, Count, Flag, Id
from ledger.inputs import Input, Reason, Rolling
from ledger.pages import Shapes
from rosters.inputs import Ticks


def _key(of: str, **options: Any) -> serializers.SlugField:
    return serializers.SlugField(max_length=40, help_text=f"A key of the rules' {of}.", **options)


class AttachEpic(Input):
    campaign = Id(required=False)


class TakeCommand(Input):
    army = _key("armies")
    member = Id(required=False, help_text="For an organiser: whom it is for.")


class DrawNumbers(Rolling):
    numbers = Ticks(Count(1, MOST_ARMIES), MOST_ARMIES)


class ChooseEdges(Input):
    numbers = Ticks(Count(1, MOST_MARKERS), MOST_MARKERS, help_text="Only if they are written under your own markers.")


class FirstSide(Input):
    side = Count(1, 2)


class ExtraMinutes(Input):
    extra_minutes = Count(0, 120, required=False)


class HoldMarkers(Input):
    holders = serializers.ListField(child=Count(counting.CONTESTED, LARGEST_ID), max_length=MOST_MARKERS)


class RuleOnMarkers(HoldMarkers, Reason):
    pass


class EnterEpicList(Input):
    roster = Id()
    leadership = Count(2, 12, help_text="The general's.")


class LockIn(Input):
    march = serializers.ChoiceField(list(MARCHES))
    objective = _key("objectives")
    detached = Ticks(Id(), help_text="Troops that arrive before turn 1 (forced), scout (disciplined) or flank.")
    garrison = Ticks(Id())


class RollReserves(Rolling):
    troop = Id(required=False)


class FinishDeploying(Input):
    left_over = Ticks(Id())


class AdjustTroop(Reason):
    troop = Id()


class GeneralSlain(Input):
    slain = Flag()


class AwardCard(Input):
    card = _key("cards")


class PlayCard(Input):
    reward = Id()


class Achieved(Input):
    achieved = serializers.BooleanField()


EPIC: Shapes = {
    mustering.attach_epic: AttachEpic,
    mustering.take_command: TakeCommand,
    opening.begin_epic: Input,
    opening.draw_numbers: DrawNumbers,
    opening.choose_edges: ChooseEdges,
    opening.roll_off: Rolling,
    opening.choose_first_side: FirstSide,
    deploying.roll_deployment_order: Rolling,
    deploying.pause_epic_clock: Input,
    deploying.resume_epic_clock: ExtraMinutes,
    fighting.roll_honour: Rolling,
    fighting.roll_winds: Rolling,
    fighting.end_player_turn: Input,
    counting.hold_markers: HoldMarkers,
    counting.confirm_markers: Input,
    counting.dispute_markers: Reason,
    counting.rule_on_markers: RuleOnMarkers,
    fighting.throw_epic_dice: TrayInput,
    fighting.confirm_epic_rolls: Input,
    reckoning.end_epic_early: Input,
}
GENERAL: Shapes = {
    mustering.give_up_command: Input,
    mustering.enter_epic_list: EnterEpicList,
    mustering.lock_in: LockIn,
    mustering.show_march: Input,
    deploying.roll_reserves: RollReserves,
    deploying.finish_deploying: FinishDeploying,
    deploying.adjust_troop: AdjustTroop,
    fighting.take_council_test: Rolling,
    fighting.penalise_talk: Input,
    fighting.mark_general_slain: GeneralSlain,
    fighting.award_card: AwardCard,
    fighting.play_card: PlayCard,
    reckoning.reveal_objective: Input,
    reckoning.claim_objective: Achieved,
    reckoning.confirm_objective: Input,
    reckoning.dispute_objective: Reason,
    reckoning.rule_on_objective: Achieved,
}
