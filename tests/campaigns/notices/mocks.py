"""A stand-in for Discord on loopback, and an action's view of the club."""

import json
import threading
from contextlib import contextmanager
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from unittest.mock import patch

from django.db.models import F
from django.utils import timezone

from campaigns.notices import announcements, discord
from campaigns.notices.models import Message, Webhook
from campaigns.notices.push.models import Push
from ledger.models import Chain
from ledger.recorder import Act
from ledger.submit import Stage, Submit

TOKEN = "made-up_" + "t" * 60
ADDRESS = f"https://discord.com/api/webhooks/123456789012345678/{TOKEN}"


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.path, self.headers, body))
        self.server.on_request(body)
        status, headers, said = self.server.replies.pop(0) if self.server.replies else (200, {}, {})
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(said).encode())

    def log_message(self, *args):
        pass


class Discord(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.requests, self.replies, self.on_request = [], [], lambda body: None

    def handle_error(self, request, address):
        """The sender has given up waiting."""

    @property
    def posts(self):
        return [body["content"] for _, _, body in self.requests]

    @property
    def titles(self):
        return [post.partition("\n")[0].strip("*") for post in self.posts]


@contextmanager
def mock_discord():
    with Discord() as server, patch.object(discord, "ORIGIN", f"http://127.0.0.1:{server.server_port}"):
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield server
        finally:
            server.shutdown()


def connect(club, **given):
    reply = club.organiser.api.post(f"/api/v1/clubs/{club.row.pk}/notices/webhook/", {"address": ADDRESS, **given})
    assert reply.status_code == 200, reply.content
    return club


def acting(club):
    return Act(Submit(club.organiser.actor), Stage("club:1", ()), Chain(length=0, next_seed="00"), timezone.now())


def announce(club, *titles):
    for title in titles:
        announcements.to_club(acting(club), "results", title, [], "/")


def wait(**time):
    span = timedelta(**time)
    for model in (Message, Push):
        model.objects.update(**{name: F(name) - span for name in ("created_at", "due_at", "leased_until")})
    Webhook.objects.update(paused_until=F("paused_until") - span)
