"""Each way to install gives a `paddock` that serves a game with no checkout in reach."""

import os
import re
import subprocess
import sys
from contextlib import closing

import pytest
from websockets.exceptions import ConnectionClosed

from tests.services.client import Client, demo_links
from tests.services.programs import ROOT, require

INTEL_MAC = "x86_64-apple-darwin"
PLATFORMS = [
    INTEL_MAC,
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
    "aarch64-pc-windows-msvc",
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
]
PYTHONS = ["3.11", "3.12", "3.13", "3.14", "3.15"]
EXPORT = ["export", "--frozen", "--no-dev", "--no-emit-project"]


@pytest.fixture
def uv():
    program = require("uv", install="pipx && pipx install uv", also_in=[ROOT / ".tools/bin"])

    def run(*arguments, **env):
        env = os.environ | {"MACOSX_DEPLOYMENT_TARGET": "13.0"} | {name: str(value) for name, value in env.items()}
        subprocess.run([program, "--quiet", *arguments], cwd=ROOT, env=env, check=True)

    return run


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


@pytest.mark.parametrize("platform", PLATFORMS)
def test_the_lock_file_installs_from_wheels(uv, tmp_path, platform):
    locked = tmp_path / "pylock.toml"
    # pyvips publishes no wheel, but is pure Python: the last test builds it with no compiler.
    uv(*EXPORT, "--no-emit-package", "pyvips", "--output-file", locked)
    dry_run = ["pip", "install", "--dry-run", "--offline", "--no-build", "--target", tmp_path, "-r", locked]

    for python in PYTHONS:
        uv(*dry_run, "--python", sys.executable, "--python-platform", platform, "--python-version", python)


def test_the_lock_file_is_current_and_names_only_pypi(uv):
    uv("lock", "--check", "--offline", "--no-cache")

    assert set(re.findall(r"://([^/]+)", (ROOT / "uv.lock").read_text())) == {"pypi.org", "files.pythonhosted.org"}


def send_too_much(socket):
    socket.send("x" * 300_000)
    while True:
        socket.recv(timeout=60)


def as_a_tool(uv, folder, locked):
    tools = {"UV_TOOL_DIR": folder / "tools", "UV_TOOL_BIN_DIR": folder / "bin"}
    uv("tool", "install", "--python", sys.executable, "--constraints", locked, git_url(uv, folder), **tools)
    return folder / "bin/paddock"


def with_a_macs_versions_and_no_compiler(uv, folder, locked):
    environment, versions = folder / "environment", folder / "mac.txt"
    python = ["--python", environment]
    uv("venv", "--python", sys.executable, environment)
    uv("pip", "compile", locked, *python, "--no-deps", "--python-platform", INTEL_MAC, "--output-file", versions)
    install = ["pip", "install", *python, "--no-deps", "--refresh-package", "pyvips"]
    uv(*install, "-r", versions, wheel(uv, folder), CC="false")
    subprocess.run([environment / "bin/python", "-c", "import pyvips"], check=True)
    return environment / "bin/paddock"


@pytest.mark.parametrize("install", [as_a_tool, with_a_macs_versions_and_no_compiler])
def test_an_installed_paddock_serves_a_playable_game(uv, new_server, tmp_path, install):
    locked = tmp_path / "locked.txt"
    uv(*EXPORT, "--no-hashes", "--output-file", locked)
    server = new_server()
    server.program, server.folder = [install(uv, tmp_path, locked)], tmp_path
    for name in ("PYTHONPATH", "PYTHONDONTWRITEBYTECODE"):
        server.env.pop(name, None)

    with closing(Client(server.start(), demo_links(server)["Star"])) as star:
        star.connect().start("say", text="/r 7d1 installed")
        assets = re.findall(r'(?:src|href)="(/static/[^"#]+)', star.html)

        assert "entries" in star.hears("installed")
        assert {asset.rpartition(".")[2] for asset in assets} >= {"css", "js"}
        assert {star.http.get(asset).status_code for asset in set(assets)} == {200}
        with pytest.raises(ConnectionClosed):
            send_too_much(star.socket)
    assert "Traceback" not in server.output
