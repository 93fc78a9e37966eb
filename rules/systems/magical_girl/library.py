"""What a group can keep in its library and carry between campaigns."""

from pydantic import Field

from rules.engine import Character, Content, Draft

from .editing import EditAbility, EditTrait
from .outbreaks import StartOutbreak
from .sheet import Bonus, Kind, Pool, Score


class LibraryAbility(Content):
    label, plural = "Skill or power", "Skills and powers"

    kind: Kind = "skill"
    score: Score = Field(default=4, title="Score or level")
    penalty: Score = 0
    cost: Pool = Field(default=0, title="Cost in MEP")

    @property
    def summary(self) -> str:
        return f"{self.kind.title()} {self.score - self.penalty}" + (f", {self.cost} MEP" if self.cost else "")

    def give(self, table: Draft, character: Character, name: str, note: str) -> None:
        EditAbility(character=character.id, name=name, note=note, mastered=True, **self.model_dump()).decide(table)


class LibraryTrait(Content):
    label, plural = "Trait", "Traits"

    bonus: Bonus = Field(default=0, title="Bonus on checks")

    @property
    def summary(self) -> str:
        return f"{self.bonus:+} where it applies"

    def give(self, table: Draft, character: Character, name: str, note: str) -> None:
        EditTrait(character=character.id, name=name, note=note, bonus=self.bonus).decide(table)


class LibraryDisease(Content):
    label, plural = "Disease", "Diseases"

    virulence: Score = Field(default=3, description="Giving a disease exposes the character to it.")

    @property
    def summary(self) -> str:
        return f"Virulence {self.virulence}"

    def give(self, table: Draft, character: Character, name: str, note: str) -> None:
        StartOutbreak(characters=(character.id,), disease=name, virulence=self.virulence).decide(table)


LIBRARY = (LibraryAbility, LibraryTrait, LibraryDisease)
