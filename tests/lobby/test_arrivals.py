import json
import re

import pytest
from django.core.management import call_command
from django.test import Client

from vtt.archive import deletion
from vtt.campaigns.credentials import SeatCredential
from vtt.campaigns.links import invitation_path, seat_path
from vtt.lobby.founding import found_sample
from vtt.table import snapshots
from vtt.table.pipeline import Request, submit
from vtt.table.seating import LockTable, RemoveSeat, ReplaceInvitation


@pytest.fixture
def campaign(db):
    return found_sample("roleplaying_is_magic", "Hazel", None)


def seats(campaign):
    return {seat.name: seat for seat in snapshots.current(campaign).seats}


def test_a_name_is_all_that_joining_takes(client, campaign):
    page = client.post(invitation_path(campaign, 0), {"name": "  Moss\u00a0 <b> "}, follow=True)

    assert seats(campaign)["Moss <b>"].role == "player"
    assert "Welcome, Moss &lt;b&gt;" in page.text


def test_a_double_tap_takes_one_seat(client, campaign):
    first, second = (client.post(invitation_path(campaign, 0), {"name": "Moss", "key": "k"}) for _ in range(2))

    assert first.url == second.url


@pytest.mark.parametrize(
    ("form", "why"),
    [
        ({"name": "star  PETAL"}, "already at this table"),
        ({"name": " "}, "Name is needed"),
        ({"name": "gm"}, "Choose another name"),
        ({"name": "x" * 61}, "60 characters"),
        ({"name": "Moss", "role": "gm"}, "Role"),
    ],
)
def test_a_name_that_cannot_be_used_says_why(client, campaign, form, why):
    page = client.post(invitation_path(campaign, 0), form)

    assert (page.status_code, why in page.text, len(seats(campaign))) == (400, True, 5)


def test_a_locked_table_admits_nobody_new_and_keeps_its_seats(client, campaign):
    submit(Request(campaign, LockTable(locked=True)))

    assert "locked" in client.post(invitation_path(campaign, 0), {"name": "Moss"}).text
    assert "Moss" not in seats(campaign)
    assert client.post(seat_path(campaign, seats(campaign)["Star"]), follow=True).status_code == 200


def test_a_replaced_or_altered_invitation_leads_nowhere(client, campaign):
    submit(Request(campaign, ReplaceInvitation()))

    assert client.get(invitation_path(campaign, 0)).status_code == 404
    assert client.get(invitation_path(campaign, 1)[:-1]).status_code == 404
    assert client.get(invitation_path(campaign, 1)).status_code == 200


def test_opening_a_seat_link_shows_one_button_and_changes_nothing(client, campaign):
    page = client.get(seat_path(campaign, seats(campaign)["Star"]))

    assert re.findall(r"<button[^>]*>(.*?)</button>", page.text) == ["Take your seat"]
    assert not seats(campaign)["Star"].claimed


def test_a_seat_link_gives_the_same_seat_on_another_device(campaign):
    link = seat_path(campaign, seats(campaign)["Star"])

    assert Client().post(link).url == Client().post(link).url


def test_a_player_who_opens_the_gms_address_is_taken_to_their_own_seat(client, campaign):
    own = client.post(seat_path(campaign, seats(campaign)["Star"])).url
    gms = f"/t/{campaign}/{seats(campaign)['Hazel'].id}/"

    assert client.get(gms).url == own
    assert Client().get(gms).status_code == 403


def test_a_deleted_campaign_says_so_to_its_players_alone_and_opens_once_it_is_back(client, campaign):
    link = seat_path(campaign, seats(campaign)["Star"])
    addresses = [client.post(link).url, link, invitation_path(campaign, 0)]

    deletion.delete(campaign)

    for page in map(client.get, addresses):
        assert (page.status_code, "deleted this campaign" in page.text) == (410, True)
    assert Client().get(addresses[0]).status_code == 403
    deletion.undo(campaign)
    assert [client.get(address).status_code for address in addresses] == [200, 200, 200]


def test_a_removed_seats_link_says_that_it_was_removed(client, campaign):
    star, gm = seats(campaign)["Star"], seats(campaign)["Hazel"]
    submit(Request(campaign, RemoveSeat(seat=star.id), SeatCredential(campaign, gm.id, gm.link)))

    assert "removed this seat" in client.get(seat_path(campaign, star)).text


def test_a_stranger_cannot_make_a_campaign(client, db):
    assert "sign" in client.post("/campaigns", {"name": "Mine", "system": "roleplaying_is_magic"}).url


def test_the_demo_prints_only_its_json(db, capsys):
    call_command("demo", "--json", "--system", "roleplaying_is_magic")

    (demo,) = json.loads(capsys.readouterr().out)
    names = [re.search(r"This is <b>(.*?)</b>", Client().get(link).text)[1] for link in demo["players"]]
    assert demo.keys() == {"system", "gm", "players", "spectator"}
    assert names == ["Juniper", "Star", "Star Petal"]
