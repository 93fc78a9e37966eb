"""Sheets. Stamina, Tokens of Friendship and bits are tracks."""

from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

from rules.engine import Character, Draft, Line, Name, Refusal, Sheet, View, normalise_name

from ..checks.dice import Size
from .talents import Talent, Trait, Tribe

Element = Literal["Honesty", "Kindness", "Laughter", "Generosity", "Loyalty", "Magic"]
ELEMENTS: tuple[Element, ...] = get_args(Element)
STAMINA, TOKENS, BITS = "stamina", "tokens", "bits"


class Creature(Sheet):
    body: Size
    mind: Size
    charm: Size
    crystal: bool = False
    talents: tuple[Talent, ...] = Field(default=(), max_length=40)

    def shown(self, view: View) -> Self:
        return self

    @model_validator(mode="after")
    def _each_talent_once(self) -> Self:
        titles = [normalise_name(each.title) for each in self.talents]
        for talent in self.talents:
            if titles.count(normalise_name(talent.title)) > 1:
                raise ValueError(f"{talent.title} is already on the sheet.")
        return self

    @property
    def stamina(self) -> int:
        return self.mind + (self.charm if self.crystal else self.body)

    def trait(self, trait: Trait) -> int:
        return {"body": self.body, "mind": self.mind, "charm": self.charm}[trait]

    def talent(self, title: str) -> Talent | None:
        return next((each for each in self.talents if normalise_name(each.title) == normalise_name(title)), None)

    def with_talent(self, talent: Talent, **changes: object) -> Self:
        return self.but(
            talents=tuple(each.but(**changes) if each.title == talent.title else each for each in self.talents)
        )


class Pony(Creature):
    """A player's character, of whatever kind."""

    kind: Name
    tribe: Tribe | None = None
    element: Element
    level: Annotated[int, Field(ge=0, le=999)] = 1
    levels_due: Annotated[int, Field(ge=0, le=99)] = 0
    quirks: tuple[Line, ...] = Field(default=(), max_length=30)
    cutie_mark: Line = ""

    @property
    def summary(self) -> str:
        return f"{self.kind}, level {self.level}"


def creature(character: Character) -> Creature:
    if not isinstance(character.sheet, Creature):
        raise Refusal(f"{character.name} has no traits to roll. The GM says what happens.")
    return character.sheet


def pony(character: Character) -> Pony:
    if not isinstance(character.sheet, Pony):
        raise Refusal(f"That is only for the players’ characters, and {character.name} is an NPC.")
    return character.sheet


def talent_of(character: Character, title: str) -> Talent:
    talent = creature(character).talent(title)
    if talent is None:
        raise Refusal(f"{character.name} has no talent called {title}.")
    return talent


def mark_used(table: Draft, character: int, title: str, *, spend: bool = False) -> None:
    row = table.character(character)
    sheet = creature(row)
    if talent := sheet.talent(title):
        table.update(row, sheet=sheet.with_talent(talent, used=True, spent=talent.spent + spend))


def fit_tracks(table: Draft, character: Character) -> None:
    if isinstance(character.sheet, Creature):
        table.fit_track(character, STAMINA, "Stamina", character.sheet.stamina)
    if isinstance(character.sheet, Pony):
        table.fit_track(character, TOKENS, "Tokens", None)
        table.fit_track(character, BITS, "Bits", None)
