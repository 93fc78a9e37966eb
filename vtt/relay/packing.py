"""Fitting text into Discord's messages. Each entry has its own embed, so a post cannot pose as the entry after it."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

CONTENT_LIMIT, EMBED_LIMIT, ALL_EMBEDS_LIMIT, MOST_EMBEDS = 2_000, 4_096, 6_000, 10
MARKDOWN = re.compile(r"([\\*_~`|<>\[\]#:@-])")

Body = dict[str, Any]


def size(text: str) -> int:
    """In UTF-16 units, the larger of the ways to count."""
    return len(text.encode("utf-16-le")) // 2


def plain(name: str) -> str:
    return MARKDOWN.sub(r"\\\1", name)


def pieces(text: str, limit: int) -> Iterator[str]:
    """Cut at a paragraph, a line or a word, where one is in the second half."""
    while size(text) > limit:
        head = text.encode("utf-16-le")[: limit * 2].decode("utf-16-le", "ignore")
        cut = next((at for gap in ("\n\n", "\n", " ") if (at := head.rfind(gap)) > len(head) // 2), len(head))
        yield head[:cut]
        text = text[cut:].lstrip()
    if text:
        yield text


def as_content(text: str) -> list[Body]:
    return [{"content": piece} for piece in pieces(text, CONTENT_LIMIT)]


def as_embeds(texts: Iterable[str]) -> list[Body]:
    batches: list[list[str]] = []
    for piece in (piece for text in texts for piece in pieces(text, EMBED_LIMIT)):
        if not batches or len(batches[-1]) == MOST_EMBEDS or sum(map(size, [*batches[-1], piece])) > ALL_EMBEDS_LIMIT:
            batches.append([])
        batches[-1].append(piece)
    return [{"embeds": [{"description": piece} for piece in batch]} for batch in batches]


def embedded(body: Body) -> list[str]:
    return [embed["description"] for embed in body.get("embeds", ())]
