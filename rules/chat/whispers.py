"""Who a whisper is for, from the name that it starts with."""

import re
from itertools import islice
from typing import Literal, NamedTuple

from rules.engine import Audience, Refusal, Seat, View, normalise_name
from rules.engine.text import NAME_LIMIT

Addressee = int | Literal["gm"]
QUOTED = re.compile(r"""["“]([^"”]+)["”][:,]?(.*)""", re.DOTALL)
NAME_PIECE = re.compile(r"[\w'’]+(?:-[\w'’]+)*|\S")  # a name can end after any of these
LONGEST_TYPED = 4 * NAME_LIMIT  # with stray spaces and combining marks
AFTER_NAME = re.compile(r"[,:;.!?…–—]+|\s*[-–—]+\s")


class Listeners(NamedTuple):
    audience: Audience | None = None
    name: str = ""


def listeners_for(view: View, to: Addressee) -> Listeners:
    own = view.find(Seat, view.seat_id or 0)
    if to == "gm":
        return Listeners(Audience(gm=True, seats=(own.id,)), "the GM")
    seat = view.find(Seat, to)
    if seat.removed:
        raise Refusal(f"{seat.name} has left the table.")
    if own.witnesses:
        raise Refusal("Your whispers are sealed until another player confirms that it is you. /w GM still works.")
    return Listeners(Audience(seats=(own.id, seat.id)), seat.name)


def _names(view: View) -> dict[str, set[Addressee]]:
    """Those who have gone count too, or a whisper to "Star Petal" would fall to Star once she had left."""
    gone: dict[str, set[Addressee]] = {normalise_name(each.name): {each.seat or "gm"} for each in view.retired}
    gone |= {normalise_name(seat.name): {seat.id} for seat in view.children(Seat, True)}
    here: dict[str, set[Addressee]] = {normalise_name(seat.name): {seat.id} for seat in view.seats}
    for character in (*view.cast, *view.elsewhere):
        here.setdefault(normalise_name(character.name), set()).add(character.seat or "gm")
    return gone | here | {"gm": {"gm"}}


def _addressed(view: View, name: str, to: Addressee) -> Listeners:
    """A seat may play many characters, so a whisper to one of them says which: "Star Gazer (the GM)"."""
    audience, seat = listeners_for(view, to)
    for character in () if name in ("gm", normalise_name(seat)) else (*view.cast, *view.elsewhere, *view.retired):
        if (character.seat or "gm") == to and normalise_name(character.name) == name:
            return Listeners(audience, f"{character.name} ({seat})")
    return Listeners(audience, seat)


def split_whisper(view: View, text: str) -> tuple[Listeners, str]:
    """Splits "Star Petal hello" after the longest name that it starts with. Quotes settle any doubt."""
    names = _names(view)
    if quoted := QUOTED.match(text):
        splits = [(quoted[1], quoted[2])]
    else:
        ends = [piece.end() for piece in islice(NAME_PIECE.finditer(text), NAME_LIMIT + 1)]
        splits = [(text[:end], text[end:]) for end in reversed(ends) if end <= LONGEST_TYPED]
    for name, rest in splits:
        for key in (normalise_name(name), normalise_name(name.removeprefix("@"))):
            if key in names:
                mark = AFTER_NAME.match(rest)
                listeners = _addressed(view, key, _the_one(view, name, names[key]))
                return listeners, rest[mark.end() if mark else 0 :].strip()
    seated = ", ".join(seat.name for seat in view.seats if seat.id != view.seat_id)
    raise Refusal(f"Whisper to whom? Write /w, a name, then the message. At the table: {seated or 'only you'}.")


def _the_one(view: View, name: str, meant: set[Addressee]) -> Addressee:
    others = meant - {view.seat_id, "gm" if view.is_gm else None} or meant
    if len(others) > 1:
        either = " or ".join(sorted(listeners_for(view, each).name for each in others))
        raise Refusal(f"“{name}” could reach {either}. Choose who hears it from the list by the message box.")
    return next(iter(others))
