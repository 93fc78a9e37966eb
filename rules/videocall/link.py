from typing import Self
from urllib.parse import urlsplit

from rules.engine import Command, Draft, Entity, Line, Reader, Refusal, View


class VideoLink(Entity, stored_as="call_link"):
    address: Line

    def seen_by(self, view: View) -> Self | None:
        """It lets its reader into the call, so spectators and the stream view do not get it."""
        return None if view.role == "spectator" else self


def video_link(table: Reader) -> VideoLink | None:
    return next(iter(table.children(VideoLink, None)), None)


def web_address(typed: str) -> str:
    address = typed if "://" in typed else f"https://{typed}"
    try:
        parts = urlsplit(address)
        named = "." in (parts.hostname or "") and parts.port != 0  # reading the port also checks it
        if parts.scheme in ("http", "https") and named and " " not in address:
            return parts.geturl()
    except ValueError:
        pass
    raise Refusal("That is not a web address. Paste the call's link, such as https://meet.example.org/our-table.")


class SetVideoLink(Command):
    undoable = False

    address: Line

    def decide(self, table: Draft) -> None:
        if old := video_link(table):
            table.delete(old)
        if self.address:
            table.add(VideoLink, address=web_address(self.address))
