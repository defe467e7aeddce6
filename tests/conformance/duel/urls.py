from django.urls import path

from campaigns.views.game import draw
from clubs.access import opened
from clubs.pages import live_page
from ledger.submit import Actor
from tests.conformance.duel.actions import on_duel
from tests.conformance.duel.state import load


@live_page
def duel_page(request, pk):
    piste, me = opened(request, load, pk)
    return draw(request, "duel", piste, me, can=on_duel.open_to(piste, Actor.of(me)))


urlpatterns = [path("duels/<int:pk>/", duel_page, name="duel")]
