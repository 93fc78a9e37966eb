"""What a pony's race gives with the cutie mark: at birth for most, and later for a Blank Flank."""

from rules.common.lists import named

from .sheet import Magic, Pony, Wings
from .spells import TELEKINESIS, Aspect

FIRST_ASPECTS: tuple[Aspect, ...] = ("Animate", "Telekinesis")


def flight_points(heart: int, *, prodigy: bool) -> int:
    return max(1, heart - 2) if prodigy else heart


def with_aspects(sheet: Pony, *aspects: Aspect) -> Pony:
    """Telekinesis brings its spell with it."""
    magic = sheet.magic or Magic()
    due = "Telekinesis" in aspects and not named(sheet.spells, TELEKINESIS.name)
    spells = (TELEKINESIS, *sheet.spells) if due else sheet.spells
    return sheet.but(magic=magic.but(aspects=tuple(dict.fromkeys((*magic.aspects, *aspects)))), spells=spells)


def newborn(sheet: Pony) -> Pony:
    if sheet.race == "pegasus":
        return sheet.but(wings=Wings(aerobatics=sheet.body))
    return sheet.but(magic=Magic()) if sheet.race == "unicorn" else sheet


def awakened(sheet: Pony) -> Pony:
    prodigy, sheet = bool(sheet.crusade and sheet.crusade.prodigy), sheet.but(crusade=None)
    if sheet.wings:
        points = flight_points(sheet.heart, prodigy=prodigy)
        return sheet.but(wings=sheet.wings.but(weathercraft=sheet.mind, points=points))
    if sheet.magic:
        magic = sheet.magic.but(aspect_points=sheet.mind, spell_points=2 * sheet.mind)
        return with_aspects(sheet.but(magic=magic), *FIRST_ASPECTS)
    return sheet
