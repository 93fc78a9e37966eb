"""Bases and look-ups for a game's own prompts."""

from typing import ClassVar, TypeVar

from rules.engine import Command, Draft, Question, Reader, Refusal, Who, derived
from rules.engine.parts import Visibility

Q = TypeVar("Q", bound=Question)


class CharacterQuestion(Question):
    """A question about one character, which is cancelled when they retire or leave the scene."""

    visible_to: ClassVar[Visibility] = "sheet"

    who: Who

    @property
    def about_ids(self) -> tuple[int, ...]:
        return (self.who.id,)


class AnswerPrompt(Command):
    """The base of a command that answers a prompt and closes it. If it then refuses, the prompt stays open."""

    prompt: int

    def close(self, table: Draft, kind: type[Q]) -> Q:
        prompt, question = table.answering(self.prompt, kind)
        table.delete(prompt)
        return question


def question_in(table: Reader, prompt: int, kind: type[Q]) -> Q:
    """For the preview of an answer. Deciding one starts with `AnswerPrompt.close`."""
    question = table.prompt(prompt).question
    if not isinstance(question, kind):
        raise Refusal("That prompt is waiting for something else.")
    return question


@derived
def is_asked(table: Reader, character: int, kind: type[Question] = Question) -> bool:
    return any(character in prompt.characters for prompt, _ in table.questions(kind))
