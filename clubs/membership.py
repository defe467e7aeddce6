"""Founding a club, joining it, and its members' roles."""

from functools import cache
from zoneinfo import available_timezones

from django.db import transaction
from django.http import HttpRequest

from clubs import accounts, links
from clubs.errors import Forbidden, require
from clubs.models import Club, Link, Member, User, new_invitation


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def _known_zone(name: str) -> str:
    if name not in time_zones():
        raise accounts.invalid("time_zone", f"There is no time zone called {name}. One example is Europe/London.")
    return name


@transaction.atomic
def found_club(user: User, name: str, time_zone: str = "UTC") -> Member:
    club = Club.objects.create(name=accounts.clean_name(name), time_zone=_known_zone(time_zone))
    return Member.objects.create(club=club, user=user, name=user.username, role=Member.Role.ADMIN)


@transaction.atomic
def set_up(request: HttpRequest, link: Link, name: str, password: str, club: str, time_zone: str) -> Member:
    links.spend(link)
    Link.objects.filter(kind=Link.Kind.SETUP).delete()
    return found_club(accounts.register(request, name, password), club, time_zone)


def describe_club(club: Club, name: str, time_zone: str) -> None:
    club.name, club.time_zone = accounts.clean_name(name), _known_zone(time_zone)
    club.save(update_fields=["name", "time_zone"])


def replace_invitation(club: Club) -> None:
    club.invitation = new_invitation()
    club.save(update_fields=["invitation"])


def join(club: Club, user: User) -> Member:
    member, _ = Member.objects.get_or_create(club=club, user=user, defaults={"name": user.username})
    if not member.active:
        raise Forbidden("You were removed from this club. An admin can restore you.")
    return member


def add_player(club: Club, name: str) -> Member:
    name = accounts.clean_name(name)
    require(not club.members.filter(name__iexact=name).exists(), f"The club already has a member called {name}.")
    return Member.objects.create(club=club, name=name)


@transaction.atomic
def claim(link: Link, user: User) -> Member:
    member = link.member
    assert member is not None
    require(not user.memberships.filter(club=member.club).exists(), "You are in this club already, under another name.")
    links.spend(link)
    claimed = Member.objects.filter(pk=member.pk, user=None, active=True).update(user=user)
    require(claimed, f"{member}'s place is no longer free.")
    return member


@transaction.atomic
def change_member(member: Member, *, name: str, role: str, active: bool) -> None:
    club = Club.objects.select_for_update(no_key=True).get(pk=member.club_id)
    require(role != Member.Role.ADMIN or member.user_id, f"{member} needs an account to be an admin.")
    Member.objects.filter(pk=member.pk).update(name=accounts.clean_name(name), role=role, active=active)
    has_admin = club.members.filter(role=Member.Role.ADMIN, active=True).exists()
    require(has_admin, "A club needs an admin. Make someone else an admin first.")
    member.refresh_from_db()
