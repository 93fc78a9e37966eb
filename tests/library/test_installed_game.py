"""A game in a package of its own, installed beside Paddock and served by it."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.services.client import Client, demo_links

PACKAGE = Path(__file__).parent / "coin_toss"
UV = shutil.which("uv") or PACKAGE.parents[2] / ".tools/bin/uv"  # where `scripts/setup.sh` puts its own


@pytest.fixture
def site(tmp_path):
    source = shutil.copytree(PACKAGE, tmp_path / "source")
    install = [UV, "pip", "install", "--python", sys.executable, "--no-deps"]
    subprocess.run([*install, "--target", tmp_path / "site", source], check=True, capture_output=True)
    return tmp_path / "site"


def test_its_rules_templates_and_stylesheet_are_all_served(start_server, site):
    server = start_server(PYTHONPATH=site)
    player = Client(server, demo_links(server, "coin_toss")["Juniper"]).connect()

    player.start("toss", character=player.characters[0])
    player.until(lambda frame: re.search("tosses (heads|tails)", str(frame)))
    player.socket.close()

    assert "Toss the coin" in player.html
    assert "--accent" in player.http.get(re.search(r'href="([^"]+/coin_toss\.css)"', player.html)[1]).text
