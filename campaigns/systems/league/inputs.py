"""The shape of each league action's input, and so the list of them that pages and the API offer."""

import re
from datetime import UTC, date, datetime
from typing import Any

from rest_framework import serializers

from campaigns.systems.league.actions import closing, entering, lists, pasting, reporting, rounds, setting_up
from campaigns.systems.league.models import League, Pairing
from campaigns.systems.league.rules.standings import TIE_BREAKS
from clubs.api.fields import Count, Flag, Id, Name, Note, Points
from ledger.inputs import Input, Reason
from ledger.pages import Shapes
from rosters import terms
from rosters.inputs import Ticks

LONGEST_PASTE = 200_000


class Day(serializers.DateField):
    def __init__(self, **options: Any) -> None:
        super().__init__(**{"required": False, "allow_null": True, **options})

    def to_internal_value(self, value: Any) -> date:
        if not 2000 <= (day := super().to_internal_value(value)).year <= 2200:
            raise serializers.ValidationError("Check the year.")
        return day


class Moment(serializers.DateTimeField):
    def __init__(self, **options: Any) -> None:
        super().__init__(
            **{"required": False, "allow_null": True, "help_text": "The club's time, unless it says.", **options}
        )

    def to_internal_value(self, value: Any) -> datetime:
        if not 2000 <= (when := super().to_internal_value(value)).year <= 2200:
            raise serializers.ValidationError("Check the year.")
        return when.astimezone(UTC)


class Bands(serializers.ListField):
    """A form sends them in one box."""

    def to_internal_value(self, data: Any) -> list[int]:
        typed = isinstance(data, list) and len(data) == 1 and isinstance(data[0], str)
        return super().to_internal_value([n for n in re.split(r"[\s,;]+", data[0]) if n] if typed else data)


def _one_of(choices: Any) -> serializers.ChoiceField:
    return serializers.ChoiceField(choices.values, required=False)


def _number(low: int, high: int, name: str) -> Count:
    return Count(low, high, required=False, help_text=League._meta.get_field(name).help_text)  # type: ignore[union-attr]


class Settings(Input):
    name = Name(required=False)
    format = _one_of(League.Format)
    starts_on = Day(help_text="With `automatic`, the first round is published at 09:00 on this day.")
    ends_on = Day(help_text="The season finishes when this day does.")
    rounds_planned = _number(1, 100, "rounds_planned")
    round_days = _number(0, 365, "round_days")
    round_minutes = _number(1, 1440, "round_minutes")
    automatic = Flag(help_text="Rounds are paired and published with no draft.")
    check_in = Flag(help_text="Only those who say that they are in are paired.")
    has_teams = Flag()
    points_limit = _number(1, terms.MOST_POINTS, "points_limit")
    points_step = _number(0, terms.MOST_POINTS, "points_step")
    profile = serializers.SlugField(required=False, allow_blank=True)
    lists = _one_of(League.Lists)
    lists_due = Moment()
    show_lists = Flag(help_text="The club sees approved lists once play has begun.")
    scoring = _one_of(League.Scoring)
    win = Points(required=False)
    draw = Points(required=False)
    loss = Points(required=False)
    major_win = Points(required=False)
    major_loss = Points(required=False)
    free_win = Points(
        required=False, allow_null=True, help_text="For a bye or a forfeit. Null for a win's, or 15 of 20."
    )
    draw_within = _number(0, 99_999, "draw_within")
    major_from = _number(0, 99_999, "major_from")
    bands = Bands(
        child=Count(1, 99_999), max_length=20, required=False, help_text="The least difference for 11–9, to 20–0."
    )
    tie_breaks = Ticks(serializers.ChoiceField(list(TIE_BREAKS)), help_text="What the table is ranked by, in order.")
    confirm_hours = _number(1, 720, "confirm_hours")
    remind_hours = _number(1, 720, "remind_hours")
    overdue = _one_of(League.Overdue)


