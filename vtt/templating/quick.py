"""Jinja2, less the work that it repeats on every render."""

import re
from collections.abc import Callable, Iterable, MutableMapping
from functools import lru_cache
from typing import Any

from jinja2 import Environment, Template
from jinja2.runtime import Macro

INDENT = re.compile(r"^[ \t]+", re.MULTILINE)
PLAIN = {str, int, bool, type(None)}


class QuickEnvironment(Environment):
    """Templates never change while the server runs, and all have the same globals."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._found: dict[object, Template] = {}

    def preprocess(self, source: str, name: str | None = None, filename: str | None = None) -> str:
        return INDENT.sub("", source)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        return self.globals  # Jinja2's ChainMap is slow to copy, which every render does.

    def get_template(self, name: str | Template, *args: Any, **options: Any) -> Template:
        if name not in self._found:
            self._found[name] = super().get_template(name, *args, **options)
        return self._found[name]

    def select_template(self, names: Iterable[str | Template], *args: Any, **options: Any) -> Template:
        choices = tuple(names)  # Jinja2 would look on the disk each time for the ones that are not there.
        if choices not in self._found:
            self._found[choices] = super().select_template(choices, *args, **options)
        return self._found[choices]


def remembering(macro: object) -> object:
    """The `ui` macros read nothing but their arguments, so plain arguments always draw the same."""
    if not isinstance(macro, Macro) or macro.caller:
        return macro
    remembered: Callable[..., Any] = lru_cache(2_000, typed=True)(macro)

    def draw(*args: object, **named: object) -> Any:
        plain = PLAIN.issuperset(map(type, args)) and PLAIN.issuperset(map(type, named.values()))
        return (remembered if plain else macro)(*args, **named)

    return draw
