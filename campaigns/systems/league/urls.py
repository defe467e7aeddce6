from django.urls import path, reverse

from campaigns.systems.league import inputs
from campaigns.systems.league.actions.reporting import begin_game, challenge
from campaigns.systems.league.actions.setting_up import start_league
from campaigns.systems.league.models import Competitor, League, Pairing
from campaigns.systems.league.views import organising, playing
from clubs.models import Club
from ledger.pages import ActionUrls

urlpatterns = [
    path("clubs/<int:pk>/leagues/new/", organising.new_league, name="league-new"),
    path("leagues/<int:pk>/", playing.league_page, name="league"),
    path("leagues/<int:pk>/rounds/", playing.rounds_page, name="league-rounds"),
    path("leagues/<int:pk>/hall/", playing.hall_page, name="league-hall"),
    path("leagues/<int:pk>/standings.csv", playing.standings_file, name="league-standings-csv"),
    path("leagues/<int:pk>/results.csv", playing.results_file, name="league-results-csv"),
    path("leagues/<int:pk>/desk/", organising.desk_page, name="league-desk"),
    path("leagues/<int:pk>/settings/", organising.settings_page, name="league-settings"),
    path("leagues/<int:pk>/paste/", organising.paste_page, name="league-paste"),
    path("competitors/<int:pk>/", playing.competitor_page, name="competitor"),
    path("pairings/<int:pk>/", playing.pairing_page, name="pairing"),
    path("handed-lists/<int:pk>/", playing.handed_list, name="league-roster"),
    *ActionUrls("clubs", Club)(inputs.CLUB, {start_league: lambda done: reverse("league-desk", args=[done.result])}),
    *ActionUrls("leagues", League)(inputs.LEAGUE, {challenge: lambda done: reverse("pairing", args=[done.result])}),
    *ActionUrls("competitors", Competitor)(inputs.COMPETITOR),
    *ActionUrls("pairings", Pairing)(
        inputs.PAIRING, {begin_game: lambda done: reverse("steps-opening", args=[done.result])}
    ),
]
