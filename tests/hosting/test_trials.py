"""The checks behind `./run faults` and `./run load` can fail."""

from bench.trials import audit
from bench.trials.load import settled_and_last
from campaigns.systems.conquest.models import Domain


def test_the_audit_finds_what_was_lost_repeated_or_half_applied(club, dwarfs, goblins):
    dwarfs.start(goblins)
    since, kept, lost = club.revision, *(audit.Receipt(dwarfs.member.pk, key, "roll_dice") for key in "ab")

    def failing(*receipts):
        checks = audit.checks(club.row.pk, since, list(receipts))
        return {name for name, problems in checks.items() if problems} - {"commits_wait_for_disk"}

    dwarfs.do("roll_dice", formula="2D6", key="a")
    assert failing(kept) == set()
    assert failing(kept, lost) == {"nothing_lost"}
    dwarfs.do("roll_dice", formula="2D6")
    assert failing(kept) == {"nothing_twice"}
    Domain.objects.update(gold=77)
    assert "ledger_and_tables_agree" in failing(kept)


def test_memory_is_judged_after_warming_up_and_without_its_spikes():
    assert settled_and_last([50, 80, 99, 100, 100, 100, 101, 300, 101]) == (100, 101)
