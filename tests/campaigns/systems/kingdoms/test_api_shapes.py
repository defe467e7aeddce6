from campaigns.systems.kingdoms.api.serializers import EncounterSerializer, KingdomSerializer
from campaigns.systems.kingdoms.models import Encounter, Kingdom


def test_boons_and_finds_have_named_parts():
    troll = {"name": "Troll", "text": "One troll.", "points": 45, "house": False}
    searched = EncounterSerializer(Encounter(effects=[[3, "hatred"]], lurker=troll)).data

    assert (searched["effects"], searched["lurker"]) == ([{"kingdom": 3, "effect": "hatred"}], troll)
    assert EncounterSerializer(Encounter()).data["lurker"] is None
    assert KingdomSerializer(Kingdom(boons=[["hatred", None]])).data["boons"] == [{"effect": "hatred", "against": None}]
