"""The shape of each Kingdoms action's input, and so the list of them that pages and the API offer."""

from typing import Any

from rest_framework import serializers

from campaigns.hexmap.rules.maps import MOST_HEXES
from campaigns.inputs import TrayInput
from campaigns.systems.kingdoms.actions import (
    dealing,
    fighting,
    founding,
    ordering,
    recovering,
    retinue,
    ruling,
    spending,
)
from campaigns.systems.kingdoms.models import Kingdom
from campaigns.systems.kingdoms.rules.spoils import ITEM_KINDS
from clubs.api.fields import Count, Flag, Id, Name
from ledger.inputs import Input, Reason, Rolling
from ledger.pages import Shapes
from rosters.inputs import ArmsFields, Ticks

MOST = 99_999


def _hex(**options: Any) -> Count:
    return Count(0, MOST_HEXES - 1, help_text="Its number, counted along each row from 0.", **options)


class FoundKingdom(Input, ArmsFields):
    name = Name()
    monarch = Name()
    race = serializers.SlugField(max_length=40, help_text="A key of the campaign's races.")
    alignment = serializers.ChoiceField(Kingdom.Alignment.values)
    faction = Name(optional=True, help_text="Its army book, for the statistics.")
    member = Id(required=False, help_text="For an organiser: a player who has no account.")


class SetContestClock(Input):
    hours = Count(0, 8760)


class AdjustTreasury(Reason):
    kingdom = Id()
    gold = Count(-MOST, MOST)


class AdjustHost(Reason):
    host = Id()
    troops = Count(1, MOST, required=False)
    hex = Name(optional=True, help_text="Such as C7.")


class Regent(Input):
    member = Id(required=False)


class RulerAway(Input):
    away = Flag()


class OneProvince(Input):
    hex = _hex()


class RaiseTroops(Input):
    points = Count(1, MOST)
    host = Id(required=False)
    hex = _hex(required=False)


class BuildSettlement(OneProvince):
    kind = serializers.ChoiceField(["town", "city"])


class OneHost(Input):
    host = Id()


class SplitHost(OneHost):
    troops = Count(1, MOST)


class MergeHosts(OneHost):
    into = Id()


class OrderHost(OneHost):
    hex = _hex(required=False)


class ChooseRetreat(OneHost, OneProvince):
    pass


class Sail(Input):
    hosts = Ticks(Id(), required=True)


class HireCharacter(OneHost):
    name = Name()
    points = Count(1, MOST)
    wizard = Flag()


class OneCharacter(Input):
    character = Id()


class PostCharacter(OneCharacter, OneHost):
    pass


class BuyRelic(OneCharacter):
    name = Name()
    points = Count(1, MOST)
    kind = serializers.ChoiceField(list(ITEM_KINDS))


class BestowRelic(Input):
    relic = Id()
    character = Id(required=False)
    unit = Name(optional=True)
    vouched = Flag(help_text="It or a twin is in your army book or, for arms, its bearer can use the type.")


class NameHeir(Input):
    character = Id(required=False)
    name = Name(optional=True)


class SacrificeCaptive(OneCharacter):
    boon = serializers.ChoiceField(list(retinue.SACRIFICES))


class OfferDeal(Input):
    to = Id(help_text="A kingdom.")
    alliance = Flag()
    give_gold = Count(0, MOST, required=False)
    give_captives = Ticks(Id())
    give_items = Ticks(Id())
    ask_gold = Count(0, MOST, required=False)
    ask_captives = Ticks(Id())
    ask_items = Ticks(Id())


class OneDeal(Input):
    deal = Id()


class SendDetachment(Rolling):
    points = Count(1, MOST)


class UseFeat(OneCharacter):
    feat = serializers.ChoiceField(["reroll", "ward", "magic", "race"])


class ReportEncounter(Input):
    winner = Count(0, 2)
    margin = serializers.ChoiceField(["minor", "major"], required=False)
    slain = Ticks(Id())


class CharacterFate(OneCharacter, Rolling):
    pass


class RelicFate(Rolling):
    relic = Id()


CONTEST: Shapes = {
    founding.found_kingdom: FoundKingdom,
    founding.begin_contest: Input,
    ruling.set_contest_clock: SetContestClock,
    ruling.adjust_treasury: AdjustTreasury,
    ruling.adjust_host: AdjustHost,
    ruling.end_contest: Input,
}
KINGDOM: Shapes = {
    founding.appoint_regent: Regent,
    founding.mark_ruler_away: RulerAway,
    founding.abdicate: Input,
    spending.raise_troops: RaiseTroops,
    spending.build_settlement: BuildSettlement,
    spending.sack_settlement: OneProvince,
    spending.hold_settlement: OneProvince,
    spending.convert_settlement: OneProvince,
    spending.split_host: SplitHost,
    spending.merge_hosts: MergeHosts,
    retinue.hire_character: HireCharacter,
    retinue.post_character: PostCharacter,
    retinue.buy_relic: BuyRelic,
    retinue.bestow_relic: BestowRelic,
    retinue.name_heir: NameHeir,
    retinue.sacrifice_captive: SacrificeCaptive,
    retinue.execute_captive: OneCharacter,
    ordering.order_host: OrderHost,
    ordering.seal_orders: Input,
    ordering.break_seal: Input,
    ordering.sail_for_the_island: Sail,
    dealing.offer_deal: OfferDeal,
    dealing.accept_deal: OneDeal,
    dealing.decline_deal: OneDeal,
    dealing.break_alliance: Input,
}
ENCOUNTER: Shapes = {
    fighting.roll_encounter_dice: TrayInput,
    fighting.roll_scenery: Rolling,
    fighting.send_detachment: SendDetachment,
    fighting.use_feat: UseFeat,
    fighting.send_monarch: OneCharacter,
    fighting.report_encounter: ReportEncounter,
    fighting.agree_encounter: Input,
    fighting.dispute_encounter: Reason,
    fighting.rule_on_encounter: ReportEncounter,
    fighting.withdraw_from_encounter: Input,
    fighting.offer_to_fight: Input,
    recovering.choose_retreat: ChooseRetreat,
    recovering.roll_character_fate: CharacterFate,
    recovering.roll_relic_fate: RelicFate,
    recovering.roll_for_treasure: Rolling,
}
