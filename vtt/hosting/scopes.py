"""ASGI's types, as the middleware here uses them."""

from collections.abc import Callable
from typing import Any

Scope = dict[str, Any]
Application = Callable[..., Any]


def header(scope: Scope, name: bytes) -> str:
    """A request header in lower case, with repeats joined by commas; empty if it is absent."""
    return ",".join(value.decode("latin-1") for key, value in scope["headers"] if key == name).lower()
