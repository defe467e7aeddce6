"""Run by test_a_new_system.py, under the settings that install the duel."""

from tests.conformance.duel.models import Duel
from tests.play import Club


def test_it_has_pages_an_api_an_inbox_and_house_rules_with_no_more_said(db):
    club = Club()
    olive, ada, bob = club.organiser, club.player("Ada"), club.player("Bob")
    assert 'value="duel' in olive.web.get(f"/clubs/{club.row.pk}/").content.decode()
    campaign = olive.do("start_campaign", on=club.row.pk, name="At Dawn", system="duel").result
    olive.do("change_rules", on=campaign, values={"blade.dice": 3})
    pk = Duel.objects.get().pk

    for player in (ada, bob):
        assert player.api.post(f"/api/v1/duels/{pk}/join-duel/", {}, format="json").status_code == 200
        assert player.waiting == ["Call your guard"]
        assert "Your guard" in player.web.get(f"/campaigns/{campaign}/", follow=True).content.decode()
        assert player.api.post(f"/api/v1/duels/{pk}/call-guard/", {"guard": 13}, format="json").status_code == 400
        player.do("call_guard", on=pk, guard=7)

    assert len(ada.do("lunge", on=pk).rolls[0].faces) == 3
    assert (ada.waiting, bob.waiting) == ([], ["Lunge"])
    assert "Dice in a lunge" in bob.web.get(f"/campaigns/{campaign}/rules/").content.decode()
    club.verify()
