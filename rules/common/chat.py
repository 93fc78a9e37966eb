"""What is typed into the composer: speech, narration, whispers and loose rolls."""

import re
from typing import Literal, NamedTuple

from rules.dice import Roll, roll, split_inline
from rules.engine import GM_ALONE, Audience, Command, Draft, Event, Prose, Refusal, Seat, Who, fold

Manner = Literal["out_of_character", "in_character", "narration", "action"]
HELP = "Try /r, /gr, /br, /w, /me or /ooc, or start with // to send a slash."
SLASH = re.compile(r"/\s*([a-z]+)(.*)", re.DOTALL | re.IGNORECASE)
QUOTED = re.compile(r"""["“]([^"”]+)["”][:,]?(.*)""", re.DOTALL)
LONGEST_NAME = 30  # words


class Said(Event):
    author: Who
    speaker: Who
    manner: Manner
    parts: tuple[str | Roll, ...]
    whispered_to: str = ""

    @property
    def topics(self) -> tuple[str, ...]:
        fits = {
            "story": self.manner != "out_of_character",
            "rolls": any(isinstance(part, Roll) for part in self.parts),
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


class Listeners(NamedTuple):
    audience: Audience | None = None
    name: str = ""


class Say(Command):
    sender = "player"
    undoable = False

    text: Prose
    voice: int | Literal["self", "narrator"] = "self"
    to: int | Literal["gm"] | None = None

    def decide(self, table: Draft) -> None:
        listeners = Listeners() if self.to is None else _listeners(table, self.to)
        self._run(table, self.text, listeners)

    def _run(self, table: Draft, text: str, listeners: Listeners) -> None:
        slash = SLASH.fullmatch(text)
        if slash is None:
            self._say(table, text[1:] if text.startswith("//") else text, listeners)
            return
        word, rest = slash[1].lower(), slash[2].strip()
        if word in ("rd", "grd", "brd") and rest[:1].isdigit():  # "/rd20"
            word, rest = word[:-1], f"d{rest}"
        match word:
            case "r" | "roll":
                self._roll(table, rest, listeners)
            case "gr" | "gmr" | "gmroll":
                self._roll(table, rest, _listeners(table, "gm"))
            case "br" | "blindroll":
                self._roll(table, rest, Listeners(GM_ALONE, "the GM alone"))
                if not table.is_gm:
                    table.note("You rolled blind: only the GM sees it.", to=Audience(seats=(table.seat.id,)))
            case "me" | "em":
                self._say(table, rest, listeners, "action")
            case "ooc":
                self._say(table, rest, listeners, "out_of_character")
            case "w" | "whisper":
                to, rest = _addressee(table, rest)
                if SLASH.match(rest) and rest[1:].lstrip()[:1] in "wW":
                    raise Refusal("A whisper goes to one seat at a time.")
                self._run(table, rest, _listeners(table, to))
            case _:
                raise Refusal(f"There is no /{word[:20]} command. {HELP}")

    def _speaker(self, table: Draft) -> Who:
        if isinstance(self.voice, str):
            return table.seat.who
        return table.as_seen(table.actor(self.voice))

    def _roll(self, table: Draft, notation: str, listeners: Listeners) -> None:
        rolled = Rolled(speaker=self._speaker(table), roll=roll(notation, table.dice), whispered_to=listeners.name)
        if isinstance(self.voice, int):  # a hidden character may be heard, but its dice stay behind the screen
            rolled = rolled.but(speaker=table.character(self.voice).who)
        table.tell(rolled, to=listeners.audience)

    def _say(self, table: Draft, text: str, listeners: Listeners, manner: Manner | None = None) -> None:
        if not text:
            raise Refusal(f"Write your whisper to {listeners.name}." if listeners.name else "Write something first.")
        if self.voice == "narrator" and not table.is_gm:
            raise Refusal("Only the GM narrates.")
        manners: dict[object, Manner] = {"self": "out_of_character", "narrator": "narration"}
        manner = manner or manners.get(self.voice, "in_character")
        said = Said(
            author=table.seat.who,
            speaker=table.seat.who if manner == "out_of_character" else self._speaker(table),
            manner=manner,
            parts=split_inline(text, table.dice),
            whispered_to=listeners.name,
        )
        table.tell(said, to=listeners.audience)
        if listeners.audience is None:
            table.system.read_post(table, text)


def _listeners(table: Draft, to: int | Literal["gm"]) -> Listeners:
    if to == "gm":
        return Listeners(Audience(gm=True, seats=(table.seat.id,)), "the GM")
    seat = table.find(Seat, to)
    if seat.removed:
        raise Refusal(f"{seat.name} has left the table.")
    return Listeners(Audience(seats=(table.seat.id, seat.id)), seat.name)


def _addressee(table: Draft, text: str) -> tuple[int | Literal["gm"], str]:
    """Splits "Star Petal hello" after the longest name that it starts with. Quotes settle any doubt."""
    names: dict[str, int | Literal["gm"]] = {fold(each.name): each.seat for each in table.view.party if each.seat}
    names["gm"] = "gm"
    names |= {fold(seat.name): seat.id for seat in table.seats}
    if quoted := QUOTED.match(text):
        splits = [(quoted[1], quoted[2])]
    else:
        ends = [word.end() for word, _ in zip(re.finditer(r"\S+", text), range(LONGEST_NAME), strict=False)]
        splits = [(text[:end], text[end:]) for end in reversed(ends)]
    for name, rest in splits:
        for spelling in (name, name.removeprefix("@").rstrip(":,")):
            if fold(spelling) in names:
                return names[fold(spelling)], rest.strip()
    seated = ", ".join(seat.name for seat in table.seats if seat.id != table.seat_id)
    raise Refusal(f"Whisper to whom? Write /w, a name, then the message. At the table: {seated or 'only you'}.")
