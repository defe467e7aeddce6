"""Rows that are no game state. Game state is made by real actions, in play.py, so that its ledger verifies."""

import factory
from factory.django import DjangoModelFactory

from clubs import models

PASSWORD = "beards and grudges"


class UserFactory(DjangoModelFactory):
    class Meta:
        model = models.User

    username = factory.Sequence(lambda n: f"player {n}")
    password = factory.django.Password(PASSWORD)


class ClubFactory(DjangoModelFactory):
    class Meta:
        model = models.Club

    name = "The Crooked Lance"
    time_zone = "Europe/London"


class MemberFactory(DjangoModelFactory):
    """In a club of their own, unless one is given."""

    class Meta:
        model = models.Member

    club = factory.SubFactory(ClubFactory, name="Rivals")
    user = factory.SubFactory(UserFactory)
    name = "Peter"
