"""Ending every way in that a backup holds. It cannot know which of them were revoked after it was made."""

import secrets

from django.contrib.sessions.models import Session

from campaigns.notices.models import Preference
from chronicle.models import Publication
from clubs.models import ApiToken, Club, Link, new_invitation
from stats import models as stats


def revoke_access() -> None:
    """Passwords stay, so people sign in again, and share again what they still want to."""
    for model in (Session, ApiToken, Link, Publication, stats.Publication):
        model.objects.all().delete()
    Preference.objects.update(calendar_token="")
    for pk in Club.objects.values_list("pk", flat=True):
        Club.objects.filter(pk=pk).update(invitation=new_invitation(), link_salt=secrets.token_hex(8))
