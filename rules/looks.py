"""The choices that a portrait is drawn from, and the short code that stores them."""

from string import ascii_lowercase
from typing import Annotated, NamedTuple

from pydantic import AfterValidator


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


SKINS = _words("porcelain sand honey bronze chestnut ebony")
COATS = _words("snow cream butter peach rose lilac sky mint teal leaf coral tan cocoa ash slate midnight")
DYES = _words("red orange gold lime green aqua blue navy violet pink blush white silver brown auburn black")
ICONS = _words("none star heart moon sun bolt flower leaf drop flame gem note book cog key cloud cake shield")


class Look(NamedTuple):
    kind: str
    coat: str
    mane: str
    hair: str
    streak: str
    eyes: str
    mood: str
    horn: str
    wings: str
    marking: str
    hat: str
    glasses: str
    collar: str
    mark: str
    trim: str  # two small icons beside the cutie mark
    paint: str  # the cutie mark's colour
    backdrop: str

    @property
    def code(self) -> str:
        return "".join(ascii_lowercase[CHOICES[part].index(choice)] for part, choice in self._asdict().items())

    def offered(self, part: str) -> tuple[str, ...]:
        """The choices that can be drawn for this kind of creature."""
        usual = COATS if part == "coat" else CHOICES[part]
        return NARROWER.get(self.kind, {}).get(part, usual)

    def but(self, **changes: str) -> "Look":
        """A changed copy, in which any choice that its kind does not have gives way to one that it has."""
        look = Look(**self._asdict() | changes)
        return Look(*(look._nearest(part, choice) for part, choice in look._asdict().items()))

    def _nearest(self, part: str, choice: str) -> str:
        offered = self.offered(part)
        if choice in offered:
            return choice
        return "none" if "none" in offered else offered[CHOICES[part].index(choice) % len(offered)]


# A code has a letter for each part: its choice's place in the list. Codes are stored, so add only at a list's end.
CHOICES = {
    "kind": _words("pony donkey dragon griffon hound monster person"),
    "coat": COATS + SKINS,
    "mane": _words("swoop curls spiky braid bob waves buns ponytail mohawk shaggy none"),
    "hair": DYES,
    "streak": DYES,
    "eyes": DYES,
    "mood": _words("happy grinning laughing winking calm brave shy amazed sly fierce"),
    "horn": _words("none unicorn swept bull antlers"),
    "wings": _words("none feathered leathery"),
    "marking": _words("none freckles blaze spots stripes scales scar"),
    "hat": _words("none bow flowers tiara wizard straw goggles helmet bandage"),
    "glasses": _words("none round shades eyepatch"),
    "collar": _words("none scarf bandana bell pearls spikes armour"),
    "mark": ICONS,
    "trim": ICONS,
    "paint": DYES,
    "backdrop": _words("sunrise meadow sky candy lavender lagoon dusk night rust ruin"),
}
NARROWER = {
    "person": {
        "coat": SKINS,
        "mane": _words("swoop curls spiky braid bob waves buns ponytail"),
        "horn": ("none",),
        "marking": _words("none freckles scar"),
        "collar": ("none",),
        "trim": ("none",),
    },
    "monster": {"mane": ("none",), "collar": ("none",), "marking": _words("none freckles blaze spots stripes scar")},
    "dragon": {"mane": _words("none spiky mohawk shaggy swoop curls")},
    "griffon": {"mane": _words("none spiky mohawk shaggy swoop curls")},
}


def look_in(code: str) -> Look:
    places = [ascii_lowercase.find(letter) for letter in code]
    chosen = [choices[at] for choices, at in zip(CHOICES.values(), places, strict=False) if 0 <= at < len(choices)]
    if not len(code) == len(chosen) == len(CHOICES):
        raise ValueError("That is not a portrait that this Paddock can draw.")
    return Look(*chosen).but()


# Blank until someone chooses, and the look then follows the character's name and race.
LookCode = Annotated[str, AfterValidator(lambda code: code and look_in(code).code)]
