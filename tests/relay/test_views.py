import pytest

from tests.relay.stand_in import ADDRESS, TOKEN
from vtt.relay.models import Message, Relay
from vtt.table import snapshots


def test_the_address_is_in_no_page_row_or_entry(new_table):
    table = new_table()

    pages = [table.connect().text, *(table.gm_reads(path) for path in ("", "relay", "relay/status", "relay/warning"))]

    assert TOKEN in Relay.objects.get().webhook
    assert TOKEN not in str([pages, list(snapshots.load(table.campaign)), list(table.log.rows.values())])


@pytest.mark.parametrize("seat", ["Star", "Onlooker"])
def test_only_a_gm_reaches_the_relay(table, seat):
    reads = [table.request(seat, "get", path) for path in ("relay", "relay/status", "relay/warning")]
    writes = [
        table.request(seat, "post", f"relay/{path}", address=ADDRESS) for path in ("connect", "choose", "disconnect")
    ]

    assert {response.status_code for response in reads + writes} == {403}
    assert Relay.objects.get().sends_entries


def test_a_wrong_address_gets_a_message_and_leaves_the_relay_as_it_was(table):
    response = table.connect("https://chat.example/hook")

    assert "not a Discord webhook address" in response.text
    assert TOKEN in Relay.objects.get().webhook


def test_disconnecting_forgets_the_address_and_the_outbox(table, discord):
    table.connect()

    table.request("GM", "post", "relay/disconnect")
    table.drain()

    assert (Relay.objects.count(), Message.objects.count(), discord.requests) == (0, 0, [])
