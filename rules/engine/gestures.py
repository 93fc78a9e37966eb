"""Transient messages, which are broadcast and never saved: a token in mid-drag, a ping."""

from collections.abc import Mapping

from pydantic import ValidationError

from .records import NAMED, Tagged
from .view import View


class Gesture(Tagged):
    def allowed(self, sender: View) -> bool:
        raise NotImplementedError

    def shown(self, view: View, sender: int) -> dict[str, object] | None:
        """What another seat's page is sent, if anything."""
        raise NotImplementedError


def parse_gesture(name: str, fields: Mapping[str, object]) -> Gesture | None:
    """Nobody waits on a gesture, so one that makes no sense is dropped."""
    kind = NAMED.get(name)
    try:
        return kind.model_validate(fields) if kind and issubclass(kind, Gesture) and kind is not Gesture else None
    except ValidationError:
        return None
