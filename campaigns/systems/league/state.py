"""A league as it stands: its players, rounds and games, read together."""

from collections import defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from datetime import datetime, time, timedelta
from decimal import Decimal
from itertools import combinations
from typing import Any

from django.contrib.postgres.expressions import ArraySubquery
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import JSONObject
from django.http import Http404
from django.utils import timezone

from campaigns.models import Verdict
from campaigns.systems.league.models import Adjustment, Competitor, League, Match, Pairing, Round
from campaigns.systems.league.rules import knockout, scores, scoring, standings, teams
from campaigns.systems.league.rules.pairing import rounds_for
from campaigns.turns.game import Game, Part
from clubs.errors import Refusal
from clubs.prepared import prepared
from ledger.submit import Actor, Stage

MORNING = time(9)


@dataclass
class Season(Game[None]):
    league: League
    competitors: list[Competitor] = field(default_factory=list)
    rounds: list[Round] = field(default_factory=list)
    adjustments: list[Adjustment] = field(default_factory=list)
    matches: list[Match] = field(default_factory=list)
    # The games that have been read. Until it is `whole`, it may lack those whose result is final, though no bye.
    at_hand: list[Pairing] = field(default_factory=list)
    whole: bool = True

    @property
    def pairings(self) -> list[Pairing]:
        if not self.whole:
            self.whole = True
            self.take_in(_games(self.league.pk))
        return self.at_hand

    def take_in(self, games: list[Pairing]) -> None:
        competitors, rounds = {row.pk: row for row in self.competitors}, {row.pk: row for row in self.rounds}
        had = {game.pk for game in self.at_hand}
        for game in (each for each in games if each.pk not in had):
            game.first, game.second = competitors[game.first_id], competitors.get(game.second_id or 0)
            game.league, game.round = self.league, rounds.get(game.round_id or 0)
            self.at_hand.append(game)
        self.at_hand.sort(key=lambda game: game.pk)

    @property
    def root(self) -> League:
        return self.league

    def is_player(self, actor: Actor) -> bool:
        return self.place_of(actor.member_id) is not None

    @property
    def about(self) -> tuple[str, ...]:
        return (self.league.tag, self.campaign.tag)

    @property
    def stage(self) -> Stage:
        return Stage(self.league.tag, (*self.about, f"rounds:{self.league.pk}"), self.about)

    @property
    def playing(self) -> list[Competitor]:
        return [each for each in self.competitors if each.active]

    @property
    def sides(self) -> list[Competitor]:
        """Those who have a row in the table."""
        partners = {each.partner_id for each in self.competitors}
        return [each for each in self.competitors if each.pk not in partners]

    def side(self, row: Competitor) -> Competitor:
        return next((each for each in self.competitors if each.partner_id == row.pk), row)

    def partner_of(self, row: Competitor) -> Competitor | None:
        return next((each for each in self.side(row).crew if each is not row), None)

    @property
    def by_team(self) -> dict[str, list[Competitor]]:
        found = defaultdict(list)
        for each in self.competitors:
            if each.team:
                found[standings.team_key(each.team)].append(each)
        return found

    def team_of(self, row: Competitor) -> list[Competitor]:
        return self.by_team.get(standings.team_key(row.team), [])

    def captain_of(self, row: Competitor) -> Competitor:
        return min(self.team_of(row) or [row], key=lambda each: (not each.active, not each.captain))

    @property
    def entrants(self) -> list[Competitor]:
        """Whom a round can pair: players, whole doubles, or whole teams, each as its first player."""
        if size := self.league.team_size:
            return [team[0] for team in self.by_team.values() if team[size - 1 :] and any(each.active for each in team)]
        if self.league.doubles:
            return [each for each in self.playing if each.partner and each.partner.active]
        return self.playing

    @property
    def left_out(self) -> list[Competitor]:
        """Those who still need a partner, or a whole team."""
        whole = {
            each.pk for row in self.entrants for each in (self.team_of(row) if self.league.team_size else row.crew)
        }
        return [each for each in self.playing if each.pk not in whole]

    def entrant_name(self, row: Competitor) -> str:
        return self.team_of(row)[0].team if self.league.team_size and row.team else row.name

    @property
    def knockouts(self) -> list[Round]:
        return [each for each in self.rounds if each.bracket]

    @property
    def cut_is_next(self) -> bool:
        """The next round to be paired is a stage of the cut."""
        if stages := self.knockouts:
            return len(stages[-1].bracket) > 2
        if not self.league.cut or len(self.entrants) < 2:
            return False
        if self.league.format == League.Format.SWISS:
            return len(self.rounds) >= self.league.rounds_planned
        met = self.met
        in_full = len(self.published) >= rounds_for(len(self.entrants))  # though a game may have been removed
        all_met = in_full or all({a.pk, b.pk} in met for a, b in combinations(self.entrants, 2))
        return all_met and not self.open_rounds[1:]

    def bracket(self) -> list[list[knockout.Tie]]:
        drawn = [each for each in self.published if each.bracket]
        games = [game.game for round in drawn for game in self.games_in(round)]
        return knockout.bracket([each.bracket for each in drawn], games)

    def matches_in(self, round: Round | None) -> list[Match]:
        return [each for each in self.matches if round and each.round_id == round.pk]

    def games_of_match(self, match: Match) -> list[Pairing]:
        return [each for each in self.pairings if each.round_id == match.round_id and each.first_id in match.first]

    @property
    def unset_matches(self) -> list[Match]:
        return [each for each in self.matches_in(self.current) if not self.games_of_match(each)]

    def result_of(self, match: Match) -> teams.Result:
        names = [self.entrant_name(self.competitor(side[0])) for side in (match.first, match.second) if side]
        games = [each.game for each in self.games_of_match(match)]
        return teams.result(names, games, self.league.rules, self.league.team_margin)

    @property
    def drafts(self) -> list[Round]:
        return [each for each in self.rounds if each.state == Round.State.DRAFT]

    @property
    def drafted(self) -> set[int]:
        return {pk for round in self.drafts for pk in round.draft if pk}

    @property
    def published(self) -> list[Round]:
        return [each for each in self.rounds if each.state != Round.State.DRAFT]

    @property
    def open_rounds(self) -> list[Round]:
        return [each for each in self.rounds if each.state == Round.State.OPEN]

    @property
    def current(self) -> Round | None:
        """A round robin has all its rounds open at once, and only the earliest has a deadline."""
        return next(iter(self.open_rounds), None)

    @property
    def latest(self) -> Round | None:
        return self.current or next(reversed(self.published), None)

    @property
    def points_limit(self) -> int:
        """For the games to be played next."""
        if coming := self.current or next(iter(self.drafts), None):
            return coming.points_limit
        return self.league.limit_in(len(self.rounds) + 1, timezone.localdate())

    @property
    def starts_at(self) -> datetime | None:
        """If the first day had begun when the league was made, its players get until the next morning to join."""
        league, begun = self.league, any(each.deadline or each.state == Round.State.OPEN for each in self.rounds)
        if not (league.automatic and league.starts_on and league.format != League.Format.OPEN) or begun:
            return None
        made = timezone.localtime(self.campaign.created_at)
        at = timezone.make_aware(datetime.combine(league.starts_on, MORNING))
        return at if at > made else timezone.make_aware(datetime.combine(made.date() + timedelta(days=1), MORNING))

    @property
    def team_names(self) -> list[str]:
        return sorted({each.team for each in self.competitors if each.team})

    @property
    def advert(self) -> str:
        return f"{self.campaign.name} is open for entries. Join here:"

    @property
    def unplayed(self) -> list[Pairing]:
        return [each for each in self.at_hand if not each.decided]

    @property
    def unsettled(self) -> list[Pairing]:
        """Unplayed, unconfirmed or in dispute."""
        return [each for each in self.at_hand if not each.final]

    @property
    def loose(self) -> list[Pairing]:
        """The games of no round: challenges, and open play's pasted results."""
        return [each for each in self.pairings if each.round_id is None]

    @property
    def met(self) -> set[frozenset[int]]:
        """Those who have been paired together. A bye is against 0, as in a draft."""
        return {frozenset((game.first_id, game.second_id or 0)) for game in self.pairings}

    def games_in(self, round: Round) -> list[Pairing]:
        return sorted((each for each in self.pairings if each.round_id == round.pk), key=lambda p: p.table or 2**15)

    def games_of(self, competitor: Competitor) -> list[Pairing]:
        pk = self.side(competitor).pk
        return [each for each in self.pairings if pk in (each.first_id, each.second_id)]

    def in_a_line_up(self, row: Competitor) -> bool:
        return any(row.pk in (*match.first, *match.second) for match in self.matches)

    def is_settled(self, side: Competitor) -> bool:
        """It has been paired, if only in a draft, or scored."""
        paired = self.games_of(side) or self.in_a_line_up(side) or side.pk in self.drafted
        return bool(paired or side.pk in self._bonuses() or side.claims or side.marks or side.voted)

    def place_of(self, member_id: int | None) -> Competitor | None:
        return next((each for each in self.competitors if each.member_id == member_id), None)

    def competitor(self, pk: int) -> Competitor:
        for each in self.competitors:
            if each.pk == pk:
                return each
        raise Refusal("That player is not in this league.")

    def without_a_list(self) -> list[Competitor]:
        if self.league.lists == League.Lists.NONE or self.campaign.finished:
            return []
        grows = self.league.points_step or self.league.rises
        limit = self.points_limit if grows else 0  # a list for an earlier round's limit is outgrown
        return [
            each
            for each in self.playing
            if not each.roster
            or each.list_state == Competitor.ListState.DECLINED
            or (each.roster.points_limit or 0) < limit
        ]

    def _bonuses(self) -> dict[int, Decimal]:
        extra: dict[int, Decimal] = defaultdict(Decimal)
        for each in self.adjustments:
            extra[each.competitor_id] += each.points
        return extra

    def _counted(self) -> list[scoring.Game]:
        """The cut's games decide the cut, and nothing else."""
        league, games = self.league, [each.game for each in self.pairings if not (each.round and each.round.bracket)]
        return scores.capped(games, league.rules, league.games_counted, league.games_against_one)

    def totals(self) -> scores.Totals:
        league = self.league
        given = {
            each.pk: each.claims | each.marks | {key: votes.get(str(each.pk), 0) for key, votes in league.votes.items()}
            for each in self.sides
        }
        return scores.totals(given, self._counted(), league.rules, league.named, self._bonuses())

    def table(self, by: Collection[str] = ()) -> list[standings.Row]:
        """Ranked on the sum of the scores that make the table, or of those given."""
        league, names = self.league, {each.pk: each.name for each in self.sides}
        keys = set(by or league.table_scores)
        chosen = None if keys == scores.BUILT_IN.keys() else scores.added(self.totals(), keys)
        return standings.table(names, self._counted(), league.rules, league.tie_breaks, self._bonuses(), chosen)

    def team_table(self, rows: list[standings.Row]) -> list[standings.TeamRow]:
        league = self.league
        ranked = standings.teams(rows, {each.pk: each.team for each in self.competitors}) if league.has_teams else []
        return teams.table(ranked, map(self.result_of, self.matches), league.rules) if league.team_size else ranked

    def winner_names(self) -> list[str]:
        return list(dict.fromkeys(map(self.entrant_name, self.winners())))

    def winners(self) -> list[Competitor]:
        """Whoever won the final, or else stands highest of those who stayed to the end."""
        if (stages := self.bracket()) and (champion := stages[-1][0].winner):
            return [self.competitor(champion)]
        if self.matches:
            playing = {each.pk for each in self.playing}
            left = [team for team in self.team_table(self.table()) if playing & set(team.players)]
            return [self.competitor(pk) for team in left if team.place == left[0].place for pk in team.players]
        stayed = [row for row in self.table() if not self.competitor(row.player).dropped] if self.pairings else []
        return [self.competitor(row.player) for row in stayed if row.place == stayed[0].place]


