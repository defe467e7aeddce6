"""The shape of each action's input, and so the list of actions that pages and the API offer."""

from typing import Any

from rest_framework import serializers

from campaigns.actions import battle, campaign, scribes, starting, taking_back, tray, witnessing
from campaigns.battles.tray import LARGEST_MODIFIER, MOST_SIDES, Handful
from campaigns.models import Battle, TableDice
from clubs.api.fields import Count, Flag, Id, Name
from ledger import undo
from ledger.chance import MOST_DICE
from ledger.inputs import Input, Reason, Rolling, TableRollInput
from ledger.pages import Shapes
from rosters.inputs import Ticks

MOST_ARMIES = 12


class ArmyInput(Input):
    army = Id(required=False, help_text="Which army in the battle. Yours, if left out.")


class ArmyReason(ArmyInput, Reason):
    pass


class StartCampaign(Input):
    name = Name()
    system = serializers.SlugField()
    preset = serializers.SlugField(required=False)


class StartCampaignForm(Input):
    name = Name()
    kind = serializers.RegexField(r"^[\w-]+/[\w-]+$", help_text="system/preset")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        system, preset = attrs.pop("kind").split("/")
        return {**attrs, "system": system, "preset": preset}


class ChangeCampaign(Input):
    name = Name(required=False)
    confirm_first = Flag()
    table_dice = serializers.ChoiceField(TableDice.choices, required=False)
    organisers = Ticks(Id())
    approve_rosters = Flag()
    starting_sizes = Ticks(serializers.SlugField(), help_text="Empty allows them all.")
    ends_on = serializers.DateField(required=False, allow_null=True)
    rank_by = serializers.SlugField(required=False)
    games_counted = Count(1, required=False, allow_null=True, help_text="Each roster's best so many.")
    guest_games_count = Flag()
    catch_up_gold = Count(required=False)
    catch_up_renown = Count(required=False)


class SetDiagram(Input):
    scenario = serializers.SlugField()
    image = Id(required=False, help_text="From a POST to the campaign's `images`.")


class Terms(Input):
    points_limit = Count(1, 99_999, required=False, help_text="For each side.")
    scenario = serializers.SlugField(required=False, allow_blank=True)
    played_on = serializers.DateField(required=False)


class NewArmy(serializers.Serializer):
    side = Count(1, MOST_ARMIES)
    roster = Id(required=False)
    member = Id(required=False, help_text="A member who brings no roster.")
    guest_name = Name(optional=True)
    faction = Name(optional=True)
    campaign_army = Flag(help_text="Without a roster here, it still plays by the campaign's rules.")
    allowance = Count(1, 99_999, required=False, help_text="Its own points. An even share of the limit, if left out.")


class StartBattle(Terms):
    armies = serializers.ListField(child=NewArmy(), max_length=MOST_ARMIES)


class Guest(serializers.Serializer):
    guest_name = Name(optional=True)
    faction = Name(optional=True)
    campaign_army = Flag()
    ally = Flag()


class StartBattleForm(Terms):
    """The page asks who is with you and who is against you, and works out the sides."""

    own = serializers.RegexField(r"^(roster|member):\d{1,18}$", error_messages={"required": "Choose your army."})
    allies = Ticks(serializers.RegexField(r"^(roster|member):\d{1,18}$"))
    opponents = Ticks(serializers.RegexField(r"^(roster|member):\d{1,18}$"))
    guests = serializers.ListField(child=Guest(), max_length=MOST_ARMIES, required=False)
    free_for_all = Flag()

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        def forces(tags: list[str]) -> list[dict[str, Any]]:
            return [{kind: int(pk)} for kind, _, pk in (tag.partition(":") for tag in tags)]

        ours, theirs = forces([attrs.pop("own"), *attrs.pop("allies", [])]), forces(attrs.pop("opponents", []))
        for guest in attrs.pop("guests", []):
            if guest.get("guest_name"):
                (ours if guest.pop("ally", False) else theirs).append(dict(guest))
        apart = attrs.pop("free_for_all", False)
        armies = [{**force, "side": 1} for force in ours]
        armies += [{**force, "side": side if apart else 2} for side, force in enumerate(theirs, 2)]
        if len(armies) > MOST_ARMIES:
            raise serializers.ValidationError(f"A battle has {MOST_ARMIES} armies at most.")
        return {**attrs, "armies": armies}


class Result(Input):
    winner = Count(0, MOST_ARMIES, allow_null=True, help_text="The winning side; null or 0 for a draw.")
    margin = serializers.ChoiceField(Battle.Margin.values, required=False)
    scores = Ticks(Count(0, 99_999), help_text="Each side's victory points.")


class StateResult(Result):
    scenario = serializers.SlugField(required=False, allow_blank=True)


class RuleOnResult(Result, Reason):
    pass


class ConfirmRolls(Input):
    only = serializers.ListField(child=Id(), max_length=1000, required=False, help_text="Rolls. All, if left out.")


class Correction(Reason, TableRollInput):
    pass


class TrayInput(Rolling):
    """Once valid, it holds a `formula`, and perhaps a `label`."""

    formula = Name(optional=True, max_length=40, help_text="Such as 3D6+2. Or give `count`, `sides` and `modifier`.")
    count = Count(1, MOST_DICE, required=False)
    sides = Count(2, MOST_SIDES, required=False, help_text="6, if left out.")
    modifier = Count(-LARGEST_MODIFIER, LARGEST_MODIFIER, required=False)
    label = Name(optional=True, help_text="What the roll is for.")  # type: ignore[assignment]

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        stepped = Handful(attrs.pop("count", 0), attrs.pop("sides", 6), attrs.pop("modifier", 0))
        if not (attrs.get("formula") or stepped.count):
            raise serializers.ValidationError({"formula": "Say which dice to roll, such as 3D6+2."})
        return {**attrs, "formula": attrs.get("formula") or str(stepped)}


CLUB: Shapes = {campaign.start_campaign: StartCampaign}
CAMPAIGN: Shapes = {
    campaign.change_campaign: ChangeCampaign,
    campaign.set_diagram: SetDiagram,
    starting.start_battle: StartBattle,
}
BATTLE: Shapes = {
    battle.change_terms: Terms,
    battle.state_result: StateResult,
    battle.confirm_result: Input,
    battle.dispute_result: Reason,
    battle.rule_on_result: RuleOnResult,
    battle.cancel_battle: Input,
    tray.roll_dice: TrayInput,
    witnessing.confirm_rolls: ConfirmRolls,
    witnessing.uphold_rolls: Reason,
}
ARMY: Shapes = {
    scribes.enter_for: ArmyInput,
    scribes.confirm_entries: ArmyInput,
    scribes.dispute_entries: ArmyReason,
    scribes.uphold_entries: ArmyReason,
}
ROLL: Shapes = {
    witnessing.confirm_roll: Input,
    witnessing.dispute_roll: Reason,
    witnessing.uphold_roll: Reason,
    witnessing.correct_roll: Correction,
    taking_back.ask_correction: Correction,
}
ENTRY: Shapes = {undo.undo: Input, taking_back.take_back: Reason, taking_back.ask_take_back: Reason}
REQUEST: Shapes = {taking_back.agree: Input, taking_back.decline: Input}
