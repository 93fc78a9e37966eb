"""`--share`, against stand-in programs. No name here is ever looked up."""

import re
from contextlib import closing

import httpx
import pytest

from tests.services.client import Client, demo_links
from tests.services.programs import wait_until
from tests.services.tunnel import StandInTunnel
from vtt.hosting.tunnels import programs
from vtt.hosting.tunnels.programs import Cloudflared, Tailscale

INVITE = "table/dialogs/gm/invite"


def through_tunnel(server, host, visitor="203.0.113.7"):
    """Sends what the tunnel's own end sends on."""
    headers = {"Host": host, "X-Forwarded-For": visitor, "X-Forwarded-Proto": "https"}
    return httpx.Client(base_url=server.url, headers=headers, trust_env=False, timeout=60)


def test_a_quick_tunnel_gives_links_its_address_and_the_gm_hears_of_a_restart(new_server, tmp_path):
    tunnel, server = StandInTunnel(tmp_path), new_server("--share", PATH=tmp_path)
    links = demo_links(server)
    with closing(Client(server.start(), links["GM"])) as gm, closing(Client(server, links["Star"])) as star:
        assert ("The tunnel is starting" in gm.html, "The tunnel" in star.html) == (True, False)
        gm.open_socket()
        gm.send(type="hello", seq=gm.seq, role=gm.role, build=gm.build, dialogs=[INVITE])
        gm.hears("Do not send this yet")

        tunnel.connect(server, "first.test")
        gm.hears("https://first.test/join/")
        tunnel.crash()
        gm.hears("The tunnel is down")
        tunnel.connect(server, "second.test")

        assert "restarted with a new address" in gm.hears("https://second.test/join/")["panels"]["table/banners"]
    assert "█" in server.output
    assert "Players reach it at https://api." not in server.output
    assert tunnel.runs[0]["arguments"][-2:] == ["--url", server.url]
    assert (server.stop(), tunnel.running) == (0, False)


def test_a_tunnels_visitors_are_told_apart_and_cannot_make_the_hosts_account(start_server, tmp_path):
    tunnel, server = StandInTunnel(tmp_path), start_server("--share", PATH=tmp_path)
    tunnel.connect(server, "first.test")
    (origin, link), *others = re.findall(r"(\S+)(/account/new/\S+)", server.output)

    with through_tunnel(server, "first.test") as flooder, through_tunnel(server, "first.test", "203.0.113.8") as other:
        assert (origin, others, flooder.get(link).status_code) == (server.url, [], 404)
        assert httpx.get(origin + link, trust_env=False).status_code == 200
        assert "Secure" in other.get("/account/sign-in").headers["Set-Cookie"]
        invented = ({"X-Forwarded-For": f"198.51.100.{number}, 203.0.113.7"} for number in range(250))
        assert any(flooder.post("/join/x", headers=headers).status_code == 429 for headers in invented)
        assert other.post("/join/x").status_code == 403


def test_funnel_keeps_its_address_and_ends_with_a_killed_server(new_server, tmp_path):
    tunnel, server = StandInTunnel(tmp_path, "tailscale"), new_server("--share", "tailscale", PATH=tmp_path)
    links = demo_links(server)
    server.start()
    wait_until(lambda: "tailscale: https://login.test/f/funnel" in server.output)
    tunnel.connect(server, "laptop.tailnet.test")

    with closing(Client(server, links["GM"]).connect()) as gm:
        tunnel.crash()
        tunnel.connect(server, "laptop.tailnet.test")
        gm.hears("back at the same address")
    assert "handover.js" not in gm.html
    assert [run["arguments"] for run in tunnel.runs] == [["funnel", str(server.port)]] * 2
    server.kill()
    wait_until(lambda: not tunnel.running)


def test_a_new_cloudflare_name_is_held_back_until_dns_can_know_it(tmp_path, monkeypatch):
    StandInTunnel(tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(httpx.Client, "get", lambda *_: httpx.Response(200, json={"hostname": "a.trycloudflare.com"}))
    (program := Cloudflared()).prepare(8000)

    assert program.address() is None
    monkeypatch.setattr(programs, "SECONDS_FOR_DNS", 0)
    assert program.address() == "https://a.trycloudflare.com"


def test_a_missing_program_is_named_with_its_install_command(new_server, tmp_path):
    ended = new_server(PATH=tmp_path).attempt("--share", "--port", "0")

    assert (ended.returncode, "Traceback" in ended.stderr) == (1, False)
    assert re.search(r"needs cloudflared.*\n\n    (sudo curl|brew|winget) ", ended.stderr)


@pytest.mark.parametrize("program", [Cloudflared, Tailscale])
def test_each_system_has_its_own_install_command(program):
    tools = [
        program.install_command(system).removeprefix("sudo ").split()[0] for system in ("Darwin", "Windows", "Linux")
    ]

    assert tools == ["brew", "winget", "curl"]
