"""Visitors come in by an event's public page, and play it through."""

from playwright.sync_api import expect

from campaigns.turns import deadlines
from tests.door import Event
from tests.league import League


def test_a_visitor_waits_moves_up_loses_a_phone_and_wins(phone, club):
    league = League(club, 1, name="The Open", round_days=0, rounds_planned=2, lists="approved")
    astrid, olive = league.players[0], phone(club.organiser).go(f"/leagues/{league.pk}/desk/")
    olive.tap("Front door")
    olive.tap("A public page")
    typed = {"Places": 2, "Where": "The Drill Hall", "Fee": "£15", "The pack": "Two games.\n\nBring <b>dice</b>."}
    for label, words in {**typed, "Timetable": "09:30 Round 1\n13:00 Round 2", "Missions": "\nBreak Point"}.items():
        olive.type(label, words)
    for tick in ("Check-in", "Public pairings", "A public hall"):
        olive.tap(tick)
    olive.check("door-new")
    olive.tap("Open the front door")
    olive.tap("Pack, places")
    assert olive.field("Missions").input_value() == "\nBreak Point"
    olive.tap("Its address")
    address = olive.field("Or send this link").input_value()

    walt, vera = phone().go(address), phone()
    walt.sees("Bring <b>dice</b>.")
    walt.sees("1 of 2 places left")
    walt.check("door-public")
    walt.type("Your name", "Walt")
    walt.tap("Sign up")
    vera.go(address).type("Your name", "Vera")
    vera.type("E-mail or phone", "vera@example.org")
    vera.tap("Join the waiting list")
    vera.sees("number 1 on the waiting list")
    vera.is_live()
    olive.sees("vera@example.org")
    olive.check("door-list")
    walt.agree("Give up my place", "Withdraw?")
    walt.sees("no longer signed up")
    vera.sees("You have a place")
    vera.type("Paste your list", "Grey Seer\n40 Clanrats")
    vera.type("Faction", "Skaven")
    vera.check("door-visit")
    vera.tap("Hand it in")
    vera.tap("Check in")
    olive.tap("Paid: Vera")
    olive.tap("Here: Astrid")
    vera.sees("Paid")

    hall = walt.go(address)
    hall.tap("Hall screen")
    league.pair()
    hall.sees("Round 1")
    vera.sees("table 1")
    vera.type("Vera", 1200)
    vera.type("Astrid", 800)
    vera.check("door-game")
    vera.tap("Report the result")
    hall.sees("Vera beat Astrid, 1,200–800")
    league.do("confirm_result", astrid)
    league.pair()
    league.report(astrid, 500, 900)

    olive.tap("Give a visitor their link")
    olive.choose("Visitor", "Vera")
    olive.tap("Make a new link")
    vera.sees("no longer signed up")
    again = phone().go(olive.field("Or send this link").input_value())
    again.sees("Break Point")
    again.tap("Confirm the result")
    deadlines.fire_due()
    again.sees("The event is over")
    hall.sees("The final standings")
    assert league.scores == {"Vera": 6, "Astrid": 0}
    again.tap("The pack and timetable")
    again.check("door-public-played")
    again.go(f"/clubs/{club.row.pk}/log/").sees("Sign in")


def test_a_visitor_wins_an_event_of_sixteen_with_painting_a_vote_and_a_top_four(phone, club):
    players = [club.player(f"Player {number:02}") for number in range(15)]
    event = Event(club, players, door={"capacity": 16, "public_play": True}, rounds_planned=4, cut=4)
    painting, sport = event.score("Painting", "judged"), event.score("Sportsmanship", "favourite")
    event.do("name_award", name="Best painted", scores=[painting])
    vera = phone().go(event.page)
    vera.type("Your name", "Vera")
    vera.tap("Sign up")
    hers = next(each for each in event.season.sides if each.name == "Vera")
    event.do("judge_score", score=painting, marks=[{"competitor": hers.pk, "points": 15}])

    for title in ("Round 1", "Round 2", "Round 3", "Round 4", "Semi-finals", "Final"):
        event.pair()
        expect(vera.page.locator("#page")).to_have_attribute("data-seen", str(club.revision))
        vera.sees(title, "#game")
        vera.tap("Vera won")
        vera.tap("Report the result")
        for game in event.season.games_in(event.season.current):
            if hers in game.sides:
                (rival,) = (each for each in players if each.member in game.players)
                event.do("confirm_result", rival)
            else:
                club.organiser.do("enter_result", on=game.pk, winner=1)
        deadlines.fire_due()

    vera.tap(rival.member.name, vera.page.get_by_role("radiogroup"))
    vera.tap("Vote")
    vera.sees(f"You voted for {rival.member.name}")
    event.do("count_votes", score=sport)
    vera.sees("Best painted Vera 15")
    vera.check("door-cut")
    assert sorted(event.scores.values()) == [0, *[3] * 4, *[6] * 6, *[9] * 4, 12]
    assert event.scores["Vera"] == 12
