import re
from contextlib import closing

from tests.access.conftest import picture
from tests.access.expectations import AT_A_SEAT
from tests.faults.players import Party
from tests.services.client import Client, demo_links


def test_a_full_disk_pauses_play_in_words_and_the_table_can_still_be_read(start_server):
    server = start_server(PADDOCK_RATE_LIMIT=0)
    with Party(demo_links(server), GM=[server], Juniper=[server]) as party:
        gm = party.players[0]
        party.plays_on()
        with server.disk_full():
            party.until(lambda player: player.excuses)
            page = gm.http.get(gm.path)

    assert "disk is full" in gm.excuses[0]
    assert page.status_code == 200


def test_on_a_full_disk_every_address_answers_or_says_why_not(server):
    links = demo_links(server)
    with closing(Client(server, links["GM"]).connect()) as gm, closing(Client(server)) as newcomer:
        gm.do("say", text="/w Juniper a ripe quince")
        star = Client(server, links["Star"])
        scene = re.search(r'data-scene="(\d+)"', gm.html)[1]
        headers = {"X-CSRFToken": gm.http.cookies["csrftoken"], "Origin": server.url}

        def upload(content):
            return gm.http.post(f"{gm.path}maps/upload/{scene}", files={"file": content}, headers=headers)

        with server.disk_full(), closing(star):
            read = {name: gm.http.get(gm.path + name) for name in ("threads", "search?q=quince", "transcript.md")}
            overheard = star.http.get(f"{star.path}search?q=quince")
            refused = [newcomer.post(links[name], links[name]) for name in ("GM", "Star Petal")]
            refused += [gm.http.post(f"{gm.path}bookmark", data={"scene": 0, "seq": gm.seq}, headers=headers)]
            refused += [upload(picture()), upload(bytes(200_000)), upload(bytes(3_000_000))]
            answers = {route: gm.http.get(gm.path + route).status_code for route in AT_A_SEAT if "<" not in route}

    assert [each.status_code for each in read.values()] == [200, 200, 200]
    assert "ripe" in read["search?q=quince"].text
    assert "ripe" in read["transcript.md"].text
    assert "ripe" not in overheard.text
    assert [(each.status_code, "disk is full" in each.text) for each in refused] == [(507, True)] * 6
    assert list(server.data_dir.glob("uploads/*/*")) == []
    assert 500 not in answers.values(), answers
    assert "Traceback" not in server.output
