"""A spreadsheet's cell as the value that a form would have sent."""

import re
from decimal import Decimal

from rules.engine import Refusal, normalise_name
from vtt.templating.form_fields import FormField

TICKS = {"yes": True, "y": True, "true": True, "x": True, "✓": True, "1": True}
TICKS |= {"no": False, "n": False, "false": False, "-": False, "0": False}
NUMBER = re.compile(r"([-+]?)(\d*|[1-9]\d{0,2}([,. '])\d{3}(?:\3\d{3})*)(?:(?!\3)[.,](\d+))?")
SCIENTIFIC = re.compile(r"[-+]?\d([.,]\d+)?e[-+]?\d\d?")
EITHER_WAY = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")


def bare(text: str) -> str:
    """Headings and choices match whatever their case, spacing and punctuation."""
    return re.sub(r"[\W_]", "", normalise_name(text))


def value_of(text: str, field: FormField, delimiter: str) -> object:
    if field.control == "select":
        return choice_of(text, field.label, field.options)
    if field.control == "toggle":
        if normalise_name(text) not in TICKS:
            raise Refusal(f"{field.label} should be yes or no, not “{text[:60]}”.")
        return TICKS[normalise_name(text)]
    return _number(text, field.label, delimiter) if field.control == "number" else text


def spelling(text: str) -> str:
    """The same for British and American spellings, and for a singular and its plural."""
    word = bare(text).replace("our", "or").replace("ence", "ense").replace("grey", "gray")
    return re.sub(r"ies$", "y", word).removesuffix("s").replace("ammunition", "ammo")


def matching(text: str, options: list[tuple[object, str]]) -> object | None:
    """The one option that the text names, by its key, its label, or a side of a label like "Food or remedy"."""
    for spell in (normalise_name, bare, spelling):  # "+1" and "-1" differ only in what `bare` drops
        matches = [key for key, words in options if spell(text) in map(spell, (str(key), words, *words.split(" or ")))]
        if len(matches) == 1 and (spell is normalise_name or not text.startswith(("-", "−"))):
            return matches[0]
    return None


def choice_of(text: str, label: str, options: list[tuple[object, str]]) -> object:
    if (key := matching(text, options)) is None:
        raise Refusal(f"{label} cannot be “{text[:60]}”. Choose from: {', '.join(words for _, words in options)}.")
    return key


def _number(text: str, label: str, delimiter: str) -> str:
    typed = normalise_name(text).replace("−", "-")
    if SCIENTIFIC.fullmatch(typed):
        return f"{Decimal(typed.replace(',', '.')):f}"
    if EITHER_WAY.fullmatch(typed):
        if delimiter != ",":  # a spreadsheet that separates with commas has a point for decimals
            raise Refusal(f"{label} “{text}” could be thousands or a fraction. Write thousands with no separator.")
        return typed.replace(",", "")
    match = NUMBER.fullmatch(typed)
    if match is None or not (match[2] or match[4]):
        raise Refusal(f"{label} should be a number, not “{text[:60]}”.")
    whole = re.sub(r"\D", "", match[2]) or "0"
    return f"{match[1]}{whole}.{match[4] or 0}"
