import subprocess
import sys
from pathlib import Path

from campaigns.models import Army, Battle
from clubs import accounts
from ledger.models import Roll

SCRIPT = Path(__file__).parents[2] / "docs" / "examples" / "club_night.py"


def test_the_worked_script_plays_a_battle_with_only_the_standard_library(site, club):
    admin, gail = club.organiser.member, club.player("Gail").member
    tokens = [accounts.issue_token(member.user, "Script")[1] for member in (admin, gail)]

    ran = subprocess.run([sys.executable, "-I", "-S", SCRIPT, site, *tokens], capture_output=True, text=True, env={})

    assert (ran.returncode, ran.stderr) == (0, "")
    assert "Roll 2D6." in ran.stdout
    assert list(Battle.objects.values_list("winner", "verdict")) == [(1, "confirmed")]
    assert [(roll.shown, roll.state, roll.witness) for roll in Roll.objects.filter(owner=admin)] == [
        ([4, 5], "confirmed", gail)
    ]
    assert list(Army.objects.order_by("side").values_list("done", flat=True)) == [False, True]
