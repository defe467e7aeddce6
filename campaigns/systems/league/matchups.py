"""A team event's matches as everyone may see them. What a captain has sealed is not here."""

from dataclasses import dataclass

from campaigns.systems.league import wording
from campaigns.systems.league.models import Competitor, Match, Pairing, Round
from campaigns.systems.league.rules import teams
from campaigns.systems.league.state import Season

TASKS = {"defender": "Put up a defender", "attackers": "Offer two attackers", "pick": "Pick an attacker"}


@dataclass(frozen=True)
class Bench:
    """One team in a match."""

    season: Season
    match: Match
    side: int

    def _rows(self, side: int) -> list[Competitor]:
        return [self.season.competitor(pk) for pk in (self.match.first, self.match.second)[side - 1]]

    @property
    def players(self) -> list[Competitor]:
        return self._rows(self.side)

    @property
    def opponents(self) -> list[Competitor]:
        return self._rows(3 - self.side)

    @property
    def in_order(self) -> list[tuple[Competitor, Competitor]]:
        """The first of each line-up against each other, and so on."""
        return list(zip(self.players, self.opponents, strict=True))

    @property
    def name(self) -> str:
        return self.season.entrant_name(self.players[0])

    @property
    def rivals(self) -> str:
        return self.season.entrant_name(self.opponents[0])

    @property
    def captain(self) -> Competitor:
        return self.season.captain_of(self.players[0])

    @property
    def progress(self) -> teams.Progress:
        return teams.progress((self.match.first, self.match.second), self.match.revealed)

    @property
    def step(self) -> int:
        return len(self.match.revealed) + 1

    @property
    def question(self) -> str:
        return f"match-{self.match.pk}-{self.step}"

    @property
    def option_ids(self) -> list[int]:
        return list(self.progress.options[self.side - 1])

    @property
    def options(self) -> list[Competitor]:
        return [self.season.competitor(pk) for pk in self.option_ids]

    @property
    def defenders(self) -> list[Competitor]:
        """Its own, and then the other team's."""
        return [self.season.competitor(pk) for pk in self.progress.defenders[:: 1 if self.side == 1 else -1]]

    @property
    def sealed(self) -> bool:
        return self.match.sealed_by == self.side

    @property
    def offered(self) -> list[tuple[Competitor, Competitor]]:
        """Match-ups that the other captain has typed, in the order of this team's players."""
        if self.match.proposed_by != 3 - self.side:
            return []
        pairs = dict(zip(self.match.first, self.match.proposal, strict=True))
        facing = pairs | {second: first for first, second in pairs.items()}
        return [(each, self.season.competitor(facing[each.pk])) for each in self.players]

    @property
    def task(self) -> str:
        if self.offered:
            return "Agree the match-ups"
        return "" if self.sealed or self.match.proposed_by else TASKS.get(self.progress.step, "")


def benches(season: Season, match: Match) -> list[Bench]:
    return [Bench(season, match, side) for side in ((1, 2) if match.second else ())]


def bench_of(season: Season, row: Competitor | None) -> Bench | None:
    """Their team, in the round that is being played."""
    team = {each.pk for each in season.team_of(row)} if row and season.matches else set()
    for match in season.matches_in(season.current):
        for side, line_up in enumerate((match.first, match.second), 1):
            if match.second and team & set(line_up):
                return Bench(season, match, side)
    return None


def choosing(season: Season, row: Competitor | None) -> Bench | None:
    """The same, until its match-ups are set."""
    bench = bench_of(season, row)
    return bench if bench and not season.games_of_match(bench.match) else None


@dataclass(frozen=True)
class Sheet:
    match: Match
    round: Round
    result: teams.Result
    games: list[Pairing]
    benches: list[Bench]

    @property
    def title(self) -> str:
        return wording.match(self.result)

    @property
    def choosing(self) -> list[Bench]:
        return [] if self.games else self.benches

    @property
    def so_far(self) -> list[list[Competitor]]:
        pairs = self.benches[0].progress.pairs if self.choosing else []
        return [[self.benches[0].season.competitor(pk) for pk in pair] for pair in pairs]


def sheets(season: Season, round: Round | None) -> list[Sheet]:
    return [
        Sheet(match, round, season.result_of(match), season.games_of_match(match), benches(season, match))
        for match in season.matches_in(round)
        if round
    ]
