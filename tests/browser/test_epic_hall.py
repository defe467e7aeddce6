from campaigns.bots import Hands
from campaigns.systems.epic import bots
from tests.browser.phone import LAPTOP


def test_the_hall_screen_turns_its_pages(phone, club):
    members = [club.organiser.member, *(club.player(f"Player {n}").member for n in range(19))]
    pk = bots.set_up(Hands(1), members, "The Great Stand")
    olive = phone(club.organiser)
    olive.page.set_viewport_size(LAPTOP)
    olive.page.clock.install()
    olive.go(f"/epics/{pk}/hall/").is_live()

    def shown_in_turn():
        seen = set()
        for _ in range(3):
            seen |= set(olive.page.locator("#armies li b:first-child").filter(visible=True).all_inner_texts())
            assert olive.page.evaluate("document.documentElement.scrollHeight") <= LAPTOP["height"]
            olive.page.clock.fast_forward(10_000)
        return {each for each in seen if each.startswith("Army")}

    assert len(shown_in_turn()) == 20
    bots.play(Hands(1), pk, lambda fight: fight.epic.step not in ("draw", "placing"))
    club.organiser.do("end_epic_early", on=pk)
    olive.sees("The reckoning")
    assert len(shown_in_turn()) == 20
