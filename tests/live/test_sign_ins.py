"""A socket lasts no longer than the sign-in that opened it."""

import re

import pytest

from tests.live.test_sockets import close_code
from tests.services.client import Client

PASSWORD = "a long walk to the orchard"
RECONNECT, UNSEATED = 4503, 4403


@pytest.mark.parametrize("ending", ["signing out", "a password reset"])
def test_an_open_table_closes_after(server, ending):
    gm = Client(server)
    link = re.search(r"/account/new/\S+", server.output)[0]
    gm.post(link, link, username="Hazel", password=PASSWORD, password_again=PASSWORD)
    gm.read(gm.post("/", "/campaigns", name="Orchard", system="freeform"))
    silent = gm.open_socket()
    gm.connect()

    if ending == "signing out":
        gm.post("/", "/account/sign-out")
    else:
        server.run("reset-password", "Hazel")

    assert close_code(gm) == RECONNECT
    gm.socket = silent
    gm.send(type="hello", seq=0, role="gm", build=gm.build)
    assert (close_code(gm), "panels" in gm.frames[-1]) == (RECONNECT, False)
    gm.open_socket()
    assert close_code(gm) == UNSEATED
    gm.close()
