"""The shape of each Conquest action's input, and so the list of them that pages and the API offer."""

from typing import Any

from rest_framework import serializers

from campaigns.inputs import ArmyInput
from campaigns.systems.conquest.actions import (
    adjusting,
    admitting,
    battle_sheet,
    creating,
    fighting,
    glory,
    injuries,
    keeping,
    lands,
    order_of_battle,
    playing,
    trimming,
    undying,
)
from campaigns.systems.conquest.models import Fielded
from campaigns.systems.conquest.updating.actions import apply_update, update_draft
from campaigns.systems.conquest.updating.inputs import ApplyUpdate, BroughtList, UpdateDraft
from clubs.api.fields import Count, Flag, Id, Name, Note, Points
from ledger.inputs import Input, Reason, Rolling
from ledger.pages import Shapes
from rosters import terms
from rosters.inputs import ArmsFields, ItemFields, Lines, Ticks, UnitFields
from rosters.models import Unit


class ArmyFields(Input, ArmsFields):
    origin = Name(optional=True)
    stronghold_name = Name(optional=True)


class CreateRoster(ArmyFields):
    name = Name()
    faction = Name()
    size = serializers.SlugField()
    owner = Id(required=False)


class DescribeArmy(ArmyFields):
    name = Name(required=False)
    faction = Name(required=False)
    size = serializers.SlugField(required=False)


class ChooseTerritories(Input):
    kinds = Ticks(serializers.SlugField(), required=True)


class PasteList(Input, BroughtList):
    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        attrs = super().validate(attrs)
        # The notes go into the log's sentence, where each should start a line.
        attrs["brought"]["notes"] = [f"\n{note}" for note in attrs["brought"]["notes"]]
        return attrs


class KeptUnit(serializers.Serializer):
    unit = Id()
    keep = Flag(help_text="True, if left out.")
    points = Points(required=False, help_text="Without magic items and levels. Needed if the list did not price those.")
    models = Count(1, terms.MOST_MODELS, required=False)
    category = serializers.ChoiceField(list(terms.CATEGORIES), required=False)


class KeepUnits(Input):
    units = serializers.ListField(child=KeptUnit(), max_length=terms.MOST_UNITS)


class OneUnit(Input):
    unit = Id()


class NewUnit(Input, UnitFields):
    pass


class EditUnit(OneUnit, UnitFields):
    entry = Name(required=False)
    category = serializers.ChoiceField(list(terms.CATEGORIES), required=False)
    points = Points(required=False)
    wizard_level = Count(1, 4, required=False)


class SetTrait(OneUnit):
    trait = serializers.ChoiceField(list(terms.TRAITS))
    applies = serializers.BooleanField()


class MarkOption(OneUnit):
    option = Note()
    magic = serializers.BooleanField()


class DescribeUnit(OneUnit):
    name = Name(optional=True)
    wounds = Count(1, 99, required=False)
    max_wizard_level = Count(1, 4, required=False)
    level_points = Points(required=False)


class NameTerritory(Input):
    territory = Id()
    name = Name(optional=True)


class NameOutposts(Input):
    names = Lines()


class ChooseQuest(Input):
    quest = serializers.SlugField()
    item = ItemFields(required=False)
    lore = Name(optional=True)


class ChooseAbility(OneUnit):
    ability = serializers.SlugField()


class RollSpell(OneUnit, Rolling):
    lore = Name()


class OneItem(Input):
    item = Id()


class NameSpell(OneItem):
    name = Name(optional=True)


class EquipItem(OneItem, OneUnit):
    pass


class NameRelic(Input, ItemFields):
    pass


class AdjustRoster(Reason):
    gold = Count(high=99_999, required=False)
    stronghold = Count(required=False)
    barracks = Count(required=False)
    quest_progress = Count(required=False)


class AdjustUnit(EditUnit, Reason):
    wizard_level: Any = None
    options: Any = None
    renown = Count(high=99_999, required=False)
    casualty_score = Count(high=terms.MOST_MODELS, required=False)
    injury = serializers.ChoiceField(["half_wounds", "one_wound"], allow_blank=True, required=False)
    soul_bind = Count(1, 3, required=False, help_text="1 weak, 2 effective, 3 strong.")
    abilities = Ticks(serializers.SlugField())
    state = serializers.ChoiceField(Unit.State.values, required=False)


class GrantTerritory(Reason):
    kind = serializers.SlugField()
    upgraded = Flag()


class RevokeTerritory(Reason):
    territory = Id()


class GrantItem(Reason, ItemFields):
    pass


class PickUnits(ArmyInput):
    units = Ticks(Id(), required=True)


class UnitReport(serializers.Serializer):
    unit = Id()
    fate = serializers.ChoiceField(Fielded.Fate.values, required=False)
    slain = Count(high=terms.MOST_MODELS, required=False)
    bonus = Flag(help_text="It earned the battleplan's bonus renown.")


class ReportUnits(ArmyInput):
    units = serializers.ListField(child=UnitReport(), max_length=terms.MOST_UNITS, required=False)
    quest_points = Count(high=99, required=False)


class ArmyRoll(ArmyInput, Rolling):
    pass


class UnitRoll(ArmyRoll, OneUnit):
    pass


class AwardRenown(ArmyRoll):
    favoured = Id(required=False)
    guards = Ticks(Id())


