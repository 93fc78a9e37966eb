"""Emotional experience, which buys and sheds traits."""

from typing import Annotated

from pydantic import Field

from rules.common.choosing import Chosen
from rules.common.lists import named
from rules.common.prompts import AnswerPrompt
from rules.common.refusing import refuse_if
from rules.common.requests import Request
from rules.common.telling import note_sheet_readers
from rules.engine import Character, Command, Draft, Line, Name, Reader, Refusal, derived

from ..character.choosing import each_of
from ..character.library import offered_traits
from ..character.sheet import Bonus, Trait, sheet_of, without

TRAIT_COST = 50


class AwardEmotion(Command):
    characters: Chosen
    points: Annotated[int, Field(ge=1, le=1_000)]
    reason: Line = ""

    def decide(self, table: Draft) -> None:
        for character in each_of(table, self.characters):
            table.move_track(character, "emotion", self.points)
            note_sheet_readers(
                table, character, f"{character.name} gains {self.points} emotional experience. {self.reason}".strip()
            )


@derived
def why_not_change_trait(table: Reader, character: int) -> str | None:
    if table.track(character, "emotion").current < TRAIT_COST:
        return f"Gaining or shedding a trait takes {TRAIT_COST} emotional experience."
    return None


class TraitRequest(Request):
    name: str
    trait: Trait
    shed: bool
    reason: str

    @property
    def wording(self) -> str:
        return f"{'shed' if self.shed else 'gain'} the trait {self.name}"

    def check(self, table: Draft, character: Character) -> None:
        refuse_if(why_not_change_trait(table, character.id))
        if bool(named(sheet_of(character).traits, self.name)) != self.shed:
            raise Refusal(f"{character.name} {'does not have' if self.shed else 'already has'} the trait {self.name}.")


class AskForTrait(Command):
    sender = "player"

    character: int
    name: Name
    shed: bool = False
    reason: Line

    def decide(self, table: Draft) -> None:
        character = table.actor(self.character)
        if not self.reason:
            raise Refusal("Say what in the story brought the change about.")
        trait = named((*sheet_of(character).traits, *offered_traits(table)), self.name) or Trait(name=self.name)
        request = TraitRequest(who=character.who, name=trait.name, trait=trait, shed=self.shed, reason=self.reason)
        request.check(table, character)
        request.submit(table)


class AllowTrait(AnswerPrompt):
    bonus: Bonus | None = None
    note: Line | None = None

    def decide(self, table: Draft) -> None:
        request = self.close(table, TraitRequest)
        character = table.target(request.who.id)
        request.check(table, character)
        table.move_track(character, "emotion", -TRAIT_COST)
        sheet = sheet_of(character)
        trait = request.trait.but(**self.model_dump(include={"bonus", "note"}, exclude_none=True))
        traits = without(sheet.traits, trait.name) if request.shed else (*sheet.traits, trait)
        table.update(character, sheet=sheet.but(traits=traits))
        change = "sheds" if request.shed else "gains"
        note_sheet_readers(table, character, f"{character.name} {change} the trait {trait.name}: {request.reason}")
