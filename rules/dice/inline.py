"""Finds the rolls in a chat message: [[2d6]] and [d20+2]."""

import re
from collections.abc import Iterator

from rules.dice.comments import MODIFIER_WORD
from rules.dice.limits import DiceError
from rules.dice.notation import Expression, parse
from rules.dice.pools import Cup
from rules.dice.results import Roll
from rules.dice.rolling import roll_expression
from rules.dice.sources import Source
from rules.dice.spelling import plain
from rules.dice.terms import DIE

_LABEL = r"\[[^\[\]]*\]"
# One level of brackets is all that labels need, and it keeps the search linear.
_CONTENT = rf"(?:[^\[\]\\`]|{_LABEL})*"
_MARKUP = re.compile(
    rf"""
      \\(?:\[+|`+|.)                                                    # an escape
    | ^[ >]*(?P<fence>`{{3,}}(?=[^`\n]*$)|~{{3,}})[^\n]*
      .*?(?:^[ >]*(?P=fence)[`~]*[ \r]*$|\Z)                            # a fenced block
    | (?P<ticks>`+)(?!`)(?:(?:[^`\n]|\n(?![ \r]*\n)|(?!(?P=ticks)(?!`))`+(?!`))*(?P=ticks)(?!`))?  # a code span
    | https?://[^\s`)]*                                                 # an address
    | \[\[(?P<double>{_CONTENT})\]\](?!\(https?:)
    | \[{_CONTENT}\]\(                                                  # a link's text
    | (?P<unclosed>\[\[(?=[ \[]{{0,3}}[0-9]*(?i:{DIE})))
    | \[(?=(?P<single>{_CONTENT})\])
    """,
    re.VERBOSE | re.MULTILINE | re.DOTALL,
)
_STARTS_WITH_DICE = re.compile(rf"(?:[-+*/(){{}}, 0-9]|(?<=[0-9 ]){_LABEL})*{DIE}(?!(?<=f)[a-ce-jl-qs-wyz])")
_WORD_OF_PROSE = re.compile(rf"[^-+*/ ] +\(?(?!{MODIFIER_WORD}|{DIE})[^\W\d]")


def split_inline(text: str, source: Source) -> tuple[str | Roll, ...]:
    """The message in order, as stretches of its text and the rolls between them. The dice limit covers them all."""
    cup = Cup(source)
    pieces: list[str | Roll] = []
    position = 0
    # Every roll is read before any is made, so a slip in the last one wastes no dice.
    for start, end, expression in list(_find_rolls(text)):
        pieces += [text[position:start], roll_expression(expression, cup)]
        position = end
    return tuple(piece for piece in [*pieces, text[position:]] if piece != "")


def _find_rolls(text: str) -> Iterator[tuple[int, int, Expression]]:
    position = 0
    while match := _MARKUP.search(text, position):
        position = match.end()
        if match["unclosed"]:
            raise DiceError("An inline roll that opens with [[ must close with ]], and cannot hold another one.")
        if match["double"] is not None:
            yield match.start(), position, parse(match["double"])
        elif match["single"] and _means_dice(match["single"]):
            expression = parse(match["single"])
            if not expression.trailing_words:
                position = match.end("single") + 1
                yield match.start(), position, expression


def _means_dice(content: str) -> bool:
    """Single brackets also hold asides, so they are a roll only when they lead with dice and hold no prose."""
    spelt = plain(content)
    notation = re.sub(_LABEL, "", spelt).partition("#")[0]
    return bool(_STARTS_WITH_DICE.match(spelt)) and not _WORD_OF_PROSE.search(notation)
