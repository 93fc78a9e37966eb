"""The library's skills, powers and traits: what a girl can start with, take up or try."""

from typing import Any

from pydantic import Field

from rules.common.lists import named
from rules.engine import Character, Content, Draft, Reader, derived, normalise_name
from rules.library import Seed, on_offer

from .editing import EditAbility, EditTrait
from .sheet import ATTRIBUTES, Ability, Bonus, Kind, Pool, Score, Trait, sheet_of


class LibraryAbility(Content):
    label, plural = "Skill or power", "Skills and powers"
    version = 2

    kind: Kind = "skill"
    score: Score = Field(default=4, title="Score or level")
    penalty: Score = 0
    cost: Pool = Field(default=0, title="Cost in MEP")
    untrained: bool = Field(default=True, title="Anyone may try it unmastered", description="Never a power.")

    @property
    def numbers(self) -> dict[str, Any]:
        return self.model_dump(exclude={"untrained"})

    @property
    def summary(self) -> str:
        return f"{self.kind.title()} {self.score - self.penalty}" + (f", {self.cost} MEP" if self.cost else "")

    def give(self, table: Draft, character: Character, name: str, note: str) -> None:
        EditAbility(character=character.id, name=name, note=note, mastered=True, **self.numbers).decide(table)


class LibraryTrait(Content):
    label, plural = "Trait", "Traits"

    bonus: Bonus = Field(default=0, title="Bonus on checks")

    @property
    def summary(self) -> str:
        return f"{self.bonus:+} where it applies"

    def give(self, table: Draft, character: Character, name: str, note: str) -> None:
        EditTrait(character=character.id, name=name, note=note, bonus=self.bonus).decide(table)


STARTING_OFFERS = (
    Seed("Dodging", LibraryAbility(score=4)),
    Seed("Fighting", LibraryAbility(score=4, penalty=1)),
    Seed("Sneaking", LibraryAbility(score=4)),
    Seed("Sports", LibraryAbility(score=5)),
    Seed("Cooking", LibraryAbility(score=5, penalty=1)),
    Seed("First aid", LibraryAbility(score=5, penalty=2)),
    Seed("Maths", LibraryAbility(kind="subject", score=4)),
    Seed("Science", LibraryAbility(kind="subject", score=4)),
    Seed("History", LibraryAbility(kind="subject", score=4)),
    Seed("Music", LibraryAbility(kind="subject", score=5, penalty=1)),
    Seed("Bolt of light", LibraryAbility(kind="power", score=4, cost=2), "Strikes one creature of darkness."),
    Seed("Ward", LibraryAbility(kind="power", score=4, cost=1), "Turns a blow aside from a friend."),
    Seed("Soothing touch", LibraryAbility(kind="power", score=3, cost=3), "Eases pain and fever."),
    Seed("Brave", LibraryTrait(bonus=1), "When others would run."),
    Seed("Bookworm", LibraryTrait(bonus=1), "When the answer is in a book."),
    Seed("Popular", LibraryTrait(bonus=1), "Among classmates."),
    Seed("Shy", LibraryTrait(bonus=-1), "In front of strangers."),
    Seed("Clumsy", LibraryTrait(bonus=-1), "When in a hurry."),
)


@derived
def offered_abilities(table: Reader, only_untrained: bool = False) -> tuple[Ability, ...]:
    return tuple(
        Ability(name=each.name, note=each.note, **content.numbers)
        for each in on_offer(table, LibraryAbility)
        if (content := LibraryAbility.of(each.content)) and normalise_name(each.name) not in ATTRIBUTES
        if not only_untrained or (content.untrained and content.kind != "power")
    )


def offered_traits(table: Reader) -> tuple[Trait, ...]:
    return tuple(Trait(name=each.name, note=each.note, **dict(each.content)) for each in on_offer(table, LibraryTrait))


def untrained(table: Reader, character: Character) -> list[Ability]:
    """Those that she may try at their base score."""
    own = sheet_of(character).abilities
    return [each for each in offered_abilities(table, True) if not named(own, each.name)]


def abilities_of(table: Reader, character: Character) -> list[Ability]:
    return [*sheet_of(character).abilities, *untrained(table, character)]


@derived
def callable_abilities(table: Reader) -> tuple[str, ...]:
    """The skills and subjects that the GM can call for."""
    known = [each for character in table.party for each in abilities_of(table, character)]
    return tuple(sorted({each.name for each in known if each.kind != "power"}))
