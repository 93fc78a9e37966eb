import io
from types import SimpleNamespace

import pytest
from django.test import Client
from PIL import Image

from rules.engine import Seat
from vtt.campaigns.links import seat_path
from vtt.lobby.founding import found_sample
from vtt.table import snapshots
from vtt.table.pipeline import Request, submit
from vtt.table.seating import RemoveSeat


def picture():
    file = io.BytesIO()
    Image.new("RGB", (64, 64), "teal").save(file, "png")
    file.name = "teal.png"
    file.seek(0)
    return file


@pytest.fixture
def site(db, django_user_model, settings, tmp_path):
    """A sample campaign run by the host, and a browser for each kind of visitor. `seats` is where each would sit."""
    settings.DATA_DIR = tmp_path
    host, other = django_user_model.objects.create_superuser("Host"), django_user_model.objects.create_user("Other")
    campaign = found_sample("roleplaying_is_magic", "GM", host.pk)
    found_sample("roleplaying_is_magic", "GM", other.pk)
    named = {seat.name: seat for seat in snapshots.current(campaign).seats}
    seats = {"gm": named["GM"], "player": named["Juniper"], "spectator": named["Onlooker"], "removed": named["Star"]}
    browsers = {visitor: Client() for visitor in (*seats, "other gm", "stranger")}
    for visitor, account in (("gm", host), ("other gm", other)):
        browsers[visitor].force_login(account, "django.contrib.auth.backends.ModelBackend")
    for visitor in ("player", "spectator", "removed"):
        assert browsers[visitor].post(seat_path(campaign, seats[visitor]), follow=True).status_code == 200
    submit(Request(campaign, RemoveSeat(seat=seats["removed"].id)))
    assert snapshots.current(campaign).find(Seat, seats["removed"].id).removed
    return SimpleNamespace(
        campaign=campaign, browsers=browsers, seats=seats | {"other gm": seats["gm"], "stranger": seats["gm"]}
    )
