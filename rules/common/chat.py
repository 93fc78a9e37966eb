"""What is typed into the composer: speech, narration, whispers and loose rolls."""

import re
from datetime import datetime
from random import Random
from typing import Literal, NamedTuple

from rules.dice import DiceError, Roll, roll, split_inline
from rules.engine import GM_ALONE, Audience, Command, Draft, Event, Prose, Record, Refusal, View, Who, fold
from rules.engine.text import INVISIBLE

from .whispers import Addressee, Listeners, addressee, listeners_for

Manner = Literal["out_of_character", "in_character", "narration", "action"]
HELP = "Try /r, /gr, /br, /w, /me or /ooc, or start with // to send a slash."
# Wide, because a whisper that is not known for one is said aloud: full-width keys and a slip to "\w" count too.
SLASH = re.compile(rf"{INVISIBLE.pattern}*(?:[/\uff0f]\s*|\\(?=w\s))([^\W\d_]+)(.*)", re.DOTALL | re.IGNORECASE)


class Version(Record):
    """A post as it read before an edit."""

    parts: tuple[str | Roll, ...]
    until: datetime


class Said(Event):
    author: Who
    speaker: Who
    manner: Manner
    parts: tuple[str | Roll, ...]
    whispered_to: str = ""
    earlier: tuple[Version, ...] = ()
    deleted_by: str = ""

    @property
    def rolls(self) -> tuple[Roll, ...]:
        return tuple(part for part in self.parts if isinstance(part, Roll))

    @property
    def topics(self) -> tuple[str, ...]:
        fits = {
            "story": self.manner != "out_of_character" and not self.deleted_by,
            "rolls": bool(self.rolls),
            "whispers": bool(self.whispered_to),
        }
        return tuple(topic for topic in fits if fits[topic])


class Rolled(Event):
    speaker: Who
    roll: Roll
    whispered_to: str = ""

    @property
    def topics(self) -> tuple[str, ...]:
        return ("rolls", "whispers") if self.whispered_to else ("rolls",)


class Message(NamedTuple):
    """What was typed, with its slash commands read."""

    text: str
    listeners: Listeners
    manner: Manner | None = None
    is_roll: bool = False


class Proof(NamedTuple):
    """A message as it would read. Only the notation of its rolls means anything."""

    parts: tuple[str | Roll, ...]
    manner: Manner
    whispered_to: str


class Say(Command):
    sender = "player"
    undoable = False

    text: Prose
    voice: int | Literal["self", "narrator"] = "self"
    to: Addressee | None = None

    def decide(self, table: Draft) -> None:
        message = self._message(table.view)
        if message.is_roll:
            self._roll(table, message)
        else:
            self._say(table, message)

    def preview(self, table: View) -> Proof:
        message, stand_ins = self._message(table), Random(0)

        def die(sides: int) -> int:
            return stand_ins.randint(1, sides)

        try:
            parts = (roll(message.text, die),) if message.is_roll else split_inline(message.text, die)
        except DiceError as error:
            raise Refusal(str(error)) from error
        return Proof(parts, self._manner(message), message.listeners.name)

    def _message(self, view: View) -> Message:
        message = _read(view, self.text, Listeners() if self.to is None else listeners_for(view, self.to))
        if not message.text and not message.is_roll:
            name = message.listeners.name
            raise Refusal(f"Write your whisper to {name}." if name else "Write something first.")
        return message

    def _manner(self, message: Message) -> Manner:
        manners: dict[object, Manner] = {"self": "out_of_character", "narrator": "narration"}
        return message.manner or manners.get(self.voice, "in_character")

    def _speaker(self, table: Draft) -> Who:
        if isinstance(self.voice, str):
            return table.seat.who
        return table.as_seen(table.actor(self.voice))

    def _roll(self, table: Draft, message: Message) -> None:
        audience, name = message.listeners
        rolled = Rolled(speaker=self._speaker(table), roll=roll(message.text, table.dice), whispered_to=name)
        if isinstance(self.voice, int):  # a hidden character may be heard, but its dice stay behind the screen
            rolled = rolled.but(speaker=table.character(self.voice).who)
        table.tell(rolled, to=audience)
        if audience == GM_ALONE and not table.is_gm:
            table.note("You rolled blind: only the GM sees it.", to=Audience(seats=(table.seat.id,)))

    def _say(self, table: Draft, message: Message) -> None:
        if self.voice == "narrator" and not table.is_gm:
            raise Refusal("Only the GM narrates.")
        manner = self._manner(message)
        said = Said(
            author=table.seat.who,
            speaker=table.seat.who if manner == "out_of_character" else self._speaker(table),
            manner=manner,
            parts=split_inline(message.text, table.dice),
            whispered_to=message.listeners.name,
        )
        table.tell(said, to=message.listeners.audience)
        if message.listeners.audience is None:
            table.system.read_post(table, message.text)


def _read(view: View, text: str, listeners: Listeners) -> Message:
    slash = SLASH.fullmatch(text)
    if slash is None:
        return Message(text[1:] if text.startswith("//") else text, listeners)
    word, rest = fold(slash[1]), slash[2].strip()
    if word in ("rd", "grd", "brd") and rest[:1].isdigit():  # "/rd20"
        word, rest = word[:-1], f"d{rest}"
    match word:
        case "r" | "roll":
            return Message(rest, listeners, is_roll=True)
        case "gr" | "gmr" | "gmroll":
            return Message(rest, listeners_for(view, "gm"), is_roll=True)
        case "br" | "blindroll":
            return Message(rest, Listeners(GM_ALONE, "the GM alone"), is_roll=True)
        case "me" | "em":
            return Message(rest, listeners, "action")
        case "ooc":
            return Message(rest, listeners, "out_of_character")
        case "w" | "whisper":
            to, rest = addressee(view, rest)
            if (inner := SLASH.match(rest)) and fold(inner[1]).startswith("w"):
                raise Refusal("A whisper goes to one seat at a time.")
            return _read(view, rest, listeners_for(view, to))
        case _:
            raise Refusal(f"There is no /{word[:20]} command. {HELP}")
