"""`KILLS=200 scripts/test tests/faults/test_kills.py` is the long form."""

import os
import random
import time

import pytest

from tests.faults.players import Party
from tests.services.client import demo_links
from tests.services.forking import ForkedServer

KILLS = int(os.environ.get("KILLS", "5"))


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_kill_9_at_any_moment_loses_nothing_and_repeats_nothing(request, fresh_data, database):
    env = {"DATABASE_URL": request.getfixturevalue("postgres").new_database()} if database == "postgresql" else {}
    server, moments = ForkedServer(fresh_data(), PADDOCK_RATE_LIMIT=0, **env), random.Random(9)
    request.addfinalizer(server.launch().close)
    links = demo_links(server)
    server.wait_until_serving()

    with Party(links, GM=[server], Juniper=[server], Star=[server]) as party:
        for _ in range(KILLS):
            party.plays_on()
            time.sleep(moments.uniform(0, 0.1))
            server.kill()
            server.start()

    assert server.output.count("Paddock is running") == KILLS + 1
    assert "Traceback" not in server.output