class StartLeague(Settings):
    name = Name()
    like = Id(required=False, help_text="An earlier league, whose settings fill in those left out.")
    host = Id(required=False, help_text="A campaign whose battles are this league's games.")
    members = Ticks(Id(), most=entering.MOST_PLAYERS)


class ChangeLeague(Settings):
    organisers = Ticks(Id())


class DescribeCompetitor(Input):
    faction = Name(optional=True)
    team = Name(optional=True)


class JoinLeague(DescribeCompetitor):
    member = Id(required=False)


class ChallengeOpponent(Input):
    opponent = Id(help_text="A competitor.")


class SwapPlayers(Input):
    one = Id(help_text="A competitor.")
    other = Id(help_text="A competitor.")


class PublishRound(Input):
    deadline = Moment()
    scenario = Name(optional=True)


class ChangeRound(PublishRound):
    round = Count(1, 999)
    points_limit = Count(1, terms.MOST_POINTS, required=False)


class AddGame(Input):
    first = Id(help_text="A competitor.")
    second = Id(required=False, help_text="A competitor.")


class RunClock(Input):
    command = serializers.ChoiceField(["start", "pause", "reset"])
    minutes = Count(1, 1440, required=False, help_text="To start from. The league's usual, if left out.")


class PastedResults(serializers.Serializer):
    text = Note(max_length=LONGEST_PASTE, trim_whitespace=False)


class PasteResults(Input, PastedResults):
    add_players = Flag()


class CheckIn(Input):
    present = Flag()


class OneMember(Input):
    member = Id()


class AdjustScore(Reason):
    points = serializers.DecimalField(max_digits=6, decimal_places=2, help_text="Below zero for a penalty.")


class SubmitList(Input):
    roster = Id(help_text="One of the player's own lists.")


class MaybeReason(Input):
    reason = Note(optional=True)


class ReportGame(Input):
    winner = Count(0, 2, required=False, help_text="1 for `first`, 2 for `second`, 0 for a draw. Else by `scores`.")
    margin = serializers.ChoiceField(["minor", "major"], required=False)
    scores = Ticks(Count(0, 99_999), help_text="The victory points of `first`, then of `second`.")


class EnterResult(ReportGame, MaybeReason):
    forfeit = serializers.ChoiceField(Pairing.Forfeit.values, required=False, help_text="Who forfeited, if unplayed.")


class NameStandIn(Input):
    side = Count(1, 2)
    member = Id(required=False)


CLUB: Shapes = {setting_up.start_league: StartLeague}
LEAGUE: Shapes = {
    setting_up.change_league: ChangeLeague,
    entering.join_league: JoinLeague,
    reporting.challenge: ChallengeOpponent,
    rounds.pair_round: Input,
    rounds.swap_players: SwapPlayers,
    rounds.discard_pairings: Input,
    rounds.publish_round: PublishRound,
    rounds.change_round: ChangeRound,
    rounds.add_game: AddGame,
    rounds.run_clock: RunClock,
    pasting.paste_results: PasteResults,
    closing.close_round: Input,
    closing.finish_league: Input,
}
COMPETITOR: Shapes = {
    entering.describe_competitor: DescribeCompetitor,
    entering.check_in: CheckIn,
    entering.drop_out: Input,
    entering.rejoin: Input,
    entering.replace_competitor: OneMember,
    entering.adjust_score: AdjustScore,
    lists.submit_list: SubmitList,
    lists.look_at_list: Input,
    lists.approve_list: MaybeReason,
    lists.decline_list: Reason,
}
PAIRING: Shapes = {
    reporting.accept_challenge: Input,
    reporting.call_off_game: Input,
    reporting.begin_game: Input,
    reporting.report_game: ReportGame,
    reporting.offer_to_play: Input,
    reporting.forfeit_game: Input,
    reporting.name_stand_in: NameStandIn,
    reporting.enter_result: EnterResult,
}
