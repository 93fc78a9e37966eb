"""A game in a package of its own, installed beside Paddock and served by it."""

import re
import shutil
from pathlib import Path

import pytest
from websockets import ConnectionClosed

from tests.library.installing import install
from tests.services.client import Client, demo_links

PACKAGE = Path(__file__).parent / "coin_toss"


@pytest.fixture
def site(tmp_path):
    return install(shutil.copytree(PACKAGE, tmp_path / "source"), tmp_path / "site")


def test_its_rules_templates_and_stylesheet_are_all_served(start_server, site):
    server = start_server(PYTHONPATH=site)
    player = Client(server, demo_links(server, "coin_toss")["Juniper"]).connect()

    player.start("toss", character=player.characters[0])
    player.until(lambda frame: re.search("tosses (heads|tails)", str(frame)))
    player.socket.close()

    assert "Toss the coin" in player.html
    assert "--accent" in player.http.get(re.search(r'href="([^"]+/coin_toss\.css)"', player.html)[1]).text


@pytest.mark.parametrize(("fault", "words"), [("uninstalled", "is not installed"), ("broken", "could not be loaded")])
def test_without_its_game_a_campaign_is_refused_in_words_and_the_others_play_on(start_server, site, fault, words):
    server = start_server(PYTHONPATH=site)
    player, other = Client(server, demo_links(server, "coin_toss")["Juniper"]), demo_links(server)["GM"]
    server.kill()
    if fault == "broken":
        (site / "coin_toss/__init__.py").write_text("import a_missing_dependency")
    else:
        shutil.rmtree(site)
    server.start()

    table, home = player.http.get(player.path), player.http.get("/")
    with pytest.raises(ConnectionClosed) as closed:
        player.connect()
    gm = Client(server, other).connect()

    assert (table.status_code, home.status_code, closed.value.rcvd.code) == (409, 200, 4205)
    assert all(f"“coin_toss”, {words}" in page.text for page in (table, home))
    assert "refusal" not in gm.do("say", text="Still here")
    assert ("a_missing_dependency" in server.output) == (fault == "broken")
    gm.close()
