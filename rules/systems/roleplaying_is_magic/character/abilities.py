"""Abilities and flaws that a group writes for itself."""

from rules.common.lists import named
from rules.common.refusing import refuse_if
from rules.engine import Character, Command, Content, Draft, Line, Name, Reader, Refusal

from ..checks.waiting import why_not_act
from ..conflict.state import spend_actions, why_not_standing
from ..harm.second_winds import Recovered, restore, tell_recovery
from .ability_effects import Effects, Held
from .ability_uses import spend_uses
from .sheet import Pony, player_sheet


class Ability(Effects, Content):
    label = "Ability or flaw"
    plural = "Abilities and flaws"

    def added_to(self, sheet: Pony, name: str, note: str) -> Pony:
        if named(sheet.abilities, name):
            raise Refusal(f"{name} is already on the sheet.")
        return sheet.but(abilities=(*sheet.abilities, Held(name=name, note=note, **self.__dict__)))

    def give(self, table: Draft, character: Character, name: str, note: str) -> None:
        table.update(character, sheet=self.added_to(player_sheet(character), name, note))
        table.note(f"{character.name} gains the {'flaw' if self.flaw else 'ability'} {name}.", character)


class WriteAbility(Command):
    """Straight onto a character, for no XP."""

    character: int
    name: Name
    note: Line = ""
    content: Ability = Ability()

    def decide(self, table: Draft) -> None:
        self.content.give(table, table.character(self.character), self.name, self.note)


def _held(character: Character, name: str) -> Held:
    held = next((each for each in player_sheet(character).abilities if each.name == name), None)
    if held is None:
        raise Refusal(f"{character.name} has no ability called {name}.")
    return held


class RemoveAbility(Command):
    character: int
    name: Name

    def decide(self, table: Draft) -> None:
        character = table.character(self.character)
        held, sheet = _held(character, self.name), player_sheet(character)
        table.update(character, sheet=sheet.but(abilities=tuple(each for each in sheet.abilities if each != held)))
        table.note(f"{character.name} no longer has {held.name}.", character)


def why_not_use(table: Reader, character: int, held: Held) -> str | None:
    if not held.ready:
        return f"{held.name} is used up for this {held.per}."
    if held.pays and table.track(character, held.pays).current < (held.paid or 0):
        return f"{held.name} takes {held.paid} {held.pays.title()}."
    return why_not_act(table, character) if held.pays else why_not_standing(table, character)


class UseAbility(Command):
    """Away from a check: to aid a friend, which takes the action, or to mark a use of one that is only a note."""

    sender = "player"

    character: int
    name: Name
    friend: int | None = None

    def decide(self, table: Draft) -> None:
        character = table.actor(self.character)
        held = _held(character, self.name)
        refuse_if(why_not_use(table, character.id, held))
        gains = []
        if held.pays and held.restores:
            friend = table.target(self.friend) if self.friend else character
            if friend.npc or friend.id == character.id:
                raise Refusal("Choose a friend in the party to aid.")
            if not (gains := restore(table, friend, {held.restores: held.restored or 0})):
                raise Refusal(f"{friend.name} has lost no {held.restores.title()}.")
            gains += restore(table, character, {held.pays: -(held.paid or 0)})
            spend_actions(table, [character.id])
        elif held.phrases:
            raise Refusal(f"{held.name} works by itself, or when it is ticked on a check.")
        spend_uses(table, character, [held])
        tell_recovery(
            table, Recovered(headline=f"{character.name} uses {held.name}", words=held.note, gains=tuple(gains))
        )
