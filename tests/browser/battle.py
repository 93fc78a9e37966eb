"""Sets a fight up over the socket, so that a browser test can start from it."""

import re
from contextlib import closing, contextmanager

from tests.browser.scenes import cellar
from tests.services.client import Client


def cell(column, row):
    return {"x": 35 + 70 * column, "y": 35 + 70 * row}


@contextmanager
def battle(group, image=None, **mob):
    """A map with no fog, the party on its left and a new mob on its right. Gives the GM's client."""
    with closing(Client(group.server, group.links["GM"]).connect()) as gm:
        scene = re.search(r'data-composer[^>]*data-scene="(\d+)"', gm.html)[1]
        headers = {"X-CSRFToken": gm.http.cookies["csrftoken"], "Origin": group.server.url}
        files = {"file": image or cellar()}
        gm.http.post(f"{gm.path}maps/upload/{scene}", files=files, headers=headers).raise_for_status()
        before = gm.characters
        gm.must = lambda name, /, **fields: _must(gm.do(name, **fields))
        gm.must("add_npc", **mob)
        gm.read(gm.http.get(gm.path))
        gm.map = int(re.search(r'data-map="(\d+)"', gm.html)[1])
        gm.party, gm.mob = before[:3], sorted(set(gm.characters) - set(before))
        gm.must("set_grid", map=gm.map, shape="square", across=20, scale=5)
        gm.must("fill_fog", map=gm.map, covered=False)
        for place, id in enumerate(gm.party):
            gm.must("place_tokens", map=gm.map, characters=[id], **cell(5 + place % 2, 4 + 2 * place))
        gm.must("place_tokens", map=gm.map, characters=gm.mob, **cell(10, 5))
        yield gm


def _must(reply):
    assert "refusal" not in reply, reply
