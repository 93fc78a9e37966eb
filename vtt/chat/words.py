"""Text as search reads it: words without case or accents."""

import re
import unicodedata

from rules.engine import normalise_name

LONGEST = 40
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"  # Thai, kana and Han, where each character counts as a word
WORD = re.compile(rf"[^\W_{_UNSPACED}]+|[{_UNSPACED}]")
_ACCENTS = re.compile("[\u0300-\u036f\u0591-\u05c7\u064b-\u065f]")
_PLAIN_LETTERS = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i"})


def words_of(text: str) -> list[str]:
    bare = _ACCENTS.sub("", unicodedata.normalize("NFD", normalise_name(text))).translate(_PLAIN_LETTERS)
    return [word[:LONGEST] for word in WORD.findall(unicodedata.normalize("NFC", bare))]
