"""Sends what is queued. Any number of processes may do so at once."""

import logging
import time
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from functools import partial

from campaigns.notices import discord, mail, queue
from campaigns.notices.models import Hook, Message, hooks
from campaigns.notices.outcomes import Outcome, Result
from campaigns.notices.push import devices, outbox
from campaigns.notices.push.models import Push

POSTS_AT_ONCE, MAILS_AT_ONCE, PUSHES_AT_ONCE = 16, 2, 8
SHIFT = 10  # seconds after which a call starts nothing more, since its thread has other work
_PRUNE_EVERY = 3600
_next_prune = 0.0

log = logging.getLogger(__name__)


def send_due() -> int:
    """How many went. Call it outside any transaction. With nothing queued, it costs one query."""
    _prune_now_and_then()
    if queue.is_empty():
        return 0
    queue.give_up()
    sent, stop = 0, time.monotonic() + SHIFT
    flying: dict[Future[Outcome], tuple[Message | Push, Hook | None]] = {}
    # The pool's threads only use the network, so a silent service holds up nothing but its own message.
    with ThreadPoolExecutor(POSTS_AT_ONCE + MAILS_AT_ONCE + PUSHES_AT_ONCE, "notices") as pool:
        while True:
            if time.monotonic() < stop:
                pushes = sum(isinstance(message, Push) for message, _ in flying.values())
                posts = sum(message.member_id is None for message, _ in flying.values())
                mails = len(flying) - pushes - posts
                for message in queue.claim_posts(POSTS_AT_ONCE - posts) + queue.claim_mail(MAILS_AT_ONCE - mails):
                    hook, call = _prepare(message)
                    flying[pool.submit(call)] = message, hook
                for push, call in _wanted_pushes(PUSHES_AT_ONCE - pushes):
                    flying[pool.submit(call)] = push, None
            if not flying:
                return sent
            for future in wait(flying, timeout=1, return_when=FIRST_COMPLETED).done:
                outcome = _outcome(future)
                queue.settle(*flying.pop(future), outcome)
                sent += outcome.result is Result.SENT


def _prepare(message: Message) -> tuple[Hook | None, Callable[[], Outcome]]:
    if message.member_id is None:
        if hook := hooks(message.club_id, message.channel).filter(fault="").first():
            return hook, partial(discord.post, hook, message.text)
        why = "The club has no working webhook."
    elif not mail.is_set_up():
        why = "This server no longer sends e-mail."
    elif letter := mail.compose(message):
        return None, partial(mail.send, letter)
    else:
        why = "They no longer get e-mail."
    return None, partial(Outcome, Result.REFUSED, why)


def _wanted_pushes(most: int) -> Iterator[tuple[Push, Callable[[], Outcome]]]:
    """One that is no longer wanted is no failure, so it leaves no row."""
    while claimed := queue.claim_pushes(most):
        for push in claimed:
            if call := outbox.prepare(push):
                most -= 1
                yield push, call
            else:
                push.delete()


def _outcome(future: Future[Outcome]) -> Outcome:
    if error := future.exception():
        log.error("A notice could not be sent: %s", type(error).__name__)  # its text might quote a token
        return Outcome(Result.LATER, "Something went wrong on this server.")
    return future.result()


def _prune_now_and_then() -> None:
    global _next_prune
    if time.monotonic() >= _next_prune:
        _next_prune = time.monotonic() + _PRUNE_EVERY
        queue.prune()
        devices.forget_signed_out()
