"""What can be done with any prompt."""

from typing import ClassVar, TypeVar

from rules.engine import GM_ALONE, Command, Draft, Prompt, Question, Reader, Refusal, View, Viewer, Who, derived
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


class CancelPrompt(Command):
    prompt: int

    def decide(self, table: Draft) -> None:
        prompt = table.find(Prompt, self.prompt)
        public = prompt.seen_by(View(table.before, Viewer(None, "spectator", table.scene_id), table.log))
        table.cancel(prompt)
        table.note("The GM sets aside what was waiting for an answer.", to=None if public else GM_ALONE)
