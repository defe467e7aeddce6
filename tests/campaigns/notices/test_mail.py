import smtplib
import socketserver
import threading

import pytest
from django.core.mail.backends.locmem import EmailBackend
from django.test import Client

from campaigns.notices import announcements, smtp
from campaigns.notices.courier import send_due
from campaigns.notices.models import Message
from ledger.values import mention
from tests.campaigns.notices.mocks import acting, wait


def remind(player, times=1):
    announcements.to_members(acting(player.club), "reminders", [(player.member.pk, "Late", "Play!", "/x/")] * times)


def test_a_letter_is_plain_text_with_names_and_a_link(club, reader, mailoutbox, django_assert_num_queries):
    olive, no_account = club.organiser.member.pk, club.player("Abe", account=False).member.pk
    subject, text = f"You play {mention(olive)}\r\nBcc: x@example.org", f"{mention(olive)} <waits>"
    with django_assert_num_queries(3):
        letters = ((pk, subject, text, "/x/") for pk in (olive, no_account, reader.member.pk))
        announcements.by_mail(acting(club), "pairings", letters)
    assert (Message.objects.count(), send_due()) == (1, 1)
    (letter,) = mailoutbox
    assert (letter.recipients(), letter.subject) == (["rita@example.org"], "You play Olive Bcc: x@example.org")
    assert letter.body.startswith("Olive <waits>\n\nhttps://hall.example/x/\n")


def test_a_letter_goes_once_over_smtp_even_if_the_goodbye_fails(reader, settings):
    heard = []

    class Relay(socketserver.StreamRequestHandler):
        def handle(self):
            self.wfile.write(b"220 Hello\r\n")
            while (line := self.rfile.readline().lower()) not in (b"", b"quit\r\n"):
                if line == b"data\r\n":
                    self.wfile.write(b"354 Go on\r\n")
                    heard.append(b"".join(iter(self.rfile.readline, b".\r\n")))
                self.wfile.write(b"250 OK\r\n")

    with socketserver.TCPServer(("127.0.0.1", 0), Relay) as relay:
        threading.Thread(target=relay.handle_request, daemon=True).start()
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_PORT, settings.DEFAULT_FROM_EMAIL = relay.server_address[1], "club@example.org"
        settings.EMAIL_USE_TLS = settings.EMAIL_USE_SSL = False
        remind(reader)
        assert send_due() == 1
    (letter,) = heard
    assert b"To: rita@example.org" in letter and b"Content-Type: text/plain" in letter


def test_nothing_is_queued_without_a_server(reader, settings):
    settings.EMAIL_HOST = ""
    remind(reader)
    assert not Message.objects.exists()


def test_the_link_in_a_letter_stops_even_those_already_queued(reader, mailoutbox):
    remind(reader)
    send_due()
    path = mailoutbox[0].body.split()[-1].removeprefix("https://hall.example")
    assert path in mailoutbox[0].extra_headers["List-Unsubscribe"]
    stranger = Client(enforce_csrf_checks=True)
    assert stranger.post(path.replace("/stop/", "/stop/1")).status_code == 404
    assert "Stop e-mail?" in stranger.get(path).text
    remind(reader)

    assert "E-mail is off" in stranger.post(path).text
    remind(reader)
    assert (send_due(), Message.objects.count()) == (0, 2)

    assert reader.api.post("/api/v1/account/notices/mail/", {"wants_mail": True}).json()["wants_mail"]
    remind(reader)
    assert send_due() == 1


@pytest.mark.parametrize(
    ("error", "tries", "later"),
    [
        (ConnectionRefusedError(), range(2, 5), 10),
        (smtplib.SMTPAuthenticationError(535, b"No"), range(2, 5), 10),
        (smtplib.SMTPRecipientsRefused({"rita": (450, b"Busy")}), [10], 10),
        (smtplib.SMTPRecipientsRefused({"rita": (550, b"Unknown")}), [10], 0),
    ],
)
def test_a_failing_server_is_retried_unless_it_says_never(reader, monkeypatch, error, tries, later):
    tried = []

    def fail(self, letters):
        tried.append(letters)
        raise error

    remind(reader, 10)
    with monkeypatch.context() as broken:
        broken.setattr(EmailBackend, "send_messages", fail)
        assert send_due() == 0
    assert len(tried) in tries and not Message.objects.filter(error="").exists()
    wait(seconds=16)
    assert send_due() == later


@pytest.mark.parametrize(
    ("url", "server"),
    [
        ("smtp://me%40x:p%2Fw@mail.example", ("mail.example", 587, "me@x", "p/w", True, False)),
        ("smtps://mail.example", ("mail.example", 465, "", "", False, True)),
        ("smtp://mail.example:465", ("mail.example", 465, "", "", False, True)),
        ("smtp+plain://mail.example:2525", ("mail.example", 2525, "", "", False, False)),
    ],
)
def test_the_servers_address(url, server):
    assert smtp.server(url, sender="club@example.org", site="https://hall.example") == (*server, "club@example.org")


@pytest.mark.parametrize(
    ("url", "sender", "site", "named"),
    [
        ("mail.example", "a@b", "x", "MUSTERHALL_SMTP_URL"),
        ("smtp://me:hunter/2@mail.example", "a@b", "x", "MUSTERHALL_SMTP_URL"),
        ("smtp://mail.example", "", "x", "MUSTERHALL_MAIL_FROM"),
        ("smtp://mail.example", "a@b, c@d", "x", "MUSTERHALL_MAIL_FROM"),
        ("smtp://mail.example", "Club <club@>", "x", "MUSTERHALL_MAIL_FROM"),
        ("smtp://mail.example", "Club\nBcc: c@d <a@b>", "x", "MUSTERHALL_MAIL_FROM"),
        ("smtp://mail.example", "a@b", "", "MUSTERHALL_URL"),
    ],
)
def test_a_bad_setting_is_named_and_not_quoted(url, sender, site, named):
    with pytest.raises(ValueError, match=named) as problem:
        smtp.server(url, sender=sender, site=site)
    assert "hunter" not in str(problem.value)


def test_an_address_gets_one_letter_until_its_owner_confirms_it(club, reader, mailoutbox):
    def announce():
        announcements.to_members(acting(club), "pairings", [(reader.member.pk, "Round 2", "You play Bob.", "/")])
        send_due()

    reader.api.patch("/api/v1/account/", {"email": "someone.else@example.org"})
    announce()
    (letter,) = mailoutbox
    assert (letter.subject, "Rita" in letter.body) == ("Confirm your e-mail address", False)

    link = next(word for word in letter.body.split() if "/mail/confirm/" in word).removeprefix("https://hall.example")
    Client().get(link)
    announce()
    assert len(mailoutbox) == 1
    Client().post(link)
    announce()
    assert [each.subject for each in mailoutbox[1:]] == ["Round 2"]
