import pytest

from vtt.campaigns.links import seat_path
from vtt.lobby.founding import found_sample
from vtt.table import snapshots


@pytest.fixture
def campaign(host, sign_in):
    sign_in()
    return found_sample("freeform", "GM", host.pk)


def take(client, campaign, name):
    seat = next(each for each in snapshots.current(campaign).seats if each.name == name)
    return client.post(seat_path(campaign, seat)).url


def test_a_seat_that_was_opened_by_its_link_stays_with_the_browser(client, campaign):
    page = take(client, campaign, "Juniper")

    client.post("/account/sign-out")

    assert client.get(page).status_code == 200


def test_the_accounts_own_seat_goes_even_if_its_link_was_opened(client, campaign, sign_in):
    page = take(client, campaign, "GM")

    client.post("/account/sign-out")

    assert client.get(page).status_code == 403
    sign_in()
    assert client.get(page).status_code == 200