def _leagues(**which: Any) -> QuerySet[League]:
    return League.objects.filter(**which).select_related("campaign__host", "door")


def _league_of(model: type[Competitor | Pairing]) -> Callable[[int], list[League]]:
    return prepared(lambda pk: _leagues(pk=Subquery(model.objects.filter(pk=pk).order_by().values("league"))))


def _games_of(league_id: int) -> QuerySet[Pairing]:
    return Pairing.objects.filter(league=league_id).select_related("battle", "first_stand_in", "second_stand_in")


_league = prepared(lambda pk: _leagues(pk=pk))
_league_of_place, _league_of_game = _league_of(Competitor), _league_of(Pairing)
_rounds = prepared(lambda league_id: Round.objects.filter(league=league_id))
_adjustments = prepared(lambda league_id: Adjustment.objects.filter(league=league_id))
_games = prepared(_games_of)


@prepared
def _unsettled_games(league_id: int, and_game: int) -> QuerySet[Pairing]:
    no_result = Q(battle=None) | Q(battle__margin="")
    unanswered = Q(battle__verdict__in=[Verdict.AWAITING, Verdict.DISPUTED])
    return _games_of(league_id).filter(Q(no_result, forfeit="") | unanswered | Q(second=None) | Q(pk=and_game))


@prepared
def _competitors(league_id: int) -> QuerySet[Competitor]:
    return Competitor.objects.filter(league=league_id).select_related("member", "roster__secret").defer("roster__text")


