"""Which address to put in a link that someone else will open."""

from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings

# Home routers favour the first. Container bridges and VPNs favour the others.
LIKELIEST_NETWORKS = [ip_network(network) for network in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]


def public_address() -> str:
    """Of the home page, without its last slash. Empty if there is none."""
    return f"{settings.PUBLIC_URL}{settings.BASE_PATH}"


def share_origin(origin: str) -> str:
    """The best origin for links sent to others from a page loaded at `origin`."""
    if settings.PUBLIC_URL:
        return str(settings.PUBLIC_URL)
    if only_this_computer(origin) and (hosts := lan_hosts()):
        page = urlsplit(origin)
        return f"{page.scheme}://{hosts[0]}" + (f":{page.port}" if page.port else "")
    return origin


def only_this_computer(origin: str) -> bool:
    """Whether a link to `origin` would lead everyone who opens it to their own computer."""
    host = urlsplit(origin).hostname or ""
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def only_this_network(origin: str) -> bool:
    host = urlsplit(origin).hostname or ""
    try:
        return ip_address(host).is_private
    except ValueError:
        return "." not in host or host.endswith(".local")


def lan_hosts() -> list[str]:
    """Where other computers can reach this server, the likeliest first."""
    if settings.LISTEN_HOST not in ("0.0.0.0", "::"):
        host = url_host(settings.LISTEN_HOST)
        return [] if only_this_computer(f"//{host}") else [host]
    reachable = [
        address
        for address in interface_addresses()
        if address.version == 4 and not address.is_loopback and not address.is_link_local
    ]
    reachable.sort(key=lambda address: [address not in network for network in LIKELIEST_NETWORKS])
    return [str(address) for address in reachable]


def interface_addresses() -> list[IPv4Address | IPv6Address]:
    found = [entry.ip for adapter in ifaddr.get_adapters() for entry in adapter.ips]
    return [ip_address(entry if isinstance(entry, str) else entry[0]) for entry in found]


def url_host(host: str) -> str:
    return f"[{host}]" if ":" in host else host
