"""How a league's games and deadlines read: on pages, in chat and in e-mail alike."""

from collections.abc import Sequence
from datetime import datetime

from django.utils import timezone

from campaigns.systems.league.models import Competitor, League, Pairing, Round
from campaigns.systems.league.rules.teams import Result
from campaigns.turns.waiting import by
from clubs.text import figure


def moment(when: datetime) -> str:
    return f"{timezone.localtime(when):%a %-d %b, %H:%M}"


def default(league: League) -> str:
    otherwise = "it is a draw" if league.overdue == League.Overdue.DRAWN else "neither scores"
    return f"If a game has no result by then, a player who alone said “I can play” wins it. Otherwise {otherwise}."


def terms(round: Round) -> str:
    until = "" if round.state == Round.State.CLOSED else by(round.deadline, "")
    return ", ".join(filter(None, [f"{figure(round.points_limit)} points", round.scenario, until]))


def versus(pairing: Pairing) -> str:
    if pairing.second is None:
        return f"{pairing.first.name} has a bye"
    names = [
        side.name if side.member_id == player.pk else f"{player.name} (for {side.name})"
        for side, player in zip(pairing.sides, pairing.players, strict=False)
    ]
    return (f"Table {pairing.table}: " if pairing.table else "") + " v ".join(names)


def match(result: Result) -> str:
    if len(result.teams) == 1:
        return f"{result.teams[0]} has a bye"
    order = -1 if result.winner == 2 else 1
    verb = "v" if not result.decided else "beat" if result.winner else "drew with"
    score = f", {'–'.join(map(figure, result.scores[::order]))}" if any(result.scores) else ""
    return f" {verb} ".join(result.teams[::order]) + score + (" so far" if score and not result.decided else "")


def marks(pairing: Pairing) -> str:
    """The named scores that came with its result, in the order of its sides."""
    entered = dict(pairing.game.marks)
    scores = [each for each in pairing.league.game_scores if each.key in entered]
    return ", ".join(f"{each.name} {'–'.join(map(str, entered[each.key]))}" for each in scores)


def result(pairing: Pairing, names: Sequence[str] = ()) -> str:
    first, *others = names or [side.name for side in pairing.sides]
    if not others:
        return f"{first} had a bye"
    second, game = others[0], pairing.game
    if not game.margin:
        return {
            "": f"{first} v {second}, still to play",
            "first": f"{second} won, as {first} forfeited",
            "second": f"{first} won, as {second} forfeited",
            "both": f"{first} and {second} did not play, and neither scores",
            "drawn": f"{first} and {second} did not play, and it counts as a draw",
        }[pairing.forfeit]
    order = -1 if game.winner == 2 else 1
    score = f", {'–'.join(map(figure, game.scores[::order]))}" if game.scores else ""
    winner, loser = (first, second)[::order]
    if game.winner is None:
        return f"{first} drew with {second}{score}"
    return f"{winner} beat {loser}{score}{' (a major win)' if game.margin == 'major' else ''}"


def invitation(pairing: Pairing) -> str:
    """For a chat post."""
    where = pairing.league.campaign.name + (f", round {pairing.round.number}" if pairing.round else "")
    if pairing.decided:
        return f"{where}: {result(pairing)}."
    return f"{where}. {versus(pairing)}{f', {terms(pairing.round)}' if pairing.round else ''}. Report the result here:"


def letters(pairing: Pairing, subject: str, text: str) -> list[tuple[int, str, str, str]]:
    """An e-mail for each player at the table, which leads to the game."""
    return [(player.pk, subject, text, pairing.get_absolute_url()) for player in pairing.players]


def ask_to_remove(pairing: Pairing) -> str:
    if not (pairing.round or pairing.decided):
        return f"Call off {pairing.title}?"
    lost = f"{result(pairing)}. That will no longer count." if pairing.decided else "It will not be played."
    return f"Remove {pairing.title} from the league? {lost}"


def ask_to_drop(competitor: Competitor) -> str:
    both = ", and any partner," if competitor.league.doubles else ""
    return (
        f"Drop {competitor.member.name}{both} from the league? Results stand, but unplayed games go to the opponents."
    )


def ask_to_close(league: League) -> str:
    return f"Close this round now? {default(league).replace(' by then', '')}"


def ask_to_finish(league: League) -> str:
    return f"Finish {league.campaign.name}? This round closes as at its deadline, and later games are called off."
