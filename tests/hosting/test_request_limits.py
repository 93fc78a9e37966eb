import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from vtt.hosting import token_bucket
from vtt.hosting.request_limits import RequestLimitMiddleware


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    class Clock:
        now = 0.0

        def monotonic(self):
            return self.now

    token_bucket.bucket_for.cache_clear()
    monkeypatch.setattr(token_bucket, "time", still := Clock())
    return still


def ask(times, method, path, visitor="203.0.113.9"):
    """What each of so many requests at once was refused with, and the most that were under way together."""
    refusals, under_way, crowds = [], [], [0]

    async def application(scope, receive, send):
        under_way.append(scope)
        crowds.append(len(under_way))
        await asyncio.sleep(0)
        under_way.pop()

    async def send(message):
        refusals.extend([message["body"].decode()] if "body" in message else [])

    async def crowd():
        limited = RequestLimitMiddleware(application)
        scopes = [{"method": method, "path": path.format(n), "client": (visitor, 1)} for n in range(times)]
        await asyncio.gather(*(limited(scope, None, send) for scope in scopes))

    with ThreadPoolExecutor() as thread:  # Playwright may have an event loop running on this one.
        thread.submit(asyncio.run, crowd()).result()
    return refusals, max(crowds)


@pytest.mark.parametrize(
    ("method", "path", "limit"),
    [
        ("POST", "/join/a.token", 60),
        ("POST", "/t/1/2/maps/upload/3", 60),
        ("POST", "/t/1/2/pictures/3/upload", 60),
        ("POST", "/campaigns/upload", 60),
        ("GET", "/t/1/2/search", 120),
        ("HEAD", "/t/1/2/export.zip", 30),
        ("GET", "/t/1/2/threads/3/transcript.md", 30),
    ],
)
def test_a_costly_request_is_limited_by_the_minute(clock, method, path, limit):
    (refusal,), _ = ask(limit + 1, method, path)
    clock.now += 60

    assert f"the limit is {limit} a minute" in refusal
    assert ask(limit, method, path)[0] == []


def test_one_visitor_cannot_use_up_anothers_limit_or_another_tables():
    ask(120, "GET", "/t/1/2/search")

    assert ask(1, "GET", "/t/01/3/search")[0]
    assert not ask(1, "GET", "/t/1/2/search", visitor="203.0.113.10")[0]
    assert not ask(1, "GET", "/t/2/2/search")[0]


def test_a_rate_limit_of_0_lifts_the_limits(settings):
    settings.RATE_LIMIT = 0

    assert ask(200, "GET", "/t/1/2/search")[0] == []


@pytest.mark.parametrize(
    ("path", "at_once"),
    [("/t/{}/2/", 4), ("/t/{}/2/log", 4), ("/t/1/{}/log", 2), ("/t/1/2/log", 1), ("/t/1/2/threads", 1), ("/", 500)],
)
def test_requests_queue_by_seat_and_by_table_and_none_is_refused(path, at_once):
    assert ask(500, "GET", path) == ([], at_once)


def test_a_token_bucket_outlives_whoever_last_used_it():
    assert [token_bucket.bucket_for("a seat", 1, 2).take() for _ in range(3)] == [True, True, False]
