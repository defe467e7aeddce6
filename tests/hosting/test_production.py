"""The settings and the start command of a public server."""

import json
import os
import re
import socket
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from clubs.models import Attempt
from hosting import env, server
from hosting.management.commands.serve import Command
from tests.hosting.test_running import MANAGE, ROOT, manage

PUBLIC = {"MUSTERHALL_URL": "https://club.example.org"}
PROXY = "127.0.0.2"


def test_the_deployment_checks_pass():
    ran = manage("check", "--deploy", "--tag", "security", "--fail-level", "WARNING", env=os.environ | PUBLIC)
    assert (ran.returncode, ran.stderr) == (0, "")


@pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address, and /proc")
def test_the_images_command_believes_only_its_proxy_and_stops_whole(transactional_db):
    _, *arguments = json.loads(re.search(r"^CMD (.*)", (ROOT / "Dockerfile").read_text(), re.MULTILINE)[1])
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    line = [*MANAGE, *arguments, "--host", "127.0.0.1", "--port", str(port)]
    settings = {"MUSTERHALL_PROXIES": PROXY, "MUSTERHALL_PROCESSES": "2", "MUSTERHALL_ACCESS_LOG": "1", **PUBLIC}
    forwarded = {"Host": "club.example.org", "X-Forwarded-For": "203.0.113.9", "X-Forwarded-Proto": "https"}

    def get(path, sender="127.0.0.1", headers=None):
        with httpx.Client(transport=httpx.HTTPTransport(local_address=sender), timeout=60, trust_env=False) as client:
            return client.get(f"http://127.0.0.1:{port}{path}", headers=headers)

    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(line, env=os.environ | settings, **pipes) as process:
        try:
            assert "https://club.example.org/" in process.stdout.readline()
            health = get("/healthz")
            proxied, direct = (get("/join/wrong/", sender, forwarded) for sender in (PROXY, "127.0.0.1"))
            one, _ = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
            os.kill(int(one), 9)
            log = process.communicate(timeout=60)[1]  # which ends only when the other has gone too
        finally:
            process.terminate()

    assert (health.status_code, proxied.status_code) == (200, 404)
    assert "max-age=31536000" in proxied.headers["Strict-Transport-Security"]
    assert direct.headers["Location"] == "https://club.example.org/join/wrong/"
    assert [attempt.address for attempt in Attempt.objects.all()] == ["203.0.113.9"]
    assert "from 127.0.0.1 (not in MUSTERHALL_PROXIES)" in log
    assert (process.returncode, "the others were stopped" in log) == (1, True)


def test_lan_serves_plain_http_even_with_an_https_address(db, client, settings, monkeypatch):
    settings.PUBLIC_URL, settings.ALLOWED_HOSTS = PUBLIC["MUSTERHALL_URL"], []
    settings.SECURE_SSL_REDIRECT = settings.SESSION_COOKIE_SECURE = settings.CSRF_COOKIE_SECURE = True
    monkeypatch.setattr(server, "room_addresses", lambda: ["192.168.1.20"])

    Command()._open_to_the_room(8000)
    page = client.get("/sign-in/", headers={"Host": "192.168.1.20:8000"})

    assert (page.status_code, page.cookies["csrftoken"]["secure"]) == (200, "")
    assert settings.PUBLIC_URL == "http://192.168.1.20:8000"


@pytest.mark.parametrize(
    ("name", "value", "read"),
    [
        ("MUSTERHALL_URL", "club.example.org", env.public_url),
        ("MUSTERHALL_URL", "https://example.org/club", env.public_url),
        ("MUSTERHALL_PROXIES", "*", env.proxies),
    ],
)
def test_a_mistyped_setting_is_named(monkeypatch, name, value, read):
    monkeypatch.setenv(name, value)
    with pytest.raises(env.SetupError, match=name):
        read()
