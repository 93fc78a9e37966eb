from tests.faults.players import Party
from tests.services.client import demo_links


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
