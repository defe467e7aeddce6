from campaigns.actions.campaign import start_campaign
from campaigns.bots import Hands
from campaigns.contract import Played
from tests.conformance.duel import actions
from tests.conformance.duel.models import Duel
from tests.conformance.duel.state import load


def simulate(members, seed, turns, progress):
    hands = Hands(seed)
    campaign = hands.make(members[0], start_campaign, members[0].club_id, name="At Dawn", system="duel")
    pk = Duel.objects.get(campaign=campaign).pk
    for member in members[1:3]:
        hands.do(member, actions.join_duel, pk)
        hands.do(member, actions.call_guard, pk, guard=hands.random.randint(1, 12))
    for member in members[1:3]:
        hands.do(member, actions.lunge, pk)
    piste = load(pk)
    return Played(piste.campaign.finished, 1, hands.actions, min(piste.duellists, key=lambda d: d.miss).member.name)


def demonstrate(members):
    simulate(members, 1, None, print)
