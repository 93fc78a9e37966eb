"""Two evenings at two addresses. Caddy stands in for the tunnel service's edge, and is gone by the second."""

from contextlib import ExitStack, closing

from playwright.sync_api import expect

from tests.browser.group import PHONE, Group, assert_accessible, connected, invitation_of, log, say
from tests.services.caddy import Caddy
from tests.services.chromium import launch
from tests.services.tunnel import StandInTunnel


def test_one_link_and_one_tap_bring_a_player_back_to_their_seat_and_nobody_elses(
    chromium, start_server, tmp_path_factory
):
    tunnel = StandInTunnel(tmp_path_factory.mktemp("tunnel"))
    server = start_server("--share", PATH=tunnel.folder)
    first, second = (Caddy(tmp_path_factory.mktemp("edge"), host) for host in ("localhost", "127.0.0.1"))
    with ExitStack() as stack:
        stack.callback(first.stop)
        stack.callback(second.stop)
        browser = stack.enter_context(launch(chromium.browser_type, "--ignore-certificate-errors"))
        group = stack.enter_context(closing(Group(browser, server, "roleplaying_is_magic")))
        tunnel.connect(server, first.start(server).url.removeprefix("https://"))
        server.lan_url = server.url
        gm = group.seat("GM")
        invitation = invitation_of(gm)
        moss, fern = (group.join(invitation, name) for name in ("Moss", "Fern"))
        say(moss, "/w Fern The key is under the mat")
        for player in (moss, fern):
            expect(player.locator("body[data-handover]")).to_be_attached()
            expect(log(player)).to_contain_text("under the mat")
            player.goto("about:blank")

        first.stop()
        tunnel.crash()
        tunnel.connect(server, second.start(server).url.removeprefix("https://"))
        expect(gm.get_by_text("restarted with a new address")).to_be_visible()
        invitation = invitation_of(gm)

        moss.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
        moss.goto(invitation)
        assert_accessible(moss)
        moss.get_by_role("link", name="I am Fern").click()
        expect(moss.get_by_text("This browser did not hold that seat")).to_be_visible()
        moss.go_back()
        moss.get_by_role("link", name="I am Moss").click()
        expect(log(connected(moss))).to_contain_text("under the mat")
        assert moss.url.startswith(second.url)
        assert "under the mat" not in "".join(gm.received)
        assert group.faults == []
