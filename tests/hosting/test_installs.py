"""Each way to install gives a `paddock` that serves a game with no checkout in reach."""

import re
import subprocess
import sys
from contextlib import closing

import pytest

from tests.services.client import Client, demo_links
from tests.services.programs import ROOT, require


@pytest.fixture
def uv():
    program = require("uv", install="pipx && pipx install uv", also_in=[ROOT / ".tools/bin"])
    return lambda *arguments: subprocess.run([program, "--quiet", *arguments], cwd=ROOT, check=True)


def wheel(uv, folder):
    uv("build", "--wheel", "--out-dir", folder)
    return next(folder.glob("*.whl"))


def git_url(uv, folder):
    """Of the files as they are now, committed or not."""
    git = [require("git", install="git"), "--git-dir", folder / "paddock.git"]
    subprocess.run([*git, "init", "--quiet", "--bare"], check=True)
    git += ["--work-tree", ROOT, "-c", "user.name=Tests", "-c", "user.email=tests@paddock.test"]
    for arguments in (["add", "--all"], ["commit", "--quiet", "--no-gpg-sign", "--message", "Everything"]):
        subprocess.run([*git, *arguments], cwd=ROOT, check=True)
    return f"git+{(folder / 'paddock.git').as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_paddock_serves_a_playable_game(uv, new_server, tmp_path, source):
    environment, locked = tmp_path / "environment", tmp_path / "locked.txt"
    uv("export", "--frozen", "--no-dev", "--no-emit-project", "--no-hashes", "--output-file", locked)
    uv("venv", "--python", sys.executable, environment)
    uv("pip", "install", "--python", environment, "--constraints", locked, source(uv, tmp_path))
    server = new_server()
    server.program, server.folder = [environment / "bin/paddock"], tmp_path
    for name in ("PYTHONPATH", "PYTHONDONTWRITEBYTECODE"):
        server.env.pop(name, None)

    with closing(Client(server.start(), demo_links(server)["Star"])) as star:
        star.connect().start("say", text="/r 7d1 installed")
        assets = re.findall(r'(?:src|href)="(/static/[^"#]+)', star.html)

        assert "entries" in star.hears("installed")
        assert {asset.rpartition(".")[2] for asset in assets} >= {"css", "js"}
        assert {star.http.get(asset).status_code for asset in set(assets)} == {200}
    assert "Traceback" not in server.output
