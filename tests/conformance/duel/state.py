from dataclasses import dataclass

from django.shortcuts import get_object_or_404

from campaigns.turns.game import Game
from tests.conformance.duel.models import Duel, Duellist


@dataclass
class Piste(Game):
    duel: Duel
    duellists: list[Duellist]

    @property
    def root(self):
        return self.duel

    def is_player(self, actor):
        return self.duellist(actor) is not None

    def duellist(self, actor):
        return next((each for each in self.duellists if each.is_played_by(actor.member_id)), None)


def load(pk):
    duel = get_object_or_404(Duel.objects.select_related("campaign"), pk=pk)
    return Piste(duel, list(Duellist.objects.filter(duel=duel).select_related("member", "secret").order_by("pk")))
