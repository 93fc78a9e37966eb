import re
from xml.etree import ElementTree

import pytest

from rules.looks import CHOICES, look_in
from vtt.portraits.drawing import address, drawn
from vtt.portraits.views import TABS

PLAIN = look_in("a" * 17).but(mark="star")


@pytest.mark.parametrize("kind", CHOICES["kind"])
def test_every_choice_on_offer_changes_the_drawing(kind):
    look = PLAIN.but(kind=kind, trim="heart")
    for part in CHOICES:
        images = [drawn(look.but(**{part: choice})) for choice in look.offered(part)]
        assert len(set(images)) == len(images), part
        assert all(ElementTree.fromstring(image).tag.endswith("svg") for image in images)


def test_an_image_is_kept_for_good_only_at_the_address_of_todays_art(client):
    answer = client.get(address(PLAIN.code))
    assert (answer["Content-Type"], answer["Cache-Control"]) == ("image/svg+xml", "public, max-age=31536000, immutable")
    assert client.get(address(PLAIN.code) + "0")["Cache-Control"] == "no-cache"


@pytest.mark.django_db
def test_an_unknown_code_is_not_found(client):
    assert client.get(address("nonsense")).status_code == 404


def test_the_maker_reaches_every_choice_for_a_pony(client):
    pages = "".join(client.get("/portraits/maker", {"look": PLAIN.code, "tab": tab}).text for tab in TABS)
    reached = [look_in(code) for code in re.findall(r'data-look="(\w+)"', pages)]
    for part in CHOICES:
        assert {getattr(look, part) for look in reached} >= set(PLAIN.offered(part))
