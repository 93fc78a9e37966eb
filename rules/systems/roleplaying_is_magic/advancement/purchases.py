"""Spending XP, or a race's free points, on something that lasts."""

from typing import Literal

from rules.common.approval import amend_purchases, ask_for_approval
from rules.common.characters import Unfinished
from rules.common.refusing import refuse_if
from rules.engine import Character, Command, Draft, Line, Name, Reader, Refusal, View
from rules.library import Listing, listings

from ..character.abilities import Ability
from ..character.dragonheart import set_dragonheart
from ..character.sheet import Pony, player_sheet
from ..character.spells import GUARDED_PRIMES, Design, Spell
from ..house_rules import house_rules
from .prices import Deal, Listed, new_spell, new_training, offers, priced
from .refunds import Bought, Shelf
from .series import series

Written = Literal["new_job", "new_skill", "new_spell", "taught_spell", "ability"]
SHELVES: dict[str, Shelf] = {"job": "jobs", "skill": "skills", "spell": "spells"}


def why_not_advance(table: Reader, sheet: Pony, by_gm: bool) -> str | None:
    if by_gm or sheet.newcomer or house_rules(table).advance_any_time or not series(table).in_session:
        return None
    return "XP is spent on advancements between sessions. The GM can buy one for you now."


def teachable(table: Reader) -> dict[str, Spell]:
    """The spells that the party's unicorns know, by the words that a dragon picks one with."""
    teachers = ((each.name, Pony.of(each.sheet)) for each in table.party)
    return {f"{spell.name}, from {name}": spell for name, sheet in teachers if sheet.magic for spell in sheet.spells}


def for_sale(table: Reader) -> dict[str, Listing]:
    return {str(each.id): each for each in listings(table, Ability)}


class Advance(Command):
    sender = "player"

    character: int
    kind: Listed | Written
    choice: Line = ""
    name: Unfinished = ""
    design: Design = Design()
    forget: Name | None = None

    def _spell(self, table: View, sheet: Pony) -> Spell:
        if self.kind == "taught_spell":
            if taught := sheet.dragon and teachable(table).get(self.choice):
                return taught.but(level=1)
            raise Refusal("Choose a spell that a unicorn here can teach a dragon.")
        if not table.is_gm and sheet.dragon:
            raise Refusal("A dragon must be taught by a unicorn. The GM can enter a spell that an NPC teaches.")
        if not table.is_gm and self.design.adjustment:
            raise Refusal("Only the GM adjusts a spell’s Difficulty.")
        refuse_if(self.design.problem)
        if not self.name:
            raise Refusal(f"Difficulty {self.design.difficulty}. Give the spell a name.")
        return Spell(name=self.name, **self.design.__dict__)

    def _deal(self, table: View, sheet: Pony) -> Deal:
        match self.kind:
            case "new_job" | "new_skill":
                return new_training(sheet, "jobs" if self.kind == "new_job" else "skills", self.name)
            case "new_spell" | "taught_spell":
                spell = self._spell(table, sheet)
                _check_primes(table, spell.aspects, sheet)
                return new_spell(sheet, spell, self.forget)
            case "ability":
                if listing := for_sale(table).get(self.choice):
                    ability = Ability.of(listing.content)
                    return priced(listing.name, ability.cost, ability.added_to(sheet, listing.name, listing.note))
            case _:
                _check_primes(table, (self.choice,) if self.kind == "aspect" else (), sheet)
                if deal := offers(sheet, self.kind).get(self.choice):
                    return deal
        raise Refusal("Choose what to buy.")

    def deal(self, table: View, character: Character) -> Deal:
        """A free point can be used at any time."""
        sheet = player_sheet(character)
        deal = self._deal(table, sheet)
        if not deal.point and (reason := why_not_advance(table, sheet, table.is_gm)):
            raise Refusal(reason)
        return deal._replace(sheet=deal.sheet.paying(deal.xp))

    def preview(self, table: View) -> Deal:
        return self.deal(table, table.character(self.character))

    def decide(self, table: Draft) -> None:
        character = table.controlled(self.character)
        deal = self.deal(table.view, character)
        table.update(character, sheet=deal.sheet)
        paid = f"one {deal.point}" if deal.point else f"{deal.xp} XP"
        table.note(f"{character.name} gains {deal.label}, for {paid}.", character)
        self._show_the_gm(table, character, deal)
        if deal.sheet.dragon and player_sheet(character).greed and not deal.sheet.greed:
            table.system.settle(table)  # the new maximum comes first, or it would raise the one Willpower left
            set_dragonheart(table, character, deal.sheet.dragon.dragonheart)

    def _show_the_gm(self, table: Draft, character: Character, deal: Deal) -> None:
        def raised(bought: Bought) -> Bought:
            return bought.paying(deal) if (bought.shelf, bought.name) == (shelf, self.choice) else bought

        if shelf := SHELVES.get(self.kind):
            amend_purchases(table, character, Bought, raised)
        elif shelf := SHELVES.get(self.kind.removeprefix("new_")):
            ask_for_approval(table, character, purchase=Bought(shelf=shelf, name=self.name).paying(deal))


def _check_primes(table: View, aspects: tuple[str, ...], sheet: Pony) -> None:
    known = sheet.magic.aspects if sheet.magic else ()
    if not table.is_gm and any(each in GUARDED_PRIMES and each not in known for each in aspects):
        raise Refusal("The GM decides who learns that Prime, and can buy it for you.")
