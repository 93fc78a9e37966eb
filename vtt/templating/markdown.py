"""Users' Markdown. Raw HTML stays text, and no image is fetched from anywhere."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markdown_it.utils import EnvType, OptionsDict
from markupsafe import Markup, escape

# `Prose` strips these control characters, so typed text cannot pass for a roll.
PLACE = re.compile("\x02([0-9]+)\x03")


class Renderer(RendererHTML):
    def link_open(self, tokens: Sequence[Token], idx: int, options: OptionsDict, env: EnvType) -> str:
        tokens[idx].attrs |= {"target": "_blank", "rel": "noopener noreferrer nofollow"}
        return self.renderToken(tokens, idx, options, env)

    def text(self, tokens: Sequence[Token], idx: int, options: OptionsDict, env: EnvType) -> str:
        return PLACE.sub(lambda place: env["insets"].pop(int(place[1]), ""), str(escape(tokens[idx].content)))


PARSER = MarkdownIt("commonmark", {"html": False, "breaks": True}, renderer_cls=Renderer)
PARSER.enable("strikethrough").disable(["image", "reference"])


def markdown(text: str | Sequence[object], draw: Callable[[object], str] = str) -> Markup:
    """Takes text, or text in parts with rolls between, each of which `draw` makes into HTML."""
    if isinstance(text, str):
        return _plain(text)
    insets = {place: draw(part) for place, part in enumerate(text) if not isinstance(part, str)}
    source = "".join(part if isinstance(part, str) else f"\x02{place}\x03" for place, part in enumerate(text))
    if not insets:
        return _plain(source)
    html = PLACE.sub("", PARSER.render(source, {"insets": insets}))
    return Markup(html + "".join(f"<p>{left}</p>" for left in insets.values()))  # no roll hides in a link's title


@lru_cache(256)
def _plain(text: str) -> Markup:
    return Markup(PARSER.render(text, {"insets": {}}))
