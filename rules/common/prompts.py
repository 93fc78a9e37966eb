"""What can be done with any prompt."""

from typing import TypeVar

from rules.engine import GM_ALONE, Command, Draft, Prompt, Question, Reader, Refusal, View, Viewer, derived

Q = TypeVar("Q", bound=Question)


def question_in(table: Reader, prompt: int, kind: type[Q]) -> Q:
    """For the preview of an answer. Deciding one starts with `table.answering`."""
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
