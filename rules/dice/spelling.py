"""Notation as keyboards and phones really type it."""

import unicodedata

_LOOK_ALIKES = {
    **dict.fromkeys("−‐‑‒–—➖", "-"),
    **dict.fromkeys("×✕✖∗·⋅", "*"),
    **dict.fromkeys("÷∕⁄➗", "/"),
    "➕": "+",
}


def plain(text: str) -> str:
    """Lower-case ASCII wherever there is an equivalent, one character for one, so positions still fit the original."""
    return "".join(map(_plain_character, text))


def _plain_character(character: str) -> str:
    if character.isspace() or unicodedata.category(character) == "Cf":
        return " "
    if character.isdecimal():
        return str(int(character))
    if "！" <= character <= "～":
        character = unicodedata.normalize("NFKC", character)
    return character.lower() if character.isascii() else _LOOK_ALIKES.get(character, character)
