"""Hosting under /table/, behind Caddy, beside another site."""

import re
from contextlib import closing

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.group import PASSWORD, Group, connected, invitation_of, log, say
from tests.services.caddy import Caddy
from tests.services.client import Client, demo_links
from tests.services.programs import ROOT

CADDYFILE = """
{
    admin off
    skip_install_trust
    {$CADDY_OPTIONS}
}
localhost {
    HANDLE /table* {
        reverse_proxy {$PADDOCK_REPLICAS}
    }
    handle {
        respond "Another site" 418
    }
}
"""


@pytest.fixture
def behind_caddy(start_server, tmp_path):
    caddy = Caddy(tmp_path)

    def start(handle):
        (tmp_path / "Caddyfile").write_text(CADDYFILE.replace("HANDLE", handle))
        server = start_server(PADDOCK_PUBLIC_URL=f"{caddy.url}/table/")
        return server, caddy.start(server, caddyfile=tmp_path / "Caddyfile", health="/table/healthz")

    yield start
    caddy.stop()


@pytest.mark.parametrize("handle", ["handle", "handle_path"])
def test_cookies_sockets_and_limits_work_whether_or_not_the_proxy_strips_the_path(behind_caddy, handle):
    server, caddy = behind_caddy(handle)
    with closing(Client(caddy, demo_links(server)["GM"])) as gm:
        cookies = {(each.name, each.path, each.secure) for each in gm.http.cookies.jar}
        assert cookies == {("sessionid-table", "/table/", True), ("csrftoken-table", "/table/", True)}
        assert "refusal" not in gm.connect().do("say", text="Hello")
        assert "Your tables" in gm.http.get("/table/").text
        assert gm.http.get("/table").status_code == 200
        assert any(gm.http.post("/table/join/x").status_code == 429 for _ in range(250))
        large = {"content": bytes(1_100_000)}
        assert gm.http.post(f"{gm.path}characters/upload", **large).status_code == 403  # as far as the CSRF check
    assert httpx.post(f"{server.url}/table/campaigns", trust_env=False, **large).status_code == 413
    assert httpx.get(f"{server.url}/healthz", trust_env=False).status_code == 200


def test_a_group_plays_without_one_request_leaving_the_path(behind_caddy, chromium):
    server, caddy = behind_caddy("handle")
    with closing(Group(chromium, server)) as group:
        gm, player = (group.browser(ignore_https_errors=True) for _ in range(2))
        asked = []
        for page in (gm, player):
            page.on("request", lambda request: asked.append(request.url))
        gm.goto(re.search(r"https://\S+/table/account/new/\S+", server.output)[0])
        gm.get_by_label("Name").fill("Hazel")
        for box in gm.locator("input[type=password]").all():
            box.fill(PASSWORD)
        gm.locator("main button.primary").click()
        gm.get_by_role("button", name="Try a sample").click()
        player.goto(invitation_of(connected(gm)))
        player.get_by_label("Your name").fill("Moss")
        player.get_by_role("button", name="Join the table").click()
        say(connected(player), "Good evening")
        expect(log(gm)).to_contain_text("Good evening")
        gm.get_by_role("link", name="All your tables").click()
        gm.get_by_role("link", name="Server").click()
        with gm.expect_download() as download:
            gm.get_by_role("button", name="Download a new backup").click()
        assert download.value.suggested_filename.endswith(".zip")
        gm.get_by_role("button", name="Sign out").click()
        expect(gm.get_by_role("link", name="Sign in as a GM")).to_be_visible()

    assert [url for url in asked if url.startswith("http") and not url.startswith(f"{caddy.url}/table/")] == []
    assert group.faults == []


def test_no_template_or_style_links_from_the_root():
    from_root = re.compile(r"""(?:href|src|action|hx-get|hx-post)="/|url\(["']?/""")
    files = [*ROOT.glob("templates/**/*.html"), *ROOT.glob("static/**/*.css")]

    assert [file.name for file in files if from_root.search(file.read_text("utf-8"))] == []
