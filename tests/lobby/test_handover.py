import hmac

import pytest
from django.test import Client

from vtt.campaigns.credentials import SeatCredential
from vtt.campaigns.links import invitation_path, seat_path
from vtt.hosting.tunnels import status
from vtt.lobby.founding import found_sample
from vtt.table import snapshots
from vtt.table.pipeline import Request, submit
from vtt.table.seating import LockTable, RemoveSeat, ReplaceSeatLink

OLD, NEW = "https://old.test", "https://new.test"


class Evenings:
    def __init__(self, settings):
        self.settings, self.campaign = settings, found_sample("roleplaying_is_magic", "Hazel", None)

    def seat(self, name):
        return next(seat for seat in snapshots.current(self.campaign).seats if seat.name == name)

    def gm_does(self, command):
        submit(Request(self.campaign, command, SeatCredential(self.campaign, self.seat("Hazel").id, 0)))

    def ask_for_key(self, name, as_seat=None):
        """At the old address, after which the tunnel moves."""
        self.settings.PUBLIC_URL, browser = OLD, Client(headers={"host": "old.test"})
        browser.post(seat_path(self.campaign, self.seat(name)))
        answer = browser.post(f"/t/{self.campaign}/{self.seat(as_seat or name).id}/handover")
        self.settings.PUBLIC_URL = NEW
        return answer

    def returns(self, seat, key, destination=NEW):
        """As the service worker does."""
        proof = hmac.digest(key.encode(), destination.encode(), "sha256").hex()
        return Client().get(f"/return/{self.campaign}.{seat.id}.{proof}", follow=True).status_code == 200


@pytest.fixture
def evenings(db, settings, monkeypatch):
    monkeypatch.setattr(status, "_current", status.TunnelStatus("open", temporary=True))
    return Evenings(settings)


def test_a_key_opens_its_own_seat_at_the_address_that_it_signed_even_at_a_locked_table(evenings, client):
    star, key = evenings.seat("Star"), evenings.ask_for_key("Star").json()["key"]
    evenings.gm_does(LockTable(locked=True))
    page = client.get(invitation_path(evenings.campaign, 0)).text

    assert ("I am Star<" in page, "I am Juniper" in page, key in page) == (True, False, False)
    assert evenings.returns(star, key)
    assert not evenings.returns(evenings.seat("Juniper"), key)
    assert not evenings.returns(star, key, "https://elsewhere.test")


@pytest.mark.parametrize("command", [ReplaceSeatLink, RemoveSeat])
def test_a_key_ends_with_its_link(evenings, client, command):
    star, key = evenings.seat("Star"), evenings.ask_for_key("Star").json()["key"]

    evenings.gm_does(command(seat=star.id))

    assert not evenings.returns(star, key)
    assert "I am Star" not in client.get(invitation_path(evenings.campaign, 0)).text


def test_a_gm_gets_no_key_by_viewing_as_a_seat_or_by_opening_its_replaced_link(evenings):
    evenings.ask_for_key("Star")
    assert evenings.ask_for_key("Hazel", as_seat="Star").status_code == 403

    evenings.gm_does(ReplaceSeatLink(seat=evenings.seat("Star").id))
    assert evenings.ask_for_key("Star").status_code == 204


def test_a_seat_link_from_an_old_address_can_be_pasted(evenings, client):
    evenings.ask_for_key("Star")
    invitation, link = invitation_path(evenings.campaign, 0), seat_path(evenings.campaign, evenings.seat("Star"))

    assert client.post(invitation, {"seat_link": f" {OLD}{link}\n"}).url == link
    assert "not a seat link" in client.post(invitation, {"seat_link": OLD + link[:-1]}).text
