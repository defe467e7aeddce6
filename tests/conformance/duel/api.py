from rest_framework.serializers import ModelSerializer

from clubs.api.resources import Readable, by_ids, resource
from tests.conformance.duel.models import Duel


class DuelSerializer(ModelSerializer):
    class Meta:
        model = Duel
        fields = ["id", "club", "campaign"]


@resource("duels", "duel")
class DuelViewSet(Readable):
    queryset = Duel.objects.all()
    serializer_class = DuelSerializer
    filterset_class = by_ids("campaign")
