"""A campaign that cannot be loaded is refused alone and in words."""

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from tests.uploads.pictures import Visitor
from vtt.campaigns.links import seat_path
from vtt.campaigns.models import Campaign
from vtt.chat import indexing
from vtt.chat.models import IndexCursor
from vtt.lobby.founding import found_sample
from vtt.table import snapshots, unloadable
from vtt.table.models import Character, Entry

pytestmark = pytest.mark.django_db

GONE = {"type": "freeform.gone", "version": 1, "data": {"secret": "The miller did it"}}
DAMAGE = {
    "game": (Campaign, {"system": "chess"}, "“chess”, is not installed"),
    "house rules": (Campaign, {"house_rules": GONE}, "cannot read some of this campaign’s data"),
    "field": (Character, {"sheet": GONE | {"type": "freeform.persona"}}, "cannot read some of this campaign’s data"),
    "event": (Entry, {"tellings": [{"audience": {"gm": True}, "event": GONE}]}, "cannot read an entry"),
}


def damage(campaign, what):
    model, fields, words = DAMAGE[what]
    model.objects.filter(**{"pk" if model is Campaign else "campaign": campaign}).update(**fields)
    snapshots._cache.clear()
    unloadable._log_once.cache_clear()
    return words


@pytest.fixture
def gm():
    return Visitor(found_sample("freeform", "GM", None), "GM")


@pytest.mark.parametrize("what", DAMAGE)
def test_its_table_export_and_home_page_say_why_and_another_table_opens(gm, what, caplog, tmp_path):
    other = Visitor(found_sample("tecc", "GM", None), "GM")
    gm.client.post(seat_path(other.campaign, other.seat))
    words = damage(gm.campaign, what)

    table, home, fragment = gm.get(), gm.client.get("/"), gm.client.get(f"{gm.path}log", headers={"HX-Request": "true"})

    assert (table.status_code, home.status_code, gm.client.get(other.path).status_code) == (409, 200, 200)
    assert all(words in page.text and "miller" not in page.text for page in (table, home, fragment))
    assert other.path in home.text
    assert caplog.text.count(f"Campaign {gm.campaign} cannot be loaded") == 1
    with pytest.raises(CommandError, match=words):
        call_command("export", str(gm.campaign), str(tmp_path / "out.zip"))
    assert not list(tmp_path.iterdir())


def test_a_seat_link_says_why_and_a_stranger_learns_nothing(gm, django_user_model):
    stranger = Client()
    stranger.force_login(django_user_model.objects.create_user("stranger"), "django.contrib.auth.backends.ModelBackend")
    words = damage(gm.campaign, "game")

    assert words in Client().get(seat_path(gm.campaign, gm.seat)).text
    assert stranger.get(gm.path).status_code == 403


def test_the_search_index_goes_on_to_other_campaigns(gm, monkeypatch):
    other = found_sample("tecc", "GM", None)
    IndexCursor.objects.bulk_create(IndexCursor(campaign_id=each) for each in (gm.campaign, other))
    damage(gm.campaign, "event")
    monkeypatch.setattr(indexing, "WORTH_A_ROUND", 1)

    indexing.index_busy_campaigns()

    assert indexing.indexed_through(other) == snapshots.latest_seq(other)


@pytest.mark.parametrize("what", DAMAGE)
def test_its_owner_alone_can_delete_it_and_bring_it_back(gm, what):
    player = Visitor(gm.campaign, "Juniper")
    damage(gm.campaign, what)

    assert "Delete" not in player.get().text
    player.client.post(f"{player.path}delete")
    assert f'href="{gm.path}delete"' in gm.get().text
    assert "Delete The Lantern at Low Tide?" in gm.get("delete").text
    assert gm.client.post(f"{gm.path}delete", follow=True).status_code == 200
    assert not Campaign.objects.filter(pk=gm.campaign).exists()

    gm.client.post(f"/campaigns/{gm.campaign}/undelete")
    assert Campaign.objects.filter(pk=gm.campaign).exists()
