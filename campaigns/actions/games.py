"""Which games a club plays, and which of them a campaign belongs to."""

from collections.abc import Sequence
from typing import Annotated

from campaigns import contract
from campaigns.actions.campaign import Season, check_game, on_any_campaign
from campaigns.models import Campaign
from clubs.api.fields import Name, Ticks
from clubs.errors import require
from clubs.text import counted, listed
from ledger.actions import CLUBS, Actions
from ledger.inputs import Title
from ledger.recorder import Act
from ledger.submit import Actor, Hall
from ledger.undo import objects_to_undo
from rosters import factions, games
from rosters.factions import bare
from rosters.inputs import Lines
from rosters.models import ClubGame, Roster
from rosters.roles import admin
from stats.reading.factions import game_named

MOST_OWN = 50
GameName = Annotated[str, Name(), "A game's key or name."]
Factions = Annotated[Sequence[str], Lines(), "Their names."]


on_club = Actions(CLUBS, Hall, who=admin)


def _distinct(names: Sequence[str]) -> list[str]:
    require(all(map(bare, names)), "Each name needs a letter or a digit.")
    return sorted({bare(name): name for name in reversed(names)}.values(), key=bare)


@on_club(goes_stale=False)
def choose_games(
    act: Act, hall: Hall, *, played: Annotated[Sequence[str], Ticks(Name()), "Games' keys or names."] = ()
) -> None:
    """Say which games the club plays. The others are no longer offered, and keep whatever is filed under them."""
    known = games.of_club(hall.club_id)
    chosen = {games.choose(known, typed).key for typed in played}
    require(chosen, "Tick at least one game.")
    for game in known:
        if game.row:
            act.set(game.row, played=game.key in chosen)
        elif game.key not in chosen:
            act.add(ClubGame(game=game.key, played=False))
    act.say(f"{act.who} said that the club plays {listed(game.name for game in known if game.key in chosen)}.")


@on_club(goes_stale=False)
def add_club_game(act: Act, hall: Hall, *, name: Title, factions: Factions = ()) -> int:
    """Add a game that Musterhall does not come with. Its name is its key, and cannot be changed."""
    known = games.of_club(hall.club_id)
    require(bare(name), "A game's name needs a letter or a digit.")
    twin = games.named(known, game_named(name))
    require(not twin, f"The club has {twin and twin.name} already. Tick it among the games that it plays.")
    require(sum(game.own for game in known) < MOST_OWN, f"A club can add {MOST_OWN} games at most.")
    row = act.add(ClubGame(game=name, factions=_distinct(factions)))
    act.say(f"{act.who} added the game {name}, with {counted(len(row.factions), 'faction')}.")
    return row.pk


@on_club(goes_stale=False)
def name_factions(act: Act, hall: Hall, *, game: GameName, factions: Factions = ()) -> None:
    """Replace the factions of a game that the club added. Lists and results keep the names that they have."""
    found = games.choose(games.of_club(hall.club_id), game)
    require(found.own, f"{found.name} comes with its factions. A player can still type any other.")
    assert found.row is not None
    act.set(found.row, factions=_distinct(factions))
    act.say(f"{act.who} gave {found.name} {counted(len(found.row.factions), 'faction')}.")


@objects_to_undo(ClubGame)
def _still_needed(row: ClubGame) -> str | None:
    if row.removed and row.game not in factions.GAMES:
        users = (Campaign.everything.filter(removed=False), Roster.unmasked)
        if any(rows.filter(club=row.club_id, game=row.game).exists() for rows in users):
            return f"A campaign, a league or a list is filed under {row.game}."
    return None if games.played(row.club_id) else "The club would play no game."


def _any_game(season: Season, actor: Actor) -> None:
    system = contract.of(season.campaign)
    require(not system.rosters.game, f"{system.name} is played only with {factions.title(system.rosters.game)}.")


@on_any_campaign(_any_game, goes_stale=False)
def refile_campaign(act: Act, season: Season, *, game: GameName) -> None:
    """File a campaign or a league under another game. Its results, and whatever is part of it, move with it."""
    campaign = season.campaign
    was, now = campaign.game, games.choose(games.played(campaign.club_id), game)
    require(now.key != was, f"{campaign.name} is filed under {now.name} already.")
    check_game(campaign, now.key)
    for each in (campaign, *campaign.hosted):
        contract.of(each).battles.refile(act, each, now.key)
    act.say(f"{act.who} refiled {campaign.name} from {factions.title(was)} to {now.name}.")