def _rounds_and_matches(league: League) -> tuple[list[Round], list[Match]]:
    """In one query, so that a team event's pages make no more than any other league's."""
    if not league.team_size:
        return _rounds(league.pk), []
    columns = JSONObject(**{each.attname: each.attname for each in Match._meta.concrete_fields})
    matches = Match.objects.filter(round=OuterRef("pk")).order_by("id").values(row=columns)
    found = Round.objects.filter(league=league).annotate(matches=ArraySubquery(matches))
    return list(found), [Match(**row) for round in found for row in round.matches]


def _season(found: list[League], for_game: int | None = None) -> Season:
    """What is done to one game seldom needs those that are over, so they are then left until they are asked for."""
    if not found:
        raise Http404
    (league,) = found
    season = Season(league, _competitors(league.pk), whole=not for_game)
    season.rounds, season.matches = _rounds_and_matches(league)
    season.adjustments = _adjustments(league.pk)
    competitors = {row.pk: row for row in season.competitors}
    for row in season.competitors:
        row.league = league
        if row.partner_id:
            row.partner = competitors[row.partner_id]
    season.take_in(_unsettled_games(league.pk, for_game) if for_game else _games(league.pk))
    return season


def load_season(pk: int) -> Season:
    return _season(_league(pk))


@dataclass
class Place(Part):
    """One competitor, in their season."""

    season: Season
    competitor: Competitor

    @property
    def side(self) -> Competitor:
        return self.season.side(self.competitor)

    @property
    def stage(self) -> Stage:
        row = self.competitor
        return Stage(row.tag, (row.tag, f"handed:{row.pk}"), (*self.season.about, row.tag), owner_id=row.member_id)


def load_place(pk: int) -> Place:
    season = _season(_league_of_place(pk))
    return Place(season, season.competitor(pk))


@dataclass
class Fight(Part):
    """One pairing, in its season."""

    season: Season
    pairing: Pairing

    @property
    def stage(self) -> Stage:
        row = self.pairing
        scopes = (row.tag, *([f"battle:{row.battle_id}"] if row.battle_id else []))
        return Stage(row.tag, scopes, (*self.season.about, row.tag, *(f"member:{each.pk}" for each in row.players)))

    def side_of(self, actor: Actor) -> int | None:
        """1 or 2, for whoever is at the table."""
        return self.pairing.side_of(actor.member_id)


def load_fight(pk: int) -> Fight:
    return fight_in(_season(_league_of_game(pk), for_game=pk), pk)


def fight_in(season: Season, pk: int) -> Fight:
    for game in season.at_hand:
        if game.pk == pk:
            return Fight(season, game)
    raise Http404
