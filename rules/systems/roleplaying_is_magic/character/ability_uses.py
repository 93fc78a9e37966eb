"""Finding the abilities that a character can call on, and counting their uses."""

from collections.abc import Iterable

from rules.engine import Character, Draft

from .ability_effects import Held
from .sheet import Pony, pony_of


def ready_abilities(character: Character) -> list[Held]:
    sheet = pony_of(character)
    return [each for each in sheet.abilities if each.ready] if sheet else []


def reroll_for(character: Character, track: str | None, ticked: tuple[str, ...] = ()) -> Held | None:
    """Of several, one that costs no further use."""
    able = (each for each in ready_abilities(character) if track and each.rerolls == track)
    return min(able, key=lambda each: bool(each.uses) and each.name not in ticked, default=None)


def spend_uses(table: Draft, character: Character, abilities: Iterable[Held]) -> None:
    """Given them as they were before the command, so one that did two things in it is spent once."""
    if spent := {each.name: each.but(used=each.used + 1) for each in abilities if each.uses}:
        sheet = Pony.of(table.character(character).sheet)
        table.update(
            character, sheet=sheet.but(abilities=tuple(spent.get(each.name, each) for each in sheet.abilities))
        )
