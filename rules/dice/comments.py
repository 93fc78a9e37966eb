"""Tells a comment from a slip in the notation, so that no part of a roll is silently left out."""

import re

from rules.dice.limits import DiceError
from rules.dice.terms import DIE

_LETTER = r"[^\W\d]"
MODIFIER_WORD = (
    rf"(?:(?:k[hl]?|d[hl]|x)+|d|r[or]?|xo)(?!{_LETTER}|[-'’]{_LETTER})"
    r"|(?:c[sf]|min|max)[\d<>=]|(?:keep|drop) *(?:\d|high|low)|!"
)
_DICE = rf"\d*{DIE}(?!(?<=f){_LETTER})"

# The first that matches the text after the expression names the slip.
_SLIPS = {
    r" *[)}]": "“{0}” closes a bracket that was never opened.",
    r" *[\[\]]": "“{0}” is not a label. Give a term one label in square brackets, as in 2d6[fire].",
    r"[.,]\d": "Use whole numbers without separators. For a half, divide by 2.",
    r" *(?:x *[\d(]|times +\d)": "Write * to multiply, as in 1d6*2. To explode, x touches its die, as in 1d6x.",
    r" *[<>=≥≤]": "To count successes, >= or <= touches its dice, as in 5d10>=8. For a comment, put # before “{0}”.",
    rf"\W*(?:{_DICE}|\d+(?!\d|st|nd|rd|th)|(?:plus|minus) +\d)": (
        "An operator such as + is missing before “{0}”. If that is a comment, put # before it."
    ),
    rf" *(?:{MODIFIER_WORD})": (
        "“{0}” looks like a modifier, which must touch its dice, as in 4d6dl1. If it is a comment, put # before it."
    ),
    r"\S": "“{0}” is not dice notation. If it is a comment, put a space or # before it.",
    rf".*(?:[-+*/][ (]*{_DICE}|\+ +\d|(?:\+| [-*/]) *\d+ *$)": (
        "“{0}” would not be rolled. Put labels in square brackets, as in 1d8[fire]+2, or put # before a comment."
    ),
}


def read_comment(typed: str, plain: str) -> str:
    """The comment in what follows an expression, given as typed and in plain spelling, with the space before it."""
    if plain.lstrip().startswith("#"):
        return typed[plain.index("#") + 1 :].strip()
    for pattern, message in _SLIPS.items():
        if re.match(pattern, plain):
            raise DiceError(message.format(typed.strip()))
    return typed.strip()
