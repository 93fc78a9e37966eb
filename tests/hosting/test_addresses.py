from ipaddress import ip_address

import pytest

from vtt.hosting import addresses
from vtt.hosting.addresses import only_this_computer, share_origin
from vtt.hosting.greeting import greeting, qr_code


@pytest.fixture
def laptop(monkeypatch, settings):
    found = ["127.0.0.1", "::1", "169.254.3.3", "172.17.0.1", "192.168.1.20"]
    monkeypatch.setattr(addresses, "interface_addresses", lambda: [ip_address(each) for each in found])
    settings.LISTEN_HOST = "0.0.0.0"


def test_this_computers_interfaces_are_listed():
    assert ip_address("127.0.0.1") in addresses.interface_addresses()


def test_links_use_the_public_url_when_there_is_one(laptop, settings):
    settings.PUBLIC_URL = "https://example.org"

    assert share_origin("http://127.0.0.1:8000") == "https://example.org"


def test_links_from_a_loopback_page_use_the_lan_address(laptop):
    assert share_origin("http://localhost:8000") == "http://192.168.1.20:8000"


def test_links_keep_an_origin_that_others_can_reach(laptop):
    assert share_origin("http://laptop.local:8000") == "http://laptop.local:8000"


def test_links_stay_on_loopback_when_the_server_does(laptop, settings):
    settings.LISTEN_HOST = "127.0.0.1"

    assert share_origin("http://127.0.0.1:8000") == "http://127.0.0.1:8000"


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "[::1]", "0.0.0.0", "table.localhost"])
def test_loopback_links_work_on_this_computer_only(host):
    assert only_this_computer(f"http://{host}:8000")


@pytest.mark.django_db
def test_serving_on_the_lan_prints_its_address_and_a_qr_code(laptop):
    text = greeting(8000)

    assert "reach it at http://192.168.1.20:8000/ or http://172.17.0.1:8000/" in text
    assert qr_code("http://192.168.1.20:8000") in text
