"""Rolls that the GM asks for, which wait for their players."""

from typing import Self

from rules.common.prompts import question_in
from rules.engine import Command, Draft, Name, Question, Refusal, View, Who, fold, listed

from .rolling import Forecast, MakeRoll, rolls_of
from .ruleset import Score


class CalledRoll(Question):
    who: Who
    saved: str
    target: int | None

    def shown(self, view: View) -> Self | None:
        return self if view.reads_sheet(self.who.id) else None

    def roll(self, modifier: int) -> MakeRoll:
        return MakeRoll(character=self.who.id, saved=self.saved, modifier=modifier, target=self.target)


class CallRoll(Command):
    """With no character, the whole party rolls."""

    character: int | None = None
    saved: Name
    target: Score | None = None

    def decide(self, table: Draft) -> None:
        characters = [table.target(self.character)] if self.character else table.party
        if not characters:
            raise Refusal("Nobody from the party is here.")
        for character in characters:
            if character.npc:
                raise Refusal(f"Roll for {character.name} yourself, under Act.")
            saved = rolls_of(table, character).get(fold(self.saved))
            if saved is None:
                raise Refusal(f"{character.name} has no roll called {self.saved}.")
            table.ask(CalledRoll(who=character.who, saved=saved.name, target=self.target), character)
        against = "" if self.target is None else f" against {self.target}"
        table.note(f"The GM calls on {listed(each.name for each in characters)} to roll {self.saved}{against}.")


class AnswerRoll(Command):
    sender = "player"

    prompt: int
    modifier: Score = 0

    def decide(self, table: Draft) -> None:
        prompt, call = table.answering(self.prompt, CalledRoll)
        table.delete(prompt)
        call.roll(self.modifier).decide(table)

    def preview(self, table: View) -> Forecast:
        return question_in(table, self.prompt, CalledRoll).roll(self.modifier).preview(table)
