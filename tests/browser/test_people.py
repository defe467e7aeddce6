from clubs import links, membership
from tests.factories import PASSWORD
from tests.play import Club


def test_a_pasted_player_says_thats_me_and_an_admin_confirms_it(club, phone):
    membership.join(Club("Rivals").row, club.organiser.member.user)
    olive = phone(club.organiser).go(f"/clubs/{club.row.pk}/members/")
    olive.tap("Add players who have no account")
    olive.type("Names", "Nell\nWat Tyler")
    olive.tap("Add the players")
    olive.sees("Added 2 players")

    nell = phone().go(links.invitation_path(club.row))
    nell.choose("Has an organiser added you already?", "That's me: Nell")
    nell.type("Your name", "Nell Gwyn")
    nell.type("Choose a password", PASSWORD)
    nell.check("join-thats-me")
    nell.tap("Join the club")
    nell.sees("Ask an admin to confirm who you are")

    olive.go("/").check("home-in-two-clubs")
    olive.tap("Confirm who Nell Gwyn is")
    olive.sees("says that they are")
    olive.check("members-claim")
    olive.tap("Merge")
    olive.field("They are the same person").check()
    olive.check("merge")
    olive.tap("Merge them")
    olive.sees("They are now one member, Nell.")
    olive.go("/clubs/?to=log").check("which-club")
