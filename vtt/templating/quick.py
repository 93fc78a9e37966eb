"""Jinja2, less the work that it repeats on every render."""

import operator
import re
from collections.abc import Callable, Iterable, MutableMapping
from functools import lru_cache
from typing import Any, cast

from jinja2 import Environment, Template, nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.runtime import Macro
from markupsafe import Markup, escape

INDENT = re.compile(r"^[ \t]+", re.MULTILINE)
PLAIN = {str, int, bool, type(None)}


class QuickCompiler(CodeGenerator):
    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:  # noqa: N802
        """A plain call. Jinja2 would first look for `@pass_context`, which nothing here asks for."""
        self.write("environment.call(")
        self.visit(node.node, frame)
        self.signature(node, frame, {"caller": "caller"} if forward_caller else None)
        self.write(")")

    def _output_child_pre(self, node: nodes.Expr, frame: Frame, finalize: Any) -> None:
        self.write("environment.escape(")


_escaped_word = lru_cache(10_000)(escape)


class QuickEnvironment(Environment):
    """Templates never change while the server runs, all have the same globals, and all are HTML."""

    code_generator_class = QuickCompiler
    call: Any = operator.call

    @staticmethod
    def escape(value: object) -> object:
        """Making a `Markup` costs more than anything else in a panel, and most values have no need of a new one."""
        kind = type(value)
        if kind is Markup:
            return value
        if kind is str and len(cast("str", value)) < 80:
            return _escaped_word(value)
        return str(value) if kind is int else escape(value)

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
