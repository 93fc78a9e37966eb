"""Rolls outside the attack: a character's own, those the GM calls for, and helped ones."""

from typing import Self

from rules.common.choosing import Chosen, targets
from rules.common.refusing import refuse_if
from rules.engine import Character, Command, Draft, Line, Modifier, Question, Reader, Refusal, View, Who, listed

from .actions import take_action, why_not_able, why_not_act, why_not_react
from .cards import show_check
from .ladder import CRITICAL_ONLY, NORMAL, Chance, Flat, Outcome, Rung, roll
from .special import Test, in_full
from .vitals import Vitals


class CalledCheck(Question):
    who: Who
    test: Test
    doing: str
    mfd: Rung | None  # None as players see a hidden difficulty
    modifier: int
    hidden: bool = False
    own: bool = False  # the roller's idea, so an action
    helpers: tuple[Who, ...] = ()
    eased: int = 0

    def shown(self, view: View) -> Self:
        return self.but(mfd=None, modifier=0) if self.hidden else self

    def chance(self, table: Reader, character: int) -> Chance | None:
        if self.mfd is None:
            return None
        chance = Vitals(table, character).chance(self.test, self.mfd).plus(("Modifier", self.modifier))
        if character != self.who.id or not self.eased:
            return chance
        return chance.but(steps=(*chance.steps, Modifier(label="Help", value=-self.eased)))

    def roll_for(self, table: Draft, character: Character, doing: str, against: Who | None = None) -> Outcome:
        chance = self.chance(table, character.id)
        assert chance
        outcome = roll(chance, table.dice)
        show_check(table, character, doing, outcome, secret=self.hidden, against=against)
        return outcome

    def settle(self, table: Draft, character: Character) -> None:
        refuse_if(why_not_able(table, character.id) or Vitals(table, character).why_not_roll(self.test))
        if not self.own or take_action(table, character):
            self.roll_for(table, character, self.doing or f"rolls {in_full(self.test)}")


class RollCheck(Command):
    sender = "player"

    character: int
    test: Test
    mfd: Rung = NORMAL
    modifier: Flat = 0
    doing: Line = ""
    with_help: bool = False

    def question(self, character: Character) -> CalledCheck:
        terms = {"test": self.test, "doing": self.doing, "mfd": self.mfd, "modifier": self.modifier}
        return CalledCheck.model_validate({"who": character.who, "own": True, **terms})

    def preview(self, table: View) -> Chance | None:
        return self.question(table.character(self.character)).chance(table, self.character)

    def decide(self, table: Draft) -> None:
        character = table.actor(self.character)
        refuse_if(why_not_act(table, character.id) or Vitals(table, character).why_not_roll(self.test))
        if not self.with_help:
            self.question(character).settle(table, character)
        elif any(each.own and each.who.id == character.id for _, each in table.questions(CalledCheck)):
            raise Refusal(f"{character.name} is already waiting for help.")
        else:
            table.ask(self.question(character), character)
            table.note(f"{character.name} asks for help with {in_full(self.test)}.", character)


class CallForCheck(Command):
    characters: Chosen
    test: Test
    mfd: Rung = NORMAL
    modifier: Flat = 0
    doing: Line = ""
    hidden: bool = False

    def questions(self, table: Reader) -> list[CalledCheck]:
        terms = self.model_dump(exclude={"characters"})
        return [CalledCheck(who=table.character(each).who, **terms) for each in dict.fromkeys(self.characters)]

    def preview(self, table: View) -> list[tuple[Who, list[Chance | None]]]:
        """Each one's chance on every rung, since choosing the rung is what sends the call."""
        return [
            (each.who, [each.but(mfd=rung).chance(table, each.who.id) for rung in range(CRITICAL_ONLY)])
            for each in self.questions(table)
        ]

    def decide(self, table: Draft) -> None:
        asked = targets(table, self.characters)
        for character, question in zip(asked, self.questions(table), strict=True):
            refuse_if(why_not_able(table, character.id) or Vitals(table, character).why_not_roll(self.test))
            table.ask(question, character)
        for hidden in (False, True):
            if group := [each for each in asked if table.is_hidden(each) == hidden]:
                table.note(f"The GM asks {listed(each.name for each in group)} to roll {in_full(self.test)}.", *group)


class AnswerCheck(Command):
    sender = "player"

    prompt: int

    def decide(self, table: Draft) -> None:
        prompt, question = table.answering(self.prompt, CalledCheck)
        table.delete(prompt)
        question.settle(table, table.character(question.who.id))


def why_not_help(table: Reader, helper: int, question: CalledCheck) -> str | None:
    name = table.character(helper).name
    if helper == question.who.id:
        return f"{name} is the one rolling."
    if any(each.id == helper for each in question.helpers):
        return f"{name} has already tried to help."
    if table.is_hidden(table.character(helper)):
        return f"Reveal {name} first."
    return why_not_react(table, helper) or Vitals(table, helper).why_not_roll(question.test)


class Help(Command):
    sender = "player"

    prompt: int
    character: int

    def decide(self, table: Draft) -> None:
        prompt, question = table.question(self.prompt, CalledCheck)
        helper = table.actor(self.character)
        refuse_if(why_not_help(table, helper.id, question))
        if take_action(table, helper, reaction=True):
            outcome = question.roll_for(table, helper, "helps", question.who)
            eased = question.eased + outcome.succeeded - (outcome.verdict == "critical_failure")
            table.update(prompt, question=question.but(helpers=(*question.helpers, helper.who), eased=eased))
