"""What the tunnel is doing, for pages to show."""

from typing import Literal, NamedTuple

State = Literal["off", "starting", "open", "down", "restarted", "moved"]


class TunnelStatus(NamedTuple):
    state: State = "off"  # "restarted" and "moved" are open too, at the same address or a new one
    temporary: bool = False  # Its address changes at every start.


_current = TunnelStatus()


def tunnel_status() -> TunnelStatus:
    return _current


def set_tunnel_status(status: TunnelStatus) -> None:
    global _current
    _current = status
