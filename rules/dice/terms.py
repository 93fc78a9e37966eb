"""Reads a dice term, such as 4d6ro1kh3, and the modifiers on it or on a group."""

import re
from dataclasses import dataclass

from rules.dice.limits import MAX_MODIFIERS, DiceError, read_number
from rules.dice.other_rollers import advice_for
from rules.dice.results import Sides

DIE = r"d(?:[0-9]+|%|f)"

_TERM = re.compile(rf"(\d*)({DIE})(.*)")
_MODIFIER = re.compile(
    r"(?P<select>k[hl]?|d[hl])(?P<count>\d*)"
    r"|(?P<again>!|x|ro|rr)(?:(?P<comparison>[<>]?=)?(?P<face>-?\d+))?"
    r"|(?P<success>[<>]=)(?P<target>-?\d+)"
)
BARE_D = (
    "A bare d does not say which dice to drop. Write dl{0} touching the dice for the lowest or dh{0} for the highest, "
    "or put + between two kinds of dice."
)
# Spellings whose meaning depends on the tabletop a player learnt them on. Guessing would give wrong totals.
_AMBIGUOUS = {
    r"(?<!r)r(?![or])((?:[<>]?=)?-?\d+)?(?![a-z<>])": (
        "A bare r means different things on other tabletops. "
        "Write ro to reroll once, as in ro{0}, or rr to keep rerolling, as in rr{0}. ro<=2 rerolls 2 or less."
    ),
    r"(?<![a-z])d(\d+)?(?![a-z])": BARE_D,
    r"x(\d+)": "x{0} could mean two things. Write *{0} to multiply, or !{0} to explode on {0}.",
    r"([!x]{2})": "{0} means different things on other tabletops. Write a single ! to explode.",
}


@dataclass(frozen=True)
class Faces:
    """The faces that a modifier acts on."""

    comparison: str
    face: int

    def __contains__(self, face: int) -> bool:
        return face == self.face or self.comparison == (">=" if face > self.face else "<=")

    def __str__(self) -> str:
        return f"{self.face}" + {"=": "", ">=": " or more", "<=": " or less"}[self.comparison]


@dataclass(frozen=True)
class Select:
    keep: bool
    highest: bool
    count: int

    def __str__(self) -> str:
        return f"{'keep' if self.keep else 'drop'} {'highest' if self.highest else 'lowest'} {self.count}"

    def losers(self, values: dict[int, int]) -> list[int]:
        """The positions to drop, given the value at each position still in play."""
        ranked = sorted(values, key=values.__getitem__, reverse=self.highest)
        return ranked[self.count :] if self.keep else ranked[: self.count]


@dataclass(frozen=True)
class Explode:
    faces: Faces

    def __str__(self) -> str:
        return f"explode on {self.faces}"


@dataclass(frozen=True)
class Reroll:
    faces: Faces
    once: bool

    def __str__(self) -> str:
        return f"reroll {self.faces} once" if self.once else f"keep rerolling {self.faces}"


@dataclass(frozen=True)
class CountSuccesses:
    faces: Faces

    def __str__(self) -> str:
        return f"count {self.faces}"


Modifier = Select | Explode | Reroll | CountSuccesses


@dataclass(frozen=True)
class Term:
    count: int
    sides: Sides
    modifiers: tuple[Modifier, ...]


def faces_of(sides: Sides) -> range:
    return range(-1, 2) if sides == "F" else range(1, sides + 1)


def read_term(text: str) -> Term:
    _, digits, die, modifiers, _ = _TERM.split(text)
    count = read_number(digits or "1")
    sides: Sides = "F" if die == "df" else read_number(die[1:].replace("%", "100"))
    if count == 0:
        raise DiceError(f"{text} rolls no dice. Roll at least one.")
    if sides == 0:
        raise DiceError(f"{text} has no sides. A die needs at least one.")
    return Term(count, sides, read_modifiers(modifiers, faces_of(sides)))


def read_modifiers(text: str, die: range | None) -> tuple[Modifier, ...]:
    """`die` is the faces of the dice being modified, or None for a group, which has only totals."""
    if not text:
        return ()
    if advice := advice_for(text):
        raise DiceError(advice)
    _refuse_ambiguous(text)
    modifiers: list[Modifier] = []
    position = 0
    while position < len(text):
        match = _MODIFIER.match(text, position)
        if not match:
            raise DiceError(
                f"“{text[position:]}” is not a modifier. Use k, kh, kl, dh, dl, !, ro, rr, or >= or <= with a number, "
                "or put # before a comment."
            )
        modifiers.append(_modifier(match, die))
        position = match.end()
    if len(modifiers) > MAX_MODIFIERS:
        raise DiceError(f"Dice or a group can have at most {MAX_MODIFIERS} modifiers.")
    if sum(isinstance(modifier, CountSuccesses) for modifier in modifiers) > 1:
        raise DiceError("Dice can count successes only once. Keep one >= or <=.")
    return tuple(modifiers)


def _refuse_ambiguous(text: str) -> None:
    for pattern, message in _AMBIGUOUS.items():
        if match := re.search(pattern, text):
            raise DiceError(message.format(match[1] or 1))
    if match := re.search(r"((?<!r)r)?([<>])(-?\d+)", text):
        reroll, sign, face = "ro" if match[1] else "", match[2], read_number(match[3])
        strict = face + 1 if sign == ">" else face - 1
        raise DiceError(
            f"A bare {sign} means different things on other tabletops. "
            f"Write {reroll}{sign}={face} to include {face}, or {reroll}{sign}={strict} to leave it out."
            + (" ro rerolls once, and rr keeps rerolling." if reroll else "")
        )


def _modifier(match: re.Match[str], die: range | None) -> Modifier:
    if name := match["select"]:
        return Select(keep=name[0] == "k", highest=name[-1] != "l", count=read_number(match["count"] or "1"))
    if match["success"]:
        return CountSuccesses(Faces(match["success"], read_number(match["target"])))
    if die is None:
        raise DiceError("A group cannot explode or reroll. Put the modifier on the dice inside it, as in {d8!,d6!}kh1.")
    return _roll_again(match, die)


def _roll_again(match: re.Match[str], die: range) -> Explode | Reroll:
    name = match["again"]
    explodes = name in ("!", "x")
    if not explodes and not match["face"]:
        raise DiceError(f"Say which faces {name} rerolls, as in {name}1 or {name}<=2.")
    faces = Faces(match["comparison"] or "=", read_number(match["face"]) if match["face"] else die[-1])
    if name != "ro" and die[0] in faces and die[-1] in faces:
        verb = "explodes" if explodes else "rerolls"
        raise DiceError(f"“{match[0]}” {verb} every face of that die, so it would never stop. Leave a face out.")
    return Explode(faces) if explodes else Reroll(faces, once=name == "ro")
