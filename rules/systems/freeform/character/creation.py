"""Making a character, and the changes that its player makes to it."""

from typing import Annotated

from pydantic import Field

from rules.common import npcs
from rules.common.characters import NewCharacter
from rules.common.editing import Edit
from rules.common.lists import look_up
from rules.common.telling import note_sheet_readers
from rules.engine import Character, Command, Draft, Line, NpcPreset, Reader

from ..house_rules.editing import RollDefinition
from ..house_rules.ruleset import MOST_OF_EACH, Key, Maximum, Score, ruleset, without
from .sheet import FreeformSheet, sheet_of

Scores = Annotated[dict[Key, Score], Field(default_factory=dict, max_length=MOST_OF_EACH)]
Maxima = Annotated[dict[Key, Maximum], Field(default_factory=dict, max_length=MOST_OF_EACH)]


def _announce(table: Draft, character: Character, change: str) -> None:
    text = f"{table.seat.name} changes {character.name}’s {change}."
    note_sheet_readers(table, character, text)


class BuildCharacter(NewCharacter):
    concept: Line = ""
    scores: Scores
    maxima: Maxima

    def decide(self, table: Draft) -> None:
        self.create(table, FreeformSheet(concept=self.concept, scores=self.scores, maxima=self.maxima))


PRESETS = {"stranger": NpcPreset("Stranger", "Has this campaign’s attributes and tracks", FreeformSheet(), usual=True)}


class AddNpc(npcs.AddNpc):
    concept: Line = ""
    scores: Scores
    maxima: Maxima

    def sheet(self, table: Reader, preset: NpcPreset) -> FreeformSheet:
        return FreeformSheet(concept=self.concept, scores=self.scores, maxima=self.maxima)


class EditSheet(Edit):
    """Nothing here knows what a game allows, so the table is told of every number that changes."""

    sender = "player"

    character: int
    concept: Line | None = None
    scores: Scores
    maxima: Maxima

    def decide(self, table: Draft) -> None:
        character, rules = table.controlled(self.character), ruleset(table)
        old = sheet_of(character)
        self.check_unchanged(old.scores, self.scores, "scores.")
        self.check_unchanged(old.maxima, self.maxima, "maxima.")
        # A number that was blanked is not sent, but what it was is.
        maxima = {key: value for key, value in old.maxima.items() if f"maxima.{key}" not in self.was} | self.maxima
        table.update(
            character, sheet=old.but(scores=old.scores | self.scores, maxima=maxima, **self.edits(old, "concept"))
        )
        changes = [
            f"{look_up(rules.attributes, key).name} {old.scores.get(key)} → {score}"
            for key, score in self.scores.items()
            if score != old.scores.get(key)
        ] + [
            f"maximum {track.name} {maxima.get(track.key, 'as usual')}"
            for track in rules.tracks
            if maxima.get(track.key) != old.maxima.get(track.key)
        ]
        if changes:
            _announce(table, character, ", ".join(changes))


class SaveOwnRoll(RollDefinition):
    sender = "player"

    character: int

    def decide(self, table: Draft) -> None:
        character = table.controlled(self.character)
        sheet = sheet_of(character)
        table.update(character, sheet=sheet.but(rolls=self.added_to(sheet.rolls, ruleset(table))))


class RemoveOwnRoll(Command):
    sender = "player"
    undoable = False

    character: int
    key: Key

    def decide(self, table: Draft) -> None:
        character = table.controlled(self.character)
        sheet = sheet_of(character)
        table.update(character, sheet=sheet.but(rolls=without(sheet.rolls, self.key)))
