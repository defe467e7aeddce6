"""How an action reaches people who are not looking at the site. Rows are written here, and `courier` sends them."""

from collections.abc import Iterable, Sequence

from django.db.models import Q

from campaigns.models import Campaign
from campaigns.notices import mail, posts
from campaigns.notices.models import Channel, Hook, Message, Topic, Webhook
from campaigns.notices.push import outbox
from campaigns.notices.push.models import KINDS
from campaigns.notices.push.outbox import Note
from clubs.text import one_line
from ledger.reading import with_names
from ledger.recorder import Act


def to_club(act: Act, topic: Topic, title: str, lines: Iterable[str], path: str, campaign: int = 0) -> None:
    """Queue a post for the club's chat, or for the channel of the campaign, which is the action's unless given."""
    _no_secret(act)
    hook = _channel([campaign] if campaign else act.ids("campaign"))
    hook = hook or Webhook.objects.filter(club=act.actor.club_id, fault="").first()
    if hook and topic in hook.topics:
        title, *named = _named([title, *lines])
        Message.objects.bulk_create(posts.messages(hook, topic, one_line(title), named, path))


def _channel(campaigns: list[int]) -> Hook | None:
    """Its own, or else that of the campaign that it is part of, which is always the older."""
    if not campaigns:
        return None
    hosts = Campaign.everything.filter(pk__in=campaigns).values("host")
    return Channel.objects.filter(Q(pk__in=campaigns) | Q(pk__in=hosts), fault="").order_by("-pk").first()


def to_members(act: Act, topic: Topic, letters: Iterable[tuple[int, str, str, str]]) -> None:
    """Queue an e-mail and a notification for each member's id, subject, text and path."""
    letters = list(letters)
    written_to(act).update(letter[0] for letter in letters)
    kind = topic if topic in KINDS else "reminders"
    by_push(act, [Note(pk, kind, subject, text, path) for pk, subject, text, path in letters])
    by_mail(act, topic, letters)


def by_push(act: Act, notes: Sequence[Note]) -> None:
    _no_secret(act)
    outbox.add(act.actor.club_id, notes)


def by_mail(act: Act, topic: Topic, letters: Iterable[tuple[int, str, str, str]]) -> None:
    _no_secret(act)
    if not mail.is_set_up() or not (letters := list(letters)):
        return
    members = mail.readers().filter(club=act.actor.club_id, pk__in=[letter[0] for letter in letters]).in_bulk()
    letters = [letter for letter in letters if letter[0] in members]
    named = iter(_named([words for letter in letters for words in letter[1:3]]))
    Message.objects.bulk_create(
        mail.message(members[pk], topic, next(named), next(named), path) for pk, _, _, path in letters
    )


def written_to(act: Act) -> set[int]:
    """One action sends a member one letter."""
    return act.loaded.setdefault("written to", set())


def _no_secret(act: Act) -> None:
    if act.secret:
        raise RuntimeError(f"{act.name} tried to send a notice while acting under a secret")


def _named(texts: list[str]) -> list[str]:
    """One query for all of them. Postgres stores no NUL, so no name holds one."""
    return with_names("\0".join(text.replace("\0", "") for text in texts)).split("\0")
