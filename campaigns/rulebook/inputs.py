from rest_framework import serializers

from campaigns.rulebook import actions
from ledger.inputs import Input
from ledger.pages import Shapes


class ChangeRules(Input):
    values = serializers.DictField(child=serializers.JSONField(allow_null=True))


CAMPAIGN: Shapes = {actions.change_rules: ChangeRules}
