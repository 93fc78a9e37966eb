"""Diseases that a group keeps in its library."""

from pydantic import Field

from rules.engine import Character, Content, Draft, Reader
from rules.library import listings

from ..character.sheet import Score
from .outbreaks import StartOutbreak


class LibraryDisease(Content):
    label, plural = "Disease", "Diseases"

    virulence: Score = Field(default=3, description="Giving a disease exposes the character to it.")

    @property
    def summary(self) -> str:
        return f"Virulence {self.virulence}"

    def give(self, table: Draft, character: Character, name: str, note: str) -> None:
        StartOutbreak(characters=(character.id,), disease=name, virulence=self.virulence).decide(table)


def known_diseases(table: Reader) -> list[tuple[str, int]]:
    """The name and virulence of each."""
    return sorted((each.name, LibraryDisease.of(each.content).virulence) for each in listings(table, LibraryDisease))
