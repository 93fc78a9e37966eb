"""Parses users' Markdown within a fixed budget of work, so that no text is slow to draw."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.utils import EnvType

from rules.engine import Refusal

MAX_STEPS = 4_000  # A step is about what one mark, such as *, costs to parse and draw.
MAX_LEVEL = 16  # A quotation takes one level and a list two. The parser drops whatever is deeper than 20.
LINK_STEPS, ADDRESS_BYTES_PER_STEP = 4, 6
TOO_MUCH = "That has too many lines, links and formatting marks for one message. Send it as two."
TOO_DEEP = f"Quotations can be nested {MAX_LEVEL} deep, and lists {MAX_LEVEL // 2}."

# Stands for a roll. `Prose` strips these control characters, so typed text cannot pass for one.
PLACEHOLDER = re.compile("\x02([0-9]+)\x03")
RUN = re.compile(r"\*+|_+|~+")
# What the parser may read as a link's address and title, which it does a character at a time.
ADDRESS = re.compile(
    r"""
      \]\((?=(\s*(?:<[^<>\n]*>?|(?:[^\s()\\]|\\.|\([^\s()\\]*\))*+(?:\(\S*)?)
              (?:\s+(?:"(?:[^"\\]|\\.)*+|'(?:[^'\\]|\\.)*+|\((?:[^()\\]|\\.)*+))?))
    | <([^<>\s]*)
    """,
    re.VERBOSE | re.DOTALL,
)


class Parsed(NamedTuple):
    tokens: Sequence[Token]
    steps: int
    problem: str = ""  # why there are no tokens


def _spend(env: EnvType, steps: int) -> None:
    env["steps"] += steps
    if env["steps"] > MAX_STEPS:
        raise Refusal(TOO_MUCH)


def _count_line(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Runs whenever a line is tried as a block, which is once for each level that it is nested in."""
    if state.level > MAX_LEVEL:
        raise Refusal(TOO_DEEP)
    _spend(state.env, 1 if silent else 3)
    return False


def _count_mark(state: StateInline, silent: bool) -> bool:
    """Runs wherever plain text stops. Each character in a run of * or _ or ~ becomes a token."""
    run = RUN.match(state.src, state.pos)
    _spend(state.env, len(run[0]) if run else 1)
    return False


# No indented code: writers indent paragraphs. Raw HTML stays text, and no image is fetched from anywhere.
PARSER = MarkdownIt("commonmark", {"html": False, "breaks": True})
PARSER.enable("strikethrough").disable(["code", "image", "reference"])
PARSER.block.ruler.before("code", "count", _count_line, {"alt": ["paragraph", "blockquote", "list"]})
PARSER.inline.ruler.after("text", "count", _count_mark)
PARSER.inline.terminator_re = re.compile(r"[\n\\`~*_\[\]<&]")  # By default it also stops at marks that no rule reads.


def source_of(parts: Sequence[object]) -> str:
    return "".join(part if isinstance(part, str) else f"\x02{place}\x03" for place, part in enumerate(parts))


@lru_cache(8)  # A post is checked, and then drawn.
def parse(source: str) -> Parsed:
    env = {"steps": 0}
    try:
        _spend(env, (source.count("\n") + source.count(">")) // 2)
        for link in ADDRESS.finditer(source):
            _spend(env, LINK_STEPS + len((link[1] or link[2] or "").encode()) // ADDRESS_BYTES_PER_STEP)
        return Parsed(PARSER.parse(source, env), env["steps"])
    except Refusal as refusal:
        return Parsed((), env["steps"], str(refusal))


def check_formatting(posts: Iterable[Sequence[object]]) -> None:
    """The posts of one message share the budget."""
    spent = {"steps": 0}
    for parts in posts:
        parsed = parse(source_of(parts))
        if parsed.problem:
            raise Refusal(parsed.problem)
        _spend(spent, parsed.steps)
