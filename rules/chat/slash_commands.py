"""Reads a message's slash commands. Each one that starts a line starts a section, with its own audience."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Literal, NamedTuple

from rules.engine import GM_ALONE, Refusal, View, normalise_name
from rules.engine.text import INVISIBLE

from .whispers import Listeners, listeners_for, split_whisper

Manner = Literal["out_of_character", "in_character", "narration", "action"]

MAX_SECTIONS = 20
HELP = "Try /r, /gr, /br, /w, /me or /ooc, or start the line with // to send a slash."
WHISPER, GM_ROLL, BLIND_ROLL = ("w", "whisper"), ("gr", "gmr", "gmroll"), ("br", "blindroll")
SECRET = frozenset((*WHISPER, *GM_ROLL, *BLIND_ROLL))

_BREAKS = "\n\x85\u2028\u2029"
_SPACE = rf"[^\S{_BREAKS}]"
_LINE_START = rf"(?<![^{_BREAKS}])(?:{_SPACE}|{INVISIBLE.pattern})*+"
# Wide, because a whisper that is not known for one is said aloud: full-width keys and a slip to "\w" count too.
_COMMAND = rf"(?:[/\uff0f]{_SPACE}*+|\\(?=[wW]\s))(?P<word>[^\W\d_]+)"
COMMAND = re.compile(rf"{INVISIBLE.pattern}*{_COMMAND}")
# A command, an escaped one, or a fence, at the start of a line.
LINE = re.compile(rf"{_LINE_START}(?:(?P<escape>/(?=[/\uff0f]))?{_COMMAND}|(?P<fence>```+(?=[^`\n]*$)|~~~+))", re.M)


class Section(NamedTuple):
    text: str
    listeners: Listeners
    manner: Manner | None = None
    is_roll: bool = False


def read_message(view: View, text: str, listeners: Listeners) -> list[Section]:
    """`listeners` hear each section that names no others. Raises `Refusal` if any section is wrong."""
    typed = list(islice(_split(text), MAX_SECTIONS + 1))
    if len(typed) > MAX_SECTIONS:
        raise Refusal(f"A message can have at most {MAX_SECTIONS} parts. Send it as two.")
    sections = [_read(view, each, listeners) for each in typed]
    for section in sections:
        if not section.text and not section.is_roll:
            name = section.listeners.name
            raise Refusal(f"Write your whisper to {name}." if name else "Write something first.")
    return sections


def secret_commands(text: str) -> set[str]:
    """The lines that would be whispered or rolled in secret, if the text were sent as a message."""
    lines = (line for line in _command_lines(text) if not line["escape"])
    secret = (line for line in lines if _word_and_rest(line["word"], text[line.end() : line.end() + 1])[0] in SECRET)
    return {text[line.start() : line.end() + 60].partition("\n")[0].strip() for line in secret}


def _command_lines(text: str) -> list[re.Match[str]]:
    """Those outside fenced code. A fence that is never closed shelters nothing, or it would expose a whisper."""
    lines: list[re.Match[str]] = []
    fence, before_fence = "", 0
    for line in LINE.finditer(text):
        if not line["fence"]:
            lines.append(line)
        elif not fence:
            fence, before_fence = line["fence"], len(lines)
        elif line["fence"].startswith(fence):
            fence = ""
            del lines[before_fence:]
    return lines


def _split(text: str) -> Iterator[str]:
    """An escape on the first line is left for `_read`."""
    section, position = "", 0
    for line in _command_lines(text):
        if not line["escape"]:
            section += text[position : line.start()]
            if INVISIBLE.sub("", section).strip():
                yield section.strip()
            section, position = "", line.end() - len(INVISIBLE.sub(" ", line[0]).lstrip())
        elif line.start():
            section += text[position : line.start("escape")]
            position = line.end("escape")
    yield section + text[position:]


def _word_and_rest(typed: str, rest: str) -> tuple[str, str]:
    word, rest = normalise_name(typed), rest.strip()
    if word in ("rd", "grd", "brd") and rest[:1].isdigit():  # "/rd20"
        return word[:-1], f"d{rest}"
    return word, rest


def _read(view: View, text: str, listeners: Listeners) -> Section:
    command = COMMAND.match(text)
    if command is None:
        return Section(text[1:] if text.startswith("//") else text, listeners)
    word, rest = _word_and_rest(command["word"], text[command.end() :])
    if word in ("r", "roll"):
        return Section(rest, listeners, is_roll=True)
    if word in GM_ROLL:
        return Section(rest, listeners_for(view, "gm"), is_roll=True)
    if word in BLIND_ROLL:
        return Section(rest, Listeners(GM_ALONE, "the GM alone"), is_roll=True)
    if word in ("me", "em"):
        return Section(rest, listeners, "action")
    if word == "ooc":
        return Section(rest, listeners, "out_of_character")
    if word in WHISPER:
        listeners, rest = split_whisper(view, rest)
        if (inner := COMMAND.match(rest)) and normalise_name(inner["word"]).startswith("w"):
            raise Refusal("A whisper goes to one seat at a time.")
        return _read(view, rest, listeners)
    raise Refusal(f"There is no /{word[:20]} command. {HELP}")
