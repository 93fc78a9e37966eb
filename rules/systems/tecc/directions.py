"""Reading the directions that a director writes into a post: [Roll 12 or higher to find the trail.]"""

import re
import unicodedata
from collections.abc import Iterator

from rules.engine import Refusal, fold
from rules.engine.text import LINE_LIMIT, NAME_LIMIT

from .lists import Attribute, Lists, Skill
from .rolls import Terms
from .targets import HIGHEST_TARGET, band_of

Names = dict[str, Attribute | Skill]

HIGHEST_PENALTY = 99
EXAMPLES = (
    "Write [Roll 12 or higher to find the trail.], [Roll Sneaking 12 or higher to slip past.] "
    "or [Roll Strength +3 to lift it.] To keep it as text, put a \\ before the bracket."
)

BRACKETS = re.compile(
    r"""
      \\. | (?P<ticks>`+)[^`]*`+                                        # an escape, or code
    | \[[\s*_]*roll(?![^\W\d]):?(?P<words>[^\[\]]*)(?P<closed>\](?P<link>\(https?:)?)?
    """,
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
OR_HIGHER = r"or ?(?:higher|more|better|above|greater|over)\b"
PURPOSE = r"(?:[ ,:;.!–—-]*(?:\bto\b|:) ?(?P<doing>.*?))?[ .!*_]*"
TARGET = re.compile(
    rf"(?:(?P<before>.+?)[ ,:]+)??(?:an? )?(?P<number>[0-9]{{1,9}}) ?(?:\+|{OR_HIGHER})"
    rf"(?: (?:with|on|using|in) (?P<after>.+?))??{PURPOSE}",
    re.IGNORECASE,
)
TRIES_TO_BE_ONE = re.compile(rf"\d|\b(?:{OR_HIGHER}|or (?:lower|less|under))", re.IGNORECASE)
PENALTY = re.compile(rf"(?: ?(?P<number>[-+] ?[0-9]{{1,9}}))?{PURPOSE}", re.IGNORECASE)


def brackets_in(text: str) -> Iterator[tuple[str, bool]]:
    """The words after each "[Roll", and whether the bracket closes."""
    for match in BRACKETS.finditer(unicodedata.normalize("NFKC", text)):
        if match["words"] is not None and not match["link"]:
            yield " ".join(match["words"].replace("−", "-").split()), bool(match["closed"])


def names_in(lists: Lists) -> Names:
    return {fold(each.name): each for each in lists.rollable}


def directions_in(text: str, lists: Lists) -> Iterator[tuple[str, Terms]]:
    """The words of each, and what they ask for. Raises `Refusal`."""
    names = names_in(lists)
    for words, closed in brackets_in(text):
        if terms := read_direction(words, names, closed=closed):
            yield words, terms


def read_direction(words: str, names: Names, *, closed: bool) -> Terms | None:
    """None for an aside, such as [Roll the credits]."""
    if not closed:
        if TRIES_TO_BE_ONE.search(words[:LINE_LIMIT]):
            raise _unreadable(words, "has no closing bracket")
        return None
    if len(words) > LINE_LIMIT:
        raise _unreadable(words, f"is longer than {LINE_LIMIT} characters")
    opening = _opening_name(words, names)
    if opening and isinstance(opening[0], Attribute) and (match := PENALTY.fullmatch(opening[1])):
        penalty = int((match["number"] or "0").replace(" ", ""))
        if abs(penalty) > HIGHEST_PENALTY:
            raise _unreadable(words, f"has a penalty past {HIGHEST_PENALTY}")
        return Terms(doing=_sentence(match["doing"]), using=opening[0].key, penalty=penalty)
    if match := TARGET.fullmatch(words):
        target = int(match["number"])
        if target > HIGHEST_TARGET:
            raise _unreadable(words, f"has a target past {HIGHEST_TARGET}")
        skill = _skill(words, match["before"] or match["after"], names)
        return Terms(doing=_sentence(match["doing"]), using=skill, target=target, difficulty=band_of(target).name)
    if opening or TRIES_TO_BE_ONE.search(words):
        raise _unreadable(words, "cannot be read as a check")
    return None


def _opening_name(words: str, names: Names) -> tuple[Attribute | Skill, str] | None:
    """The longest attribute or skill that the words start with, and the rest of them."""
    for end in reversed([each.start() for each in re.finditer(r"(?<=\S)(?!\w)", words[: NAME_LIMIT + 1])]):
        if named := names.get(fold(words[:end])):
            return named, words[end:]
    return None


def _skill(words: str, name: str | None, names: Names) -> str:
    if name is None or name.lower() in ("a", "an"):
        return ""
    named = names.get(fold(name))
    if named is None:
        raise _unreadable(words, f"names “{name}”, which is not on the skill list")
    if isinstance(named, Attribute):
        raise _unreadable(words, f"gives {named.name} a target, but an attribute roll takes a penalty")
    return named.key


def _sentence(doing: str | None) -> str:
    return doing[:1].upper() + doing[1:] if doing else ""


def _unreadable(words: str, why: str) -> Refusal:
    return Refusal(f"“[Roll {words[:40]}{'…' if words[40:] else ''}]” {why}. {EXAMPLES}")
