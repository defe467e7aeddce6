"""Plain-text e-mail: who gets it, and handing it to the mail server."""

import smtplib
import ssl
from contextlib import suppress
from email.utils import make_msgid
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.db.models import F, QuerySet

from campaigns.notices import address_checks, preferences
from campaigns.notices.models import Message
from campaigns.notices.outcomes import Outcome, Result
from clubs.models import Member
from clubs.text import NAME_LENGTH, one_line, printable


def is_set_up() -> bool:
    return bool(settings.EMAIL_HOST)


def readers() -> QuerySet[Member]:
    confirmed = Member.objects.filter(active=True, user__email__gt="", user__email=F("user__confirmed_email"))
    return confirmed.exclude(user__preference__wants_mail=False)


def message(member: Member, topic: str, subject: str, text: str, path: str) -> Message:
    body = f"{printable(text).strip()}\n\n{settings.PUBLIC_URL}{path}"
    return Message(club_id=member.club_id, member=member, topic=topic, title=one_line(subject)[:NAME_LENGTH], text=body)


def compose(queued: Message) -> EmailMessage | None:
    """None if the member has stopped getting e-mail since it was queued."""
    asking = queued.topic == address_checks.TOPIC
    among = Member.objects.filter(user__email__gt="") if asking else readers()
    member = among.select_related("user", "club").filter(pk=queued.member_id or 0).first()
    if not (member and member.user):
        return None
    stop = settings.PUBLIC_URL + preferences.stop_path(member.user)
    body = f"{queued.text}\n\n-- \nYou get this as a member of {member.club.name}. To stop these e-mails:\n{stop}\n"
    body = address_checks.letter(member.user) if asking else body
    headers = {
        "List-Unsubscribe": f"<{stop}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        "Auto-Submitted": "auto-generated",
        "Message-ID": make_msgid(domain=urlsplit(settings.PUBLIC_URL).hostname or "localhost"),
    }
    return EmailMessage(queued.title, body, to=[member.user.email], headers=headers)


def send(letter: EmailMessage) -> Outcome:
    if not (settings.EMAIL_HOST_USER + settings.EMAIL_HOST_PASSWORD).isascii():  # smtplib cannot send any other
        return Outcome(Result.DOWN, "The name and password in MUSTERHALL_SMTP_URL may hold only ASCII characters.")
    connection = get_connection()
    try:
        connection.open()
        connection.send_messages([letter])
    except smtplib.SMTPAuthenticationError:
        return Outcome(Result.DOWN, "The mail server refused the name or password in MUSTERHALL_SMTP_URL.")
    except smtplib.SMTPSenderRefused as error:
        return Outcome(Result.DOWN, f"The mail server refused MUSTERHALL_MAIL_FROM (code {error.smtp_code}).")
    except smtplib.SMTPRecipientsRefused as error:
        return _refused("the address", min(code for code, _ in error.recipients.values()))
    except smtplib.SMTPDataError as error:
        return _refused("the message", error.smtp_code)
    except smtplib.SMTPNotSupportedError:
        return Outcome(Result.DOWN, "The mail server offers no STARTTLS, or no login. Check MUSTERHALL_SMTP_URL.")
    except ssl.SSLCertVerificationError:
        return Outcome(Result.DOWN, "The mail server's certificate is not trusted, or is for another name.")
    except OSError:
        return Outcome(Result.DOWN, "The mail server could not be reached, or a secure connection to it failed.")
    except ValueError:
        return Outcome(Result.REFUSED, "That e-mail address cannot be used.")
    finally:
        with suppress(OSError):  # a failed goodbye must not send it twice
            connection.close()
    return Outcome(Result.SENT)


def _refused(what: str, code: int) -> Outcome:
    return Outcome(Result.REFUSED if code >= 500 else Result.LATER, f"The mail server refused {what} (code {code}).")
