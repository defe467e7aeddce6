"""A season's standings and results, as rows for pages and for spreadsheets."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.http import HttpResponse

from campaigns.systems.league.models import Competitor, Pairing
from campaigns.systems.league.rules import knockout, scores, scoring, standings
from campaigns.systems.league.state import Season
from clubs import downloads

_STANDINGS_HEADER = (
    *("Place", "Player", "Faction", "Team", "Score", "Played", "Wins", "Draws", "Losses", "Byes", "Adjustment"),
    *("Strength of schedule", "Victory points", "Victory-point difference", "Status", "Why"),
)
_FORFEITS = {"first": "forfeit loss", "second": "forfeit win", "both": "double forfeit", "drawn": "unplayed draw"}


@dataclass(frozen=True)
class Placing:
    row: standings.Row
    competitor: Competitor


def placings(season: Season) -> list[Placing]:
    rows, by_id = season.table(), {each.pk: each for each in season.competitors}
    return [Placing(row, by_id[row.player]) for row in rows]


def awards(season: Season, found: list[Placing]) -> list[dict[str, Any]]:
    """Someone who has dropped out wins nothing."""
    totals = season.totals() if season.league.awards else {}
    places = {each.row.player: each.row.place for each in found if not each.competitor.dropped}
    by_id = {each.row.player: each.competitor for each in found}

    def shown(award: dict[str, Any]) -> dict[str, Any]:
        ranked = scores.award(totals, award["scores"], places)
        rows = [{"place": each.place, "competitor": by_id[each.player], "score": each.score} for each in ranked]
        return {**award, "contenders": rows, "leaders": [row for row in rows if row["place"] == 1]}

    return [shown(award) for award in season.league.awards]


def bracket(season: Season) -> list[dict[str, Any]]:
    if not (stages := season.bracket()):
        return []
    seeds = knockout.seeds(season.knockouts[0].bracket)
    games = {(game.first_id, game.second_id): game for round in season.knockouts for game in season.games_in(round)}

    def shown(tie: knockout.Tie) -> dict[str, Any]:
        slots = [
            {"competitor": season.competitor(pk), "seed": seeds[pk], "through": pk == tie.winner} if pk else None
            for pk in tie.players
        ]
        return {"slots": slots, "pairing": games.get((tie.players[0] or 0, tie.players[1]))}

    return [{"name": knockout.STAGES[2 * len(ties)], "ties": [shown(tie) for tie in ties]} for ties in stages]


def tables(season: Season) -> dict[str, Any]:
    """The standings, for pages and the API alike."""
    found = placings(season)
    teams = season.team_table([each.row for each in found])
    return {"placings": found, "teams": teams, "awards": awards(season, found), "bracket": bracket(season)}


def standings_file(season: Season) -> HttpResponse:
    named, totals = season.league.named, season.totals()
    rows: list[Sequence[downloads.Cell]] = [(*_STANDINGS_HEADER, *(score.name for score in named))]
    for each in placings(season):
        row, who = each.row, each.competitor
        record = row.score, row.played, row.wins, row.draws, row.losses, row.byes, row.adjustment
        tie_breaks = row.schedule, row.victory_points, row.difference
        status = "dropped" if who.dropped else "provisional" if row.provisional else ""
        own = [totals[who.pk][score.key] for score in named]
        rows.append([row.place, who.name, who.factions, who.team, *record, *tie_breaks, status, row.why, *own])
    return downloads.download(downloads.csv_text(rows), f"{season.campaign.name} standings", "csv")


def outcome_for_first(game: scoring.Game) -> str:
    if game.second is None:
        return "bye"
    if game.forfeit:
        return _FORFEITS[game.forfeit]
    outcome = {1: "win", 2: "loss"}.get(game.winner or 0, game.margin)
    return f"major {outcome}" if game.margin == "major" else outcome


def _result_row(season: Season, pairing: Pairing) -> list[downloads.Cell]:
    game = pairing.game
    own, theirs = scoring.points(game, season.league.rules) if game.decided else (None, None)
    status = {"awaiting": "unconfirmed", "lapsed": "confirmed by time"}.get(pairing.verdict, pairing.verdict)
    names = [pairing.first.name, pairing.second.name if pairing.second else ""]
    scores = game.scores or (None, None)
    points = own, theirs if pairing.second else None
    return [game.round, pairing.table, *names, outcome_for_first(game), *scores, *points, status]


def results_file(season: Season) -> HttpResponse:
    """It can be pasted into another league as it is."""
    header: list[downloads.Cell] = ["Round", "Table", "Player", "Opponent", "Result", "Player VP", "Opponent VP"]
    games = [game for each in season.published for game in season.games_in(each)]
    games += [game for game in season.loose if game.accepted]
    rows = [[*header, "Player points", "Opponent points", "Status"], *(_result_row(season, game) for game in games)]
    return downloads.download(downloads.csv_text(rows), f"{season.campaign.name} results", "csv")
