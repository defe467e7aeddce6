"""The shape of each step's input."""

from rest_framework import serializers

from campaigns.rulebook.inputs import ChangeSection, ResetSection
from campaigns.systems.ninth_age.actions import editing, items, magic, opening, wizards
from clubs.api.fields import Count, Flag, Id, Name
from ledger.inputs import Input, Rolling
from ledger.pages import Shapes


class OneSide(Input):
    side = Count(1, 2)


class RollForFirstTurn(Rolling):
    side = Count(1, 2, help_text="The side that finished deploying first.")
    wants = serializers.ChoiceField(["first", "second"])
    units = Count(0, 200, required=False, help_text="Undeployed, besides war machines and lone characters.")
    war_machines = Count(0, 200, required=False)
    lone_characters = Count(0, 200, required=False)


class SwitchSteps(Input):
    steps = serializers.ChoiceField(list(opening.MID_GAME))
    wanted = Flag(help_text="True, if left out.")


class AddWizard(Input):
    army = Id()
    level = Count(1, 4)
    name = Name(optional=True)


class RollSpells(AddWizard, Rolling):
    path = Name(help_text="Wizards of one army whose paths have the same name share its six spells.")
    extra_slots = Count(0, 6, required=False)


class OneSpell(Input):
    wizard = Id()
    spell = Count(0, 6)


class RollFlux(OneSide, Rolling):
    pass


class Channel(OneSide, Rolling):
    models = Count(0, 99)


class DispelSpell(Rolling):
    count = Count(1, 60)
    wizard = Id(required=False, allow_null=True)
    modifier = Count(-20, 20, required=False, help_text="From anything but the wizard's level.")


class CastSpell(DispelSpell):
    value = Count(1, 99)
    spell = Name(optional=True)


class FieldHiddenList(Input):
    roster = Id()


class RevealItem(Input):
    unit = Id()
    option = Count(1, 999)


BATTLE: Shapes = {
    opening.roll_deployment: Rolling,
    opening.roll_objective: Rolling,
    opening.roll_for_zones: Rolling,
    opening.roll_for_first_turn: RollForFirstTurn,
    opening.choose_first_turn: OneSide,
    opening.switch_steps: SwitchSteps,
    wizards.add_wizard: AddWizard,
    wizards.roll_spells: RollSpells,
    wizards.pick_free_spell: OneSpell,
    wizards.take_signature_spell: OneSpell,
    magic.roll_flux: RollFlux,
    magic.channel: Channel,
    magic.gain_magic_die: OneSide,
    magic.cast_spell: CastSpell,
    magic.dispel_spell: DispelSpell,
    magic.let_spell_through: Input,
    magic.roll_miscast: Rolling,
    items.field_hidden_list: FieldHiddenList,
    items.reveal_item: RevealItem,
}
PLAIN_FORMS: Shapes = {editing.reset_step_rules: ResetSection}
# A view of its own first turns the editor's form into this shape.
CAMPAIGN: Shapes = {**PLAIN_FORMS, editing.change_step_rules: ChangeSection}