class RecordQuest(ArmyRoll):
    points = Count(high=99, required=False)
    buy = Flag()


class TakeTerritory(ArmyInput):
    kind = serializers.SlugField()
    replace = Id(required=False)
    name = Name(optional=True)


class OneTerritory(ArmyInput):
    territory = Id()


class SearchRuins(OneTerritory, Rolling):
    pass


class RecruitUnit(ArmyInput, UnitFields):
    pass


class Recuperate(UnitRoll):
    wellspring = Flag()


class ArmyUnit(ArmyInput, OneUnit):
    pass


class UpgradeUnit(ArmyUnit):
    points = Points()
    models = Count(high=terms.MOST_MODELS, required=False)
    options = Lines()
    mount = serializers.ChoiceField(terms.MOUNTS, allow_blank=True, required=False)


class RecruitReserve(ArmyUnit):
    models = Count(1, terms.MOST_MODELS)
    points = Points()


class PromoteUnit(ArmyUnit):
    points = Points()
    wounds = Count(1, 99, required=False)
    max_wizard_level = Count(1, 4, required=False)


class WaiveLimit(Reason):
    limit = serializers.SlugField()
    waived = Flag()


class PickSpells(ArmyUnit):
    spells = Ticks(Id(), required=True)


class UnitAbility(ArmyUnit):
    ability = serializers.SlugField()


class Withdraw(ArmyInput):
    lost = Ticks(Id(), required=True)


class ChooseRoles(Input):
    first_side = Count(1, 2)


class RollFirstTurn(Rolling):
    deployed_first = Count(1, 2)


class Answers(Input):
    answers = serializers.DictField(child=Count(), required=False)


class ScoreRound(Answers, Rolling):
    pass


class Concede(Input):
    side = Count(1, 2)


BATTLE: Shapes = {
    playing.roll_battleplan: Rolling,
    playing.roll_for_roles: Rolling,
    playing.choose_roles: ChooseRoles,
    playing.roll_first_turn: RollFirstTurn,
    playing.score_round: ScoreRound,
    playing.finish_battle: Answers,
    playing.concede: Concede,
}
CAMPAIGN: Shapes = {creating.create_roster: CreateRoster}
ROSTER: Shapes = {
    creating.describe_army: DescribeArmy,
    creating.choose_territories: ChooseTerritories,
    creating.paste_list: PasteList,
    update_draft: UpdateDraft,
    trimming.keep_units: KeepUnits,
    creating.add_unit: NewUnit,
    creating.edit_unit: EditUnit,
    creating.set_trait: SetTrait,
    creating.mark_option: MarkOption,
    creating.drop_unit: OneUnit,
    creating.choose_general: OneUnit,
    creating.discard_draft: Input,
    admitting.muster: Input,
    admitting.approve_roster: Input,
    admitting.decline_roster: Reason,
    admitting.waive_limit: WaiveLimit,
    keeping.describe_unit: DescribeUnit,
    keeping.name_territory: NameTerritory,
    keeping.name_outposts: NameOutposts,
    keeping.choose_quest: ChooseQuest,
    keeping.choose_ability: ChooseAbility,
    keeping.roll_spell: RollSpell,
    keeping.name_spell: NameSpell,
    keeping.equip_item: EquipItem,
    keeping.stow_item: OneItem,
    keeping.discard_item: OneItem,
    keeping.name_relic: NameRelic,
    keeping.appoint_general: OneUnit,
    keeping.hire_general: NewUnit,
    adjusting.adjust_roster: AdjustRoster,
    adjusting.adjust_unit: AdjustUnit,
    adjusting.grant_territory: GrantTerritory,
    adjusting.revoke_territory: RevokeTerritory,
    adjusting.grant_item: GrantItem,
}
ARMY: Shapes = {
    fighting.pick_units: PickUnits,
    battle_sheet.pick_spells: PickSpells,
    battle_sheet.pick_extra_ability: UnitAbility,
    battle_sheet.use_ability: UnitAbility,
    battle_sheet.withdraw: Withdraw,
    fighting.report_units: ReportUnits,
    fighting.collect_gold: ArmyRoll,
    injuries.roll_injury: UnitRoll,
    injuries.reroll_injury: UnitRoll,
    injuries.roll_casualties: UnitRoll,
    injuries.reroll_casualties: UnitRoll,
    undying.roll_soul_bind: UnitRoll,
    undying.promote_unit: PromoteUnit,
    glory.award_renown: AwardRenown,
    glory.record_quest: RecordQuest,
    glory.abandon_quest: ArmyInput,
    lands.upgrade_stronghold: ArmyInput,
    lands.build_barracks: ArmyInput,
    lands.finish_building: ArmyInput,
    lands.explore: ArmyRoll,
    lands.take_territory: TakeTerritory,
    lands.leave_find: ArmyInput,
    lands.upgrade_territory: OneTerritory,
    lands.search_ruins: SearchRuins,
    lands.finish_territories: ArmyInput,
    order_of_battle.recruit_unit: RecruitUnit,
    trimming.recruit_reserve: RecruitReserve,
    order_of_battle.recuperate: Recuperate,
    order_of_battle.upgrade_unit: UpgradeUnit,
    order_of_battle.retire_unit: ArmyUnit,
    apply_update: ApplyUpdate,
    order_of_battle.finish_aftermath: ArmyInput,
}
