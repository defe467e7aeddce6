from django.db import connection
from django.db.migrations.loader import MigrationLoader

from campaigns.models import Campaign
from ledger import migrating
from ledger.models import Entry
from tests.play import Club


def test_a_baseline_changes_logged_values_and_the_log_still_verifies(club):
    untouched = Club("The Other Club")
    untouched.organiser.do("change_campaign", name="Quiet")
    before = Entry.objects.filter(club=untouched.row).count()
    operation = migrating.baseline(
        "campaigns.Campaign",
        "campaign",
        lambda row: {"name": "Border War", "catch_up_gold": 3} if row.name == "Border Wars" else {},
        "An upgrade renamed a campaign.",
    )

    operation.code(MigrationLoader(connection).project_state().apps, None)

    assert Campaign.objects.values_list("name", "catch_up_gold").get(club=club.row) == ("Border War", 3)
    assert (club.said, Entry.objects.filter(club=untouched.row).count()) == ("An upgrade renamed a campaign.", before)
    club.verify()
    assert club.organiser.web.get(f"/entries/{Entry.objects.latest('id').pk}/").status_code == 200
    club.dwarfs()
    club.verify()
