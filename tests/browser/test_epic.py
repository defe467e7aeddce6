"""The Test of Heroes on six phones: all three marches, to turn 8."""

from playwright.sync_api import expect

from campaigns.systems.epic.models import Epic
from campaigns.systems.epic.state import load_fight
from ledger.models import Entry
from tests.epic import bring_list
from tests.league import later

PLANS = {
    "Ada": ("First Empire army", "Forced March", ["Knights"]),
    "Bob": ("Second Empire army", "Disciplined March", ["Archers"]),
    "Cy": ("Third Empire army", "Disciplined March", []),
    "Di": ("Ogre mercenaries", "Flank March", ["Knights"]),
    "Ed": ("First Chaos army", "Forced March", ["Lord", "Knights"]),
    "Flo": ("Second Chaos army", "Flank March", []),
}


def test_six_players_play_the_preset_to_turn_eight(phone, club):
    olive = phone(club.organiser).go("/")
    olive.tap("Club")
    olive.tap("Start a campaign")
    olive.type("Campaign name", "The Siege of Grey Keep")
    olive.tap("Epic battle: Test of Heroes")
    olive.tap("Start the campaign")
    home, pk = olive.page.url, Epic.objects.get().pk
    olive.check("epic-new")

    phones = {}
    for name, (army, march, units) in PLANS.items():
        bring_list(player := club.player(name))
        me = phones[name] = phone(player).go(home)
        me.tap(f"Take {army}")
        me.tap("Enter this list")
        if name == "Di":
            me.tap("Forced March")
            me.tap("Lord", me.page.locator(".if-march"))
        me.tap(march)
        expect(me.page.locator("[name=detached]:checked")).to_have_count(0)
        for unit in units:
            me.tap(unit, me.page.locator(".if-march"))
        me.tap("My Ground")
        if name == "Ada":
            me.tap("Spearmen", me.group("Who garrisons"))
            me.check("epic-lock-in")
        me.tap("Lock it in")
        me.sees("Nobody else sees it")
        me.go("/account/")  # in a pocket, with no stream open
    ada, ed = phones["Ada"], phones["Ed"]

    def table(me):
        return me.go(home) if me.page.url != home else me

    olive.sees("Everyone has locked in")
    olive.tap("Begin the battle")
    olive.tap("Draw the numbers")
    olive.check("epic-placing")
    olive.tap("Edges are chosen")
    table(ada).tap("I roll real dice")
    ada.roll("Roll off", 6)
    ada.tell(2)
    ada.tap("The app rolls")
    ada.tap("The Attackers start")

    olive.sees("First Chaos army deploys")
    olive.tap("Pause")
    ada.sees("paused")
    olive.tap("Resume")
    olive.check("epic-clock")
    hall = phone(club.organiser).go(f"{home}hall/")
    hall.check("epic-hall-clock")
    hall.misses("Disciplined")
    with later(minutes=10):
        hall.sees("Time is up")
    table(ed).tap("Knights")
    ed.check("epic-time-up")
    ed.tap("Finish deploying")
    ada.sees("Left in reserve: Knights")
    hall.go("/account/")
    olive.go("/account/")

    turns = set()
    while (fight := load_fight(pk)).epic.step != "reckoning":
        epic, deploying = fight.epic, fight.deploying
        me = table(phones[deploying.general.member.name] if deploying else ada if epic.side == 1 else ed)
        expect(me.page.locator("#page")).to_have_attribute("data-seen", str(Entry.objects.count()))
        turns.add(epic.turn)
        if deploying:
            me.tap("Roll for reserves" if deploying.in_state("rolling") else "All are on the table")
            if me not in (ada, ed) and load_fight(pk).epic.queue[:1] != [deploying.pk]:
                me.go("/account/")
        elif epic.step == "deploying":
            me.tap("Roll for the order")
        elif epic.step == "honour":
            me.tap("Roll for Honour")
        elif epic.step == "fighting" and (epic.turn, epic.side) == (3, 1):
            me.tap("Roll the magic dice")
            me.tap("Call a council")
            magic = me.page.locator(".tally").inner_text()
            me.page.reload()
            me.sees(magic)
            me.sees("council test")
            me.check("epic-fighting")
            hall.go(f"{home}hall/").check("epic-hall-honour")
            hall.go("/account/")
            ed.tap("Confirm the other side's rolls")
            me.tap("End the turn")
        elif epic.step == "fighting":
            me.tap("End the turn")
        else:
            if epic.turn == 2:
                me.choose("Marker A", "First Empire army (Ada)")
                me.choose("Marker B", "First Chaos army (Ed)")
                me.choose("Marker C", "Contested")
                me.check("epic-markers")
            me.tap(f"End turn {epic.turn}")
    assert turns == set(range(9))

    for name, me in phones.items():
        table(me).tap("Reveal my objective")
        me.tap("I achieved it" if name == "Ada" else "I did not")
    ed.check("epic-reckoning")
    ed.tap("Confirm the claim")
    table(ada if fight.epic.counted_by == 2 else ed).tap("Confirm the count")
    ada.sees("The Defenders have won")
    ada.check("epic-over")
    ada.tap("Read the account")
    ada.sees("Turn 8")
    assert ada.page.get_by_text("Checked", exact=True).count() == 6
    ada.check("epic-account")
    club.verify()
