"""Caddy, two replicas, PostgreSQL and Redis, each failing in turn while a table plays."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import httpx
import psycopg

from tests.faults.players import Party
from tests.services.client import Client
from tests.services.programs import wait_until


@contextmanager
def stopped(service):
    service.stop()
    try:
        yield
    finally:
        service.start()


def party_on_both(cluster):
    one, other = cluster.replicas
    return Party(cluster.links, GM=[one], Juniper=[other], Star=[one, other])


def test_plain_http_is_sent_to_https_and_cookies_stay_there(cluster):
    plain = httpx.get(f"http://localhost:{cluster.caddy.plain_port}/", trust_env=False, timeout=60)
    with closing(Client(cluster.caddy, cluster.links["GM"])) as gm:
        page = gm.http.get(gm.path)

        assert plain.headers["Location"].startswith("https://localhost")
        assert "max-age" in page.headers["Strict-Transport-Security"]
        assert {cookie.secure for cookie in gm.http.cookies.jar} == {True}


def test_players_behind_caddy_play_on_as_each_replica_dies(cluster):
    with Party(cluster.links, **dict.fromkeys(("GM", "Juniper", "Star"), (cluster.caddy,))) as party:
        for replica in cluster.replicas:
            party.plays_on()
            replica.kill()
            party.plays_on()
            replica.start()


def test_play_goes_on_without_redis_and_presence_returns_with_it(cluster):
    with party_on_both(cluster) as party:
        gm, juniper, _ = party.players
        party.plays_on()
        with stopped(cluster.redis):
            party.plays_on()
            juniper.server.kill()
            juniper.server.start()  # This one has never reached Redis.
            party.plays_on()
            assert gm.seat not in juniper.online
        party.until(lambda player: {gm.seat, juniper.seat} <= set(player.online))


def test_a_page_that_only_watches_follows_another_process_without_redis(cluster):
    one, other = (Client(replica, cluster.links["GM"]).connect() for replica in cluster.replicas)
    with closing(one), closing(other), stopped(cluster.redis):
        one.do("say", text="Found by polling")

        assert other.hears("Found by polling")["seq"] == one.seq


def test_play_pauses_in_words_while_postgresql_is_down(cluster):
    with party_on_both(cluster) as party:
        party.plays_on()
        with stopped(cluster.postgres):
            party.until(lambda player: player.excuses)

    assert "cannot reach its database" in party.players[0].excuses[0]


def test_the_first_request_after_a_restart_succeeds_however_full_the_pool(cluster):
    server = cluster.replicas[0]
    with psycopg.connect(server.env["DATABASE_URL"]) as holder, ThreadPoolExecutor(10) as visitors:
        holder.execute("LOCK django_migrations")
        for _ in range(10):
            visitors.submit(httpx.get, f"{server.url}/healthz", timeout=60)
        wait_until(lambda: holder.execute("SELECT count(*) FROM pg_locks WHERE NOT granted").fetchone()[0] >= 6)
        holder.rollback()

    with stopped(cluster.postgres):
        pass

    assert httpx.get(f"{server.url}/healthz", timeout=60).status_code == 200


def test_caddy_explains_a_failure_and_keeps_the_seat_link_out_of_its_log(cluster):
    link, (one, other) = cluster.links["Star"], cluster.replicas
    with closing(Client(cluster.caddy)) as visitor, stopped(one), stopped(other):
        answer = visitor.http.post(link, headers={"Referer": cluster.caddy.url + link})

    assert (answer.is_server_error, "Paddock is restarting" in answer.text) == (True, True)
    wait_until(lambda: "http.log.error" in cluster.caddy.output)
    assert link.removeprefix("/seat/") not in cluster.caddy.output
