"""A club's composition profiles, as the actions on them and their pages see them."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import Func, TextField

from campaigns import contract
from campaigns.models import Campaign
from ledger.submit import Stage
from rosters import composition
from rosters.composition import Profile
from rosters.models import ClubProfile, Roster


class _ProfilesNamed(Func):
    """A row for each `profile` in a rule pack, whether its section is a group of values or a chart."""

    template = "jsonb_path_query(%(expressions)s, 'lax $.*.profile') #>> '{}'"
    output_field = TextField()


@dataclass(frozen=True)
class Held:
    profile: Profile
    row: ClubProfile | None = None  # None while it is as shipped

    @property
    def own(self) -> bool:
        return self.profile.key not in composition.profiles()

    @property
    def edited(self) -> bool:
        return self.row is not None and not self.own

    @property
    def shipped(self) -> Profile:
        """What its values are compared with: any that differs is a house rule."""
        return composition.profiles()[self.profile.based_on if self.own and self.profile.based_on else self.profile.key]


@dataclass
class Shelf:
    club_id: int

    @property
    def topic(self) -> str:
        return f"profiles:{self.club_id}"

    @property
    def stage(self) -> Stage:
        # A subject and not only a topic, so that an undo wakes the same pages.
        return Stage(f"club:{self.club_id}", about=(self.topic,))

    @cached_property
    def held(self) -> dict[str, Held]:
        shipped = {key: Held(profile) for key, profile in composition.profiles().items()}
        rows = ClubProfile.objects.filter(club=self.club_id).order_by("id")
        return shipped | {row.key: Held(Profile.model_validate(row.data), row) for row in rows}

    @cached_property
    def in_use(self) -> set[str]:
        """By lists, and by any campaign whose system's own row, or a section of whose rules, names a `profile`."""
        roots = [each.turns.root for each in contract.SYSTEMS.values() if each.turns]
        users = [root.objects.filter(campaign__finished=False) for root in roots if hasattr(root, "profile")]
        users.append(Campaign.objects.filter(finished=False).annotate(profile=_ProfilesNamed("pack__data")))
        first, *others = (rows.filter(club=self.club_id).values_list("profile") for rows in (Roster.unmasked, *users))
        return {key for (key,) in first.union(*others)}
