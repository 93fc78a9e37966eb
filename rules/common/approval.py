"""The GM looks over a player's new or changed sheet."""

from typing import Self

from rules.engine import Character, Command, Draft, Line, Prompt, Question, View, Who

from .telling import player_and_gm


class SheetReview(Question):
    character: Who

    def shown(self, view: View) -> Self | None:
        return self if view.controls(self.character.id) else None


def ask_for_approval(table: Draft, character: Character) -> Character:
    """The GM's own work needs none. Whether an unapproved character may act is for the game to say."""
    if table.is_gm:
        return character
    if all(review.character.id != character.id for _, review in table.questions(SheetReview)):
        table.add(Prompt, question=SheetReview(character=character.who))
    return table.update(character, approved=False)


class ReviewSheet(Command):
    undoable = False

    character: int
    approve: bool
    note: Line = ""

    def decide(self, table: Draft) -> None:
        character = table.update(table.character(self.character), approved=self.approve)
        for prompt, review in table.questions(SheetReview):
            if review.character.id == character.id:
                table.delete(prompt)
        verdict = "approves" if self.approve else "asks for changes to"
        table.note(
            f"The GM {verdict} {character.name}’s sheet. {self.note}".strip(), character, to=player_and_gm(character)
        )
