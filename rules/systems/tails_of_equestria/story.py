"""Buying a small change to the story, at the GM's price."""

from typing import Annotated, Self

from pydantic import Field

from rules.common.refusing import refuse_if
from rules.engine import Command, Draft, Line, Refusal, View

from .sheet import pony
from .stamina import why_not_awake
from .tokens import HIGHEST_PRICE, Collection, pay


class Wish(Collection):
    change: str

    def shown(self, view: View) -> Self:
        return self


class MakeWish(Command):
    sender = "player"

    character: int
    change: Annotated[Line, Field(min_length=1)]

    def decide(self, table: Draft) -> None:
        character = table.actor(self.character)
        pony(character)
        refuse_if(why_not_awake(table, character.id))
        if any(wish.askers[0].id == character.id for _, wish in table.questions(Wish)):
            raise Refusal(f"{character.name} is already asking for a change.")
        table.ask(Wish(askers=(character.who,), price=0, change=self.change))
        table.note(f"{character.name} asks to change the story.")


class PriceWish(Command):
    prompt: int
    price: Annotated[int, Field(ge=1, le=HIGHEST_PRICE)]

    def decide(self, table: Draft) -> None:
        prompt, wish = table.answering(self.prompt, Wish)
        table.update(prompt, question=wish.but(price=self.price), characters=(wish.askers[0].id,))
        table.note(f"The GM’s price is {self.price} token{'s' * (self.price > 1)}.")


class BuyWish(Command):
    sender = "player"

    prompt: int

    def decide(self, table: Draft) -> None:
        prompt, wish = table.answering(self.prompt, Wish)
        purse = wish.purse(table)
        if not wish.price or purse.worth < wish.price:
            raise Refusal("The tokens do not meet the GM’s price yet.")
        table.delete(prompt)
        pay(table, purse, wish.change)


class DropWish(Command):
    sender = "player"

    prompt: int

    def decide(self, table: Draft) -> None:
        prompt, wish = table.question(self.prompt, Wish)
        table.controlled(wish.askers[0].id)
        table.delete(prompt)
        table.note("The story stays as it is.")
