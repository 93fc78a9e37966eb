"""A dragon's inner fire, and the greed that comes of too much. Its points are told only to the owner and the GM."""

from typing import Annotated, ClassVar

from pydantic import Field

from rules.common.telling import player_and_gm
from rules.engine import Character, Command, Draft, Reader, Refusal
from rules.engine.commands import Sender

from ..conflict.state import why_not_standing
from .sheet import MOST_POINTS, Dragon, Pony, player_sheet


def dragon_of(character: Character) -> tuple[Pony, Dragon]:
    sheet = player_sheet(character)
    if sheet.dragon is None:
        raise Refusal(f"{character.name} is not a dragon.")
    return sheet, sheet.dragon


def set_dragonheart(table: Draft, character: Character, points: int, **marks: bool) -> None:
    """Coming out of greed leaves a dragon spent."""
    sheet, dragon = dragon_of(table.character(character))
    changed = sheet.but(dragon=dragon.but(dragonheart=min(points, MOST_POINTS), **marks))
    words = f"{character.name} has {points} Dragonheart."
    if changed.greed:
        words += f" Greed is at stage {changed.greed}."
    elif player_sheet(table.before.character(character)).greed:
        changed = sheet.but(dragon=dragon.but(dragonheart=0, **marks))
        table.set_track(character, "willpower", 1)
        words = f"{character.name} comes out of greed, with 1 Willpower and no Dragonheart."
    table.update(character, sheet=changed)
    table.note(words, character, to=player_and_gm(character))


class Tempt(Command):
    character: int

    def decide(self, table: Draft) -> None:
        character = table.character(self.character)
        sheet, dragon = dragon_of(character)
        set_dragonheart(table, character, dragon.dragonheart + sheet.heart)


def most_to_kindle(table: Reader, character: Character) -> int:
    sheet, dragon = dragon_of(character)
    able = not dragon.kindled and not why_not_standing(table, character.id)
    return min(dragon.dragonheart, sheet.maximum("willpower")) if able else 0


def most_to_stoke(table: Reader, character: Character) -> int:
    sheet, dragon = dragon_of(character)
    room = sheet.maximum("willpower") - table.track(character, "willpower").current
    return 0 if dragon.stoked else max(0, min(dragon.dragonheart - sheet.heart, room))


def most_to_resist(table: Reader, character: Character) -> int:
    sheet, dragon = dragon_of(character)
    excess = dragon.dragonheart - sheet.maximum("willpower")
    return max(0, min(excess, table.track(character, "willpower").current))


DRAGONHEART_RULES = {
    "kindle": "Once a session, and not while sidelined: pay 1 Willpower, and add the points to every roll this scene.",
    "stoke": "Once a session: turn the points above your Heart into lost Willpower, one for one.",
    "resist_greed": "In greed, each point of Willpower that you pay removes one of Dragonheart.",
}


class SpendDragonheart(Command):
    sender: ClassVar[Sender] = "player"

    character: int
    points: Annotated[int, Field(ge=1, le=MOST_POINTS)]

    def left(self, character: Character, most: int) -> int:
        if self.points > most:
            limit = f"The most now is {most}." if most else "That cannot be done now."
            raise Refusal(f"{limit} {DRAGONHEART_RULES[self.slug]}")
        return dragon_of(character)[1].dragonheart - self.points


class Kindle(SpendDragonheart):
    def decide(self, table: Draft) -> None:
        character = table.actor(self.character)
        left, sheet = self.left(character, most_to_kindle(table, character)), player_sheet(character)
        table.update(character, sheet=sheet.but(bonuses=sheet.bonuses.but(dragonheart=self.points)))
        table.move_track(character, "willpower", -1)
        table.note(f"{character.name} kindles their Dragonheart: +{self.points} this scene.", character)
        set_dragonheart(table, character, left, kindled=True)


class Stoke(SpendDragonheart):
    def decide(self, table: Draft) -> None:
        character = table.actor(self.character)
        left = self.left(character, most_to_stoke(table, character))
        table.move_track(character, "willpower", self.points)
        table.note(f"{character.name} stokes their Dragonheart into Willpower.", character)
        set_dragonheart(table, character, left, stoked=True)


class ResistGreed(SpendDragonheart):
    def decide(self, table: Draft) -> None:
        character = table.actor(self.character)
        left = self.left(character, most_to_resist(table, character))
        table.move_track(character, "willpower", -self.points)
        set_dragonheart(table, character, left)
