"""Friends lend their action to a task, for the Harmony bonus."""

from rules.common.refusing import refuse_if
from rules.engine import Command, Draft, Prompt, Reader, Refusal, derived

from ..character.sheet import pony_of
from .called import Task
from .waiting import why_not_act

MOST_HELPERS = 5


@derived
def why_not_assist(table: Reader, character: int, prompt: int) -> str | None:
    row = table.get(Prompt, prompt)
    if row is None or not isinstance(task := row.question, Task):
        return "That task is over."
    if character in (task.who.id, task.opponent and task.opponent.id):
        return f"{table.character(character).name} is already part of this check."
    if len(task.able_helpers(table)) >= MOST_HELPERS:
        return f"No more than {MOST_HELPERS} friends can assist."
    if table.is_hidden(table.character(character)):
        return "Reveal an NPC before they assist."
    return why_not_act(table, character)


def may_borrow(table: Reader, task: Task) -> bool:
    """On a called check, nobody knows yet whether the unicorn will improvise."""
    sheet = pony_of(table.character(task.who.id))
    return bool(sheet and sheet.magic) and (task.claim.improvise or task.called)


class Assist(Command):
    sender = "player"

    prompt: int
    character: int
    lend: bool = False  # an aspect to an improvised spell, for 1 Willpower if it is needed

    def decide(self, table: Draft) -> None:
        prompt, task = table.question(self.prompt, Task)
        helper = table.actor(self.character)
        refuse_if(why_not_assist(table, helper.id, prompt.id))
        if self.lend and (helper.npc or not may_borrow(table, task)):
            raise Refusal("Only a friend in the party can lend an aspect, and only to a unicorn’s improvised spell.")
        lenders = (*(each for each in task.lenders if each != helper.id), *[helper.id] * self.lend)
        table.update(prompt, question=task.but(helpers=(*task.able_helpers(table), helper.who), lenders=lenders))
        table.note(f"{helper.name} assists {task.who.name}{', and offers an aspect' * self.lend}.", helper, task.who.id)


class StopAssisting(Command):
    sender = "player"

    prompt: int
    character: int

    def decide(self, table: Draft) -> None:
        prompt, task = table.question(self.prompt, Task)
        helper = table.controlled(self.character)
        others = tuple(each for each in task.helpers if each.id != helper.id)
        if others == task.helpers:
            raise Refusal(f"{helper.name} is not assisting.")
        table.update(prompt, question=task.but(helpers=others))
        table.note(f"{helper.name} stops assisting {task.who.name}.", helper, task.who.id)
